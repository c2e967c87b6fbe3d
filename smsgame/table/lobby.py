"""Seating: opening a table, joining, leaving, and the deal."""

from collections.abc import Callable

from engine import dealing
from engine.case import Puzzle
from engine.events import Report
from smsgame.table import journal, latecomers, offers, waiting
from smsgame.table.commands import Refusal, RefusedError
from smsgame.table.hosting import keep_a_host
from smsgame.table.model import Seat, Table
from smsgame.table.notices import (
    Dealt,
    Joined,
    LeftGame,
    LeftLobby,
    NowHost,
    OptionsChanged,
    Reacted,
    Renamed,
    TookSeat,
)
from smsgame.table.options import Options
from smsgame.table.records import group_of
from smsgame.table.waits import Lobby

SOLO_BOTS = 2
DELAYS_UNTIL_KICKABLE = 2


def why_no_seat(table: Table, player: str | None = None) -> Refusal | None:
    if player in table.barred:
        return Refusal.BARRED
    if not isinstance(table.wait, Lobby):
        return Refusal.ALREADY_DEALT
    return Refusal.TABLE_FULL if len(table.seats) == dealing.MAX_PLAYERS else None


def check_may_deal(table: Table, by: int) -> None:
    require_host(table, by)
    if len(table.seats) < dealing.MIN_PLAYERS:
        raise RefusedError(Refusal.TOO_FEW)


def join(table: Table, seat: Seat) -> None:
    if refusal := why_no_seat(table, seat.player):
        raise RefusedError(refusal)
    table.announce(Joined(seat.name))
    _tell_host(table)
    seat.read_to, seat.host = table.log_end, not table.seats
    table.seats.append(seat)
    if seat.player:
        keep_a_host(table)


def add_bot(table: Table, by: int, names: list[str]) -> None:
    require_host(table, by)
    taken = {seat.name.casefold() for seat in table.seats}
    join(table, Seat(next(name for name in names if name.casefold() not in taken)))


def kick(table: Table, by: int, number: int) -> None:
    """In a game, only someone who is away or keeps holding it up. They cannot come back."""
    seat = table.seats[number]
    if not table.seats[by].host:
        raise RefusedError(Refusal.NOT_HOST)
    if number == by:
        raise RefusedError(Refusal.KICK_SELF)
    if table.game and not seat.bound:
        raise RefusedError(Refusal.NOT_A_PLAYER)
    if table.game and not seat.away and seat.delays < DELAYS_UNTIL_KICKABLE:
        raise RefusedError(Refusal.STILL_PLAYING)
    if seat.player:
        table.barred = [*table.barred, seat.player]
    leave(table, number)


def leave(table: Table, number: int) -> None:
    """In the lobby the seat goes; in a game a bot keeps it."""
    seat = table.seats[number]
    if table.game is None:
        del table.seats[number]
        table.announce(LeftLobby(seat.name))
        _tell_host(table)
    else:
        table.seats[number] = Seat(seat.name, left_by=seat.player)
        if seat.player:
            table.unseated = [*table.unseated, seat.player]
        if seat.bound:
            table.announce(LeftGame(number))
        waiting.end_pause_by(table, number)
    keep_a_host(table)


def rename(table: Table, number: int, name: str) -> None:
    seat = table.seats[number]
    if name != seat.name:
        table.announce(Renamed(seat.name, name))
        seat.name = name


def erase(table: Table, player: str, alias: Callable[[int], str]) -> None:
    """Leave no trace that this person sat here."""
    if (number := table.seat_of(player)) is not None:
        leave(table, number)
    for number, seat in enumerate(table.seats):
        if seat.left_by == player:
            seat.name, seat.left_by = alias(number), None
    named = (Joined, LeftLobby, NowHost, Renamed, TookSeat, Reacted)
    latecomers.turn_away(table, player)
    table.unseated = [other for other in table.unseated if other != player]
    table.log = [Report(None) if isinstance(e.public, named) else e for e in table.log]


def deal(table: Table, by: int, puzzle: Puzzle, now: float) -> None:
    check_may_deal(table, by)
    experience = [seat.experience for seat in table.seats]
    options = table.options
    blocks_leave = options.quick or len(table.seats) == dealing.MAX_PLAYERS
    opening = journal.Deal(now, table.seed, experience, options.mode, blocks_leave)
    assert isinstance(table.wait, Lobby)
    table.code, table.group = table.wait.code, table.group or group_of(table.seated())
    table.game, table.moved_at = opening.state(puzzle), now
    table.unsaved.append(opening)
    waiting.unsettle(table)
    table.log, table.log_start = [], table.log_end
    for number, seat in enumerate(table.seats):
        seat.read_to = table.log_start
        seat.bring_score(table.group)
        if seat.player:
            table.whisper(number, Dealt(table.dealt.hands[number]))
            offers.note_due(table, number)
    table.owe_everyone()


def change_options(table: Table, by: int, options: Options) -> None:
    require_host(table, by)
    if options == table.options:
        table.whisper(by, OptionsChanged())
        return
    table.options = options
    for seat in table.seats:
        if seat.player:
            seat.guard = options.starting_guard(seat.chosen_guard)
    table.announce(OptionsChanged())
    table.owe_everyone()


def _tell_host(table: Table) -> None:
    for seat in table.seats:
        if seat.host:
            seat.owe_text()


def require_host(table: Table, seat: int) -> None:
    if not isinstance(table.wait, Lobby):
        raise RefusedError(Refusal.ALREADY_DEALT)
    if not table.seats[seat].host:
        raise RefusedError(Refusal.NOT_HOST)
