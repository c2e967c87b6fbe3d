"""The budget, applied: whether a game may be dealt, and whether a phone may be answered."""

from enum import IntEnum

from smsgame import budget
from smsgame.budget import ESSENTIALS, PHONE_SHARE, Level, Need
from smsgame.conversation.messages import Message, limits
from smsgame.players import Player
from smsgame.service.rate import why_too_slow
from smsgame.service.unit_of_work import UnitOfWork
from smsgame.store.status import Status
from smsgame.table.options import Options
from smsgame.table.pace import MINUTE

# What games hold is added up only when the last total says no, or has grown old.
_RECOUNT_SECONDS, _TRUSTED_SECONDS = 10, 10 * MINUTE


class Shortage(IntEnum):
    """Each also rules out what those before it do."""

    NONE = 0
    OF_EXTRAS = 1  # look-ups, settings and new tables
    OF_ESSENTIALS = 2  # all but a move that others are waiting for
    OF_EVERYTHING = 3


def share(uow: UnitOfWork) -> float:
    return PHONE_SHARE * uow.runtime.settings.smsgame_daily_segments


def own_shortage(player: Player, uow: UnitOfWork) -> Shortage:
    used = player.profile.limits.share_used.at(uow.now)
    if used >= share(uow) * ESSENTIALS:
        return Shortage.OF_ESSENTIALS
    return Shortage.OF_EXTRAS if used >= share(uow) else Shortage.NONE


def charge(player: Player, uow: UnitOfWork) -> None:
    """A phone pays for every text that it brings about, unless by moving in a game of friends."""
    for loaded in uow.tables.values():
        people = [seat for seat in loaded.seated.values() if not seat.away]
        if loaded.has_moved() and len(people) > 1:
            return
    used = sum(t.segments if t.player_id == player.id else t.rate_cost for t in uow.queued)
    player.profile.limits.share_used.add(uow.now, used)


def why_no_game(
    player: Player, options: Options, seats: int, people: int, uow: UnitOfWork, *, hold: bool
) -> Message | None:
    """With `hold`, the segments are promised to it."""
    if too_slow := why_too_slow(options, uow.runtime):
        return too_slow
    need = budget.estimate(options, uow.runtime.times[options.pace], seats, people)
    until, used = budget.next_midnight(uow.now), player.profile.limits.share_used.at(uow.now)
    first_today = used < share(uow) / 4  # which even a small budget's share must allow
    if people == 1 and not first_today and used + need.segments > share(uow):
        return limits.NoShareForGame(until)
    if not _has_room_for(need, player.table_id, uow, hold=hold):
        return limits.NoRoomForGame(until, options.everyone_is_told)
    return None


def leaves_games_enough(level: Level, uow: UnitOfWork) -> bool:
    spent, daily = uow.tx.status.spent_today(uow.now), uow.runtime.settings.smsgame_daily_segments
    status = uow.tx.status.get()
    short = level.reached(spent + status.held, daily)
    if not 0 <= uow.now - status.held_at < (_RECOUNT_SECONDS if short else _TRUSTED_SECONDS):
        status = uow.tx.status.lock()
        _note_held(status, budget.held_today(uow.tx.tables.needs(uow.now), uow.now), uow)
    return not level.reached(spent + status.held, daily)


def would_starve_a_game(uow: UnitOfWork) -> bool:
    """Telling a crowd of newcomers to wait costs segments too."""
    return not leaves_games_enough(Level.GAMES_FIRST, uow) and uow.tx.status.get().held > 0


def _has_room_for(need: Need, besides: str | None, uow: UnitOfWork, *, hold: bool) -> bool:
    """Under the status lock, so that two servers cannot promise the same segments."""
    status = uow.tx.status.lock()
    spent, daily = uow.tx.status.spent_today(uow.now), uow.runtime.settings.smsgame_daily_segments
    trusted = 0 <= uow.now - status.held_at < _TRUSTED_SECONDS
    if not trusted or 2 * (spent + status.held + need.segments) > daily:
        others = uow.tx.tables.needs(uow.now, besides)
        _note_held(status, budget.held_today(others, uow.now), uow)
        if not budget.fits(need, others, spent, daily, uow.now):
            return False
    if hold:
        status.held += need.segments
        uow.tx.status.save(status)
    return True


def _note_held(status: Status, held: float, uow: UnitOfWork) -> None:
    status.held, status.held_at = held, uow.now
    uow.tx.status.save(status)
