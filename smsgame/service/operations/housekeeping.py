"""How long things are kept. The privacy page quotes these figures."""

from smsgame.players import Player, Profile
from smsgame.service import consent
from smsgame.service.running import insist, run
from smsgame.service.runtime import Runtime
from smsgame.service.unit_of_work import UnitOfWork
from smsgame.store import retention
from smsgame.table.pace import DAY, HOUR, MINUTE

TEXT_DAYS = 1  # the bodies of texts that we sent; those that we receive are never stored
MESSAGE_ID_DAYS = 3
FINISHED_GAME_DAYS = 7
SILENT_PLAYER_DAYS = 365
ERASED_PLAYER_DAYS = 1  # the hash of their number, so that erasure does not reset their limits
_SETTLING_SECONDS = 10 * MINUTE
_MOST_FORGOTTEN = 20_000  # in one purge

_KEPT_FOR_DAYS = (
    (retention.purge_sent_texts, TEXT_DAYS),
    (retention.purge_unsent_texts, TEXT_DAYS + 1),
    (retention.purge_message_ids, MESSAGE_ID_DAYS),
    (retention.purge_ended_tables, FINISHED_GAME_DAYS),
    (retention.purge_erased_players, ERASED_PLAYER_DAYS),
)


def purge(runtime: Runtime) -> None:
    now, store = runtime.clock(), runtime.store
    with store.read() as transaction:
        status = transaction.status.get()
    unswept = runtime.wall() - (status.beat_at or runtime.wall())
    if now - status.resumed_at < _SETTLING_SECONDS or unswept > _SETTLING_SECONDS:
        return  # the clock may have jumped, and what is purged cannot be put back
    for purge_batch, days in _KEPT_FOR_DAYS:
        purged = retention.BATCH
        while purged == retention.BATCH:
            with store.session(writes=True) as session:
                purged = purge_batch(session, now - days * DAY)
    with store.session() as session:
        silent = retention.silent_players(session, now - SILENT_PLAYER_DAYS * DAY, _MOST_FORGOTTEN)
    for player_id in silent:
        insist(runtime, forget, player_id)
    store.empty_log()


def finish_erasing(runtime: Runtime) -> None:
    """Take the number of everyone whose farewell has gone, or has had an hour to go."""
    with runtime.store.session() as session:
        player_ids = retention.erased_but_for_number(session, runtime.clock() - HOUR)
    for player_id in player_ids:
        run(runtime, _take_number, player_id)


def forget(player_id: str, uow: UnitOfWork) -> bool:
    player = uow.player_with_table(player_id)
    if player is None or player.phone is None:
        return False
    consent.erase(player, uow)
    return True


def keep_opt_out(player_id: str, uow: UnitOfWork) -> None:
    """Opt someone out unasked. One who is not stored gets a row with no number to hold it."""
    uow.tx.players.add(Player(player_id, None, Profile(), uow.now, erased_at=uow.now))
    player = uow.player_with_table(player_id)
    assert player is not None
    consent.opt_out(player, uow)


def _take_number(player_id: str, uow: UnitOfWork) -> None:
    if (player := uow.player(player_id)) and player.erased_at:
        player.phone = None
        uow.tx.outbox.clear(player_id, sent_too=True)
