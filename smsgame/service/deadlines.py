"""The sweep of tables that are due."""

from msgspec import Struct

from smsgame.carriers import Carrier
from smsgame.service import heartbeat
from smsgame.service.outbound import outages
from smsgame.service.running import BrokenGameError, run
from smsgame.service.runtime import Runtime
from smsgame.service.unit_of_work import UnitOfWork
from smsgame.store import Transaction
from smsgame.store.outbox import Outbox
from smsgame.table import timers
from smsgame.table.model import Table
from smsgame.table.waits import Turn, Verdict, Window

_BATCH = 200
# Tables to a transaction. Each one waits for the disk, and for its turn behind every other writer.
_AT_ONCE = 20
BACKLOG = _BATCH  # due tables, whose texts no number's rate could send while they are fresh


class _Due(Struct, frozen=True):
    table_ids: list[str]
    is_backlog: bool


def sweep(runtime: Runtime, carrier: Carrier | None) -> None:
    """Tick every table that is due."""

    def due(transaction: Transaction) -> list[str]:
        healthy = heartbeat.beat(runtime, transaction)
        return transaction.tables.due(runtime.clock(), _BATCH) if healthy else []

    if not runtime.store.transact(due):
        return
    outages.watch(runtime, carrier)  # silence counts against a player only if we could have heard
    while table_ids := runtime.store.transact(due):
        skipped, started = 0, runtime.wall()
        for first in range(0, len(table_ids), _AT_ONCE):
            due_now = _Due(table_ids[first : first + _AT_ONCE], len(table_ids) >= BACKLOG)
            skipped += _tick_together(runtime, due_now)
            if runtime.wall() - started > 1:  # on a busy machine, or we would seem to be away
                break
        else:
            if len(table_ids) < _BATCH or skipped == len(table_ids):
                return


def _tick_together(runtime: Runtime, due: _Due) -> int:
    """How many were not ours to tick. After a fault each goes alone, to find the broken one."""
    alone = len(due.table_ids) == 1
    try:
        return run(runtime, _tick_each, due, blame=alone)
    except BrokenGameError:
        each = (_Due([table_id], due.is_backlog) for table_id in due.table_ids)
        return 0 if alone else sum(_tick_together(runtime, one) for one in each)


def _tick_each(due: _Due, uow: UnitOfWork) -> int:
    uow.is_backlog = due.is_backlog
    return sum(not _tick(table_id, uow) for table_id in due.table_ids)


def _tick(table_id: str, uow: UnitOfWork) -> bool:
    if (table := uow.table(table_id, if_due=True)) is None:
        return False
    timers.tick(table, uow.moment(table), unasked=_has_yet_to_ask(table, uow.tx.outbox))
    return True


def _has_yet_to_ask(table: Table, outbox: Outbox) -> bool:
    if isinstance(table.wait, Turn):
        mover = table.seats[table.dealt.mover].player
        return mover is not None and outbox.holds_up_turn(mover, table.id)
    is_open = isinstance(table.wait, Window | Verdict)
    return is_open and any(outbox.holds_an_alert(player, table.id) for player in table.seated())
