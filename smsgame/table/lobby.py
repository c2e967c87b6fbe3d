"""Seating: opening a table, joining, leaving, the host's role, and the deal."""

from collections.abc import Callable

from engine import dealing
from engine.case import Puzzle
from engine.events import Report
from smsgame.table.briefing import Cue
from smsgame.table.commands import Refusal, RefusedError
from smsgame.table.model import Seat, Table
from smsgame.table.notices import Dealt, Joined, LeftGame, LeftLobby, NowHost, Renamed
from smsgame.table.waits import Dormant, Lobby, Paused

SOLO_BOTS = 2


def why_no_seat(table: Table) -> Refusal | None:
    if not isinstance(table.wait, Lobby):
        return Refusal.ALREADY_DEALT
    return Refusal.TABLE_FULL if len(table.seats) == dealing.MAX_PLAYERS else None


def join(table: Table, seat: Seat) -> None:
    if refusal := why_no_seat(table):
        raise RefusedError(refusal)
    table.announce(Joined(seat.name))
    _nudge_host(table)
    seat.read_to, seat.host = table.log_end, not table.seats
    table.seats.append(seat)
    if seat.player:
        keep_a_host(table)


def add_bot(table: Table, by: int, names: list[str]) -> None:
    _require_host(table, by)
    taken = {seat.name.casefold() for seat in table.seats}
    join(table, Seat(next(name for name in names if name.casefold() not in taken)))


def kick(table: Table, by: int, seat: int) -> None:
    _require_host(table, by)
    if seat == by:
        raise RefusedError(Refusal.KICK_SELF)
    leave(table, seat)


def leave(table: Table, number: int) -> None:
    """In the lobby the seat goes; in a game a bot keeps it."""
    seat = table.seats[number]
    if table.game is None:
        del table.seats[number]
        table.announce(LeftLobby(seat.name))
        _nudge_host(table)
    else:
        table.seats[number] = Seat(seat.name, left_by=seat.player)
        if seat.bound:
            table.announce(LeftGame(number))
        if isinstance(table.wait, Paused) and table.wait.by == number:
            table.wait = Dormant()  # their pause goes with them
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
    named = (Joined, LeftLobby, NowHost, Renamed)
    table.log = [Report(None) if isinstance(e.public, named) else e for e in table.log]


def keep_a_host(table: Table) -> None:
    """Pass the role to the earliest person present, if its holder has gone."""
    present = [seat for seat in table.seats if seat.present]
    if not present or any(seat.host for seat in present):
        return
    for seat in table.seats:
        seat.host = seat is present[0]
    table.announce(NowHost(present[0].name))
    if isinstance(table.wait, Lobby | Paused):  # nothing moves until they act
        present[0].nudge()


def deal(table: Table, by: int, puzzle: Puzzle) -> None:
    _require_host(table, by)
    if len(table.seats) < dealing.MIN_PLAYERS:
        raise RefusedError(Refusal.TOO_FEW)
    experience = [seat.experience for seat in table.seats]
    options = table.options
    table.game = dealing.deal(puzzle, experience, table.seed, options.mode, quick=options.quick)
    table.wait = Dormant()  # until `settle` finds who is needed
    table.log, table.log_start = [], table.log_end
    for seat in table.seats:
        seat.read_to = table.log_start
    table.announce(Dealt())
    table.nudge_all(Cue.NEWS)


def _nudge_host(table: Table) -> None:
    for seat in table.seats:
        if seat.host:
            seat.nudge()


def _require_host(table: Table, seat: int) -> None:
    if not isinstance(table.wait, Lobby):
        raise RefusedError(Refusal.ALREADY_DEALT)
    if not table.seats[seat].host:
        raise RefusedError(Refusal.NOT_HOST)
