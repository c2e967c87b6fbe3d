"""Guests who find no seat: each may be given one in mid-game, and else follows from outside."""

from msgspec.structs import replace

from engine.events import Report
from smsgame.table import waiting
from smsgame.table.briefing import Cue
from smsgame.table.commands import Refusal, RefusedError
from smsgame.table.hosting import keep_a_host
from smsgame.table.model import Guest, Moment, Seat, Table
from smsgame.table.notices import Dealt, Knocked, LeftGame, NowAway, TookSeat
from smsgame.table.pace import HOUR

MOST_GUESTS = 5


def knock(table: Table, player: str, name: str, moment: Moment) -> bool:
    """Note a guest. True if there is a seat that the host is being asked to give them."""
    now, times = moment.now, moment.times
    others = [guest for guest in table.guests if guest.player != player]
    if len(others) == MOST_GUESTS:
        raise RefusedError(Refusal.TABLE_FULL)
    already = next_guest(table, now)
    if free_seat(table) is None or player in table.unseated:
        table.guests = [*others, Guest(player, name)]
        return False
    if already is None or already.player != player:
        table.guests = [*others, Guest(player, name, now + max(times.turn, HOUR))]
        if already is None:
            ask_host(table, now)
    return True


def next_guest(table: Table, now: float) -> Guest | None:
    """The one whom the host's yes would seat."""
    asking = (guest for guest in table.guests if now < guest.asks_until)
    return next(asking, None) if table.guests and free_seat(table) is not None else None


def free_seat(table: Table) -> int | None:
    """A bot's, or else that of someone who is away."""
    if not table.mid_game:
        return None
    seats = [n for n in table.dealt.in_play if not table.seats[n].present]
    return min(seats, key=lambda number: table.seats[number].bound, default=None)


def ask_host(table: Table, now: float) -> None:
    guest, free = next_guest(table, now), free_seat(table)
    for number, seat in enumerate(table.seats):
        if seat.host and guest and free is not None:
            asked = replace(guest, put_to=(number, free))
            table.guests = [asked if other is guest else other for other in table.guests]
            table.whisper(number, Knocked())
            seat.owe_text()


def take_seat(table: Table, seat: Seat, now: float) -> str | None:
    """Returns the player who had it, if one did. The cards and the notebook go with the seat."""
    number = free_seat(table)
    assert number is not None
    before = table.seats[number]
    if before.player:
        table.unseated = [*table.unseated, before.player]
        table.guests = [*table.guests, Guest(before.player, before.name)]
    gone = (NowAway(number), LeftGame(number))  # would now be told under the newcomer's name
    table.log = [Report(None) if entry.public in gone else entry for entry in table.log]
    table.announce(TookSeat(seat.name, before.name))
    table.seats[number], seat.read_to = seat, table.log_end
    seat.bring_score(table.group)
    table.whisper(number, Dealt())
    seat.owe_text(Cue.NEWS)
    waiting.end_pause_by(table, number)
    keep_a_host(table)
    ask_host(table, now)
    return before.player


def refuse(table: Table, guest: Guest, now: float) -> None:
    """They stay to hear the ending, and cannot ask again."""
    table.unseated = [*table.unseated, guest.player]
    table.guests = [Guest(it.player, it.name) if it is guest else it for it in table.guests]
    ask_host(table, now)


def turn_away(table: Table, player: str) -> None:
    table.guests = [guest for guest in table.guests if guest.player != player]
