"""Who has tried to solve in Good Cop, and so is known by all to hold a suspect worth taking.

It is worked out from public events alone, and lasts until a red leaves that hand face down.
Bad Cop has none, since its blocker takes the suspect.
"""

from engine.cards import Back, Kind
from engine.events import Blocked, Discarded, Event, Refuted, Searched, Stole, Swapped


def tried_after(tried: tuple[int, ...], event: Event | None) -> tuple[int, ...]:
    if isinstance(event, Blocked) and event.play.kind is Kind.SUSPECT:
        return tuple(sorted({*tried, event.play.seat}))
    return tuple([seat for seat in tried if not _loses_a_red(seat, event)])


def _loses_a_red(seat: int, event: Event | None) -> bool:
    match event:
        case Stole(back=Back.RED) | Swapped(back=Back.RED) if event.target == seat:
            return True
        case Swapped(gave_back=Back.RED) | Searched(gave_back=Back.RED):
            return event.seat == seat
        case Discarded(back=Back.RED) | Refuted():
            return event.seat == seat
    return False
