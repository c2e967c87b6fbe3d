"""How long things are kept. The privacy page quotes these figures."""

from collections.abc import Callable
from functools import partial

from smsgame.service import consent
from smsgame.service.house import House
from smsgame.service.running import BrokenGameError, run_step
from smsgame.service.step import Step
from smsgame.store import Transaction
from smsgame.table.pace import DAY, HOUR

TEXT_DAYS = 1  # the bodies of texts that we sent; those that we receive are never stored
MESSAGE_ID_DAYS = 3
FINISHED_GAME_DAYS = 7
SILENT_PLAYER_DAYS = 365
_BATCH = 200  # rows to a transaction, so that no move waits long behind a purge


def purge(house: House) -> None:
    now = house.clock()
    _in_batches(house, lambda tx: tx.outbox.purge(now - TEXT_DAYS * DAY, _BATCH))
    _in_batches(house, lambda tx: tx.inbox.purge(now - MESSAGE_ID_DAYS * DAY, _BATCH))
    _in_batches(house, lambda tx: tx.tables.purge(now - FINISHED_GAME_DAYS * DAY, _BATCH))
    house.transact(lambda tx: tx.outbox.purge_unsent(now - (TEXT_DAYS + 1) * DAY))
    house.transact(lambda tx: tx.players.purge_erased(now - DAY))
    with house.store.read() as transaction:
        silent = transaction.players.silent_since(now - SILENT_PLAYER_DAYS * DAY, 100 * _BATCH)
    for player_id in silent:
        forget(house, player_id)
    house.store.empty_journal()


def finish_erasing(house: House) -> None:
    """Take the number of everyone whose farewell has gone, or has had an hour to go."""
    with house.store.read() as transaction:
        player_ids = transaction.players.erased_but_for_number(house.clock() - HOUR)
    for player_id in player_ids:
        run_step(house, partial(_take_number, player_id))


def forget(house: House, player_id: str) -> bool:
    """False if nothing was stored about them."""

    def work(step: Step) -> bool:
        player, _ = step.lock_player_and_table(player_id)
        known = bool(player and player.phone)
        if player and known:
            consent.erase(step, player)
        return known

    try:
        return run_step(house, work)
    except BrokenGameError as broken:
        if broken.table_id is None:
            raise
        return forget(house, player_id)  # that table has been set aside, and can now go whole


def _take_number(player_id: str, step: Step) -> None:
    if (player := step.lock_player(player_id)) and player.erased_at:
        player.phone = None
        step.tx.outbox.clear(player_id, sent_too=True)


def _in_batches(house: House, delete: Callable[[Transaction], int]) -> None:
    while house.transact(delete) == _BATCH:
        pass
