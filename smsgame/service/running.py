"""Running a handler in one transaction, and containing the damage if it raises."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from smsgame.conversation.messages import lobby
from smsgame.logs import describe, log
from smsgame.service.finishing import finish
from smsgame.service.runtime import Runtime
from smsgame.service.unit_of_work import Notice, UnitOfWork
from smsgame.store import StoreError, Transaction

C = TypeVar("C")
T = TypeVar("T")
Handler = Callable[[C, UnitOfWork], T]


class BrokenGameError(Exception):
    """Something unforeseen was raised. The table that was being changed, if any, is set aside."""

    def __init__(self, table_id: str | None) -> None:
        self.table_id = table_id


class _Fault(Struct, frozen=True):
    table_id: str
    description: str


def run(runtime: Runtime, handler: Handler[C, T], command: C, *, blame: bool = True) -> T:
    """Handle the command, finish, and commit. With `blame`, a fault sets its table aside."""
    attempts: list[UnitOfWork] = []

    def attempt(transaction: Transaction) -> T:
        attempts.append(uow := UnitOfWork(runtime, transaction))
        result = handler(command, uow)
        finish(uow)
        return result

    try:
        result = runtime.store.transact(attempt)
    except StoreError:
        raise
    except Exception as error:
        table_id, fault = attempts[-1].blamed if blame else None, describe(error)
        log.error("event=fault table=%s error=%r", table_id, fault)
        if table_id:
            run(runtime, _set_aside, _Fault(table_id, fault))
        raise BrokenGameError(table_id) from error
    if attempts[-1].queued:
        runtime.on_texts_queued()
    return result


def insist(runtime: Runtime, handler: Handler[C, T], command: C) -> T:
    """For an opt-out or an erasure, which must hold even if it takes setting games aside."""
    set_aside: set[str | None] = {None}
    while True:
        try:
            return run(runtime, handler, command)
        except BrokenGameError as broken:
            if broken.table_id in set_aside:
                raise
            set_aside.add(broken.table_id)


def _set_aside(fault: _Fault, uow: UnitOfWork) -> None:
    if uow.tx.tables.set_aside(fault.table_id, fault.description, uow.now):
        for player_id in uow.tx.players.at_table(fault.table_id):
            if player := uow.player(player_id):
                player.table_id = None
                uow.tx.outbox.withdraw(player_id, fault.table_id)
                uow.notices.append(Notice(player_id, (lobby.SetAside(),)))
