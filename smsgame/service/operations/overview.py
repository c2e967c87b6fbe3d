"""What an operator may see of the games: no hand, and no whole phone number."""

from msgspec import DecodeError, Struct
from sqlmodel import Session

from smsgame.store import reports
from smsgame.store.schema import GameTable
from smsgame.store.tables import decode_table
from smsgame.table.model import Seat, Table
from smsgame.table.waits import Lobby, Paused, Turn, Verdict, Window


class Listing(Struct, frozen=True):
    id: str
    kind: str
    seats: list[str]
    waits_for: str
    deadline: float | None


def listing(session: Session, row: GameTable) -> Listing:
    try:
        table = decode_table(row.format, row.state)
    except (ValueError, DecodeError):  # the server will set it aside when it next falls due
        return Listing(row.id, "unreadable", [], "repair", None)
    options = table.options
    mode = options.mode.name.replace("_", " ").title()
    return Listing(
        table.id,
        f"{mode}, {'solo' if options.solo else options.pace}",
        [_seat(session, seat) for seat in table.seats],
        _waits_for(table),
        table.deadline,
    )


def masked(phone: str) -> str:
    return f"***{phone[-4:]}"


def _seat(session: Session, seat: Seat) -> str:
    phone = reports.phone_of(session, seat.player) if seat.player else None
    if phone is None:
        return f"{seat.name} (bot)"
    state = "" if seat.present else " (away)" if seat.bound else " (out)"
    return f"{seat.name} {masked(phone)}{state}"


def _waits_for(table: Table) -> str:
    mover = table.seats[table.game.mover].name if table.game else ""
    match table.wait:
        case Lobby():
            return next((f"{s.name} to deal" for s in table.seats if s.host), "a host")
        case Turn():
            return f"{mover} to move"
        case Window():  # to say for whom could show who holds a Block
            return f"any Block on {mover}'s play"
        case Verdict():
            return f"the verdict on {mover}'s solve"
        case Paused(by=seat):
            return f"{table.seats[seat].name} to resume"
        case _:
            return "anyone to come back"
