"""What happened, and who may know it.

An event's optional fields are card faces. The public form of an event leaves them empty; only
witnesses get the form that has them.
"""

from enum import StrEnum
from typing import Generic, TypeVar

from msgspec import Struct

from engine.cards import Back, Card, Cards
from engine.moves import Announcement


class Ending(StrEnum):
    SOLVED = "solved"
    AGREED = "agreed"  # no one doubted, so it stands, right or not
    TOO_FEW = "too_few"
    TOO_LONG = "too_long"
    ABANDONED = "abandoned"


class Outcome(Struct, frozen=True, array_like=True):
    ending: Ending
    winner: int | None
    accused: Card | None
    killer: Card | None  # Bad Cop has none
    clues: Cards  # the true ones, or those that Bad Cop's winner held


class _Event(Struct, frozen=True, tag=True, array_like=True):
    pass


class Blocked(_Event, frozen=True):
    seat: int
    play: Announcement
    seized: Card | None = None  # the suspect, when a Bad Cop solve is blocked


class Stole(_Event, frozen=True):
    seat: int
    target: int
    back: Back
    took: Card | None = None


class Swapped(_Event, frozen=True):
    seat: int
    target: int
    back: Back
    gave_back: Back
    took: Card | None = None
    gave: Card | None = None


class Searched(_Event, frozen=True):
    seat: int
    spot: int
    back: Back
    gave_back: Back
    took: Card | None = None
    gave: Card | None = None


class Looked(_Event, frozen=True):
    seat: int
    target: int | None  # None is everyone
    hands: tuple[tuple[int, Cards], ...] = ()


class Discarded(_Event, frozen=True):
    seat: int
    back: Back
    card: Card | None = None


class Drew(_Event, frozen=True):
    card: Card


class Learned(_Event, frozen=True):
    """A first sight of one of Good Cop's three clues."""

    clue: Card


class WentCold(_Event, frozen=True):
    seat: int


class Accused(_Event, frozen=True):
    seat: int
    suspect: Card
    clues: Cards


class Refuted(_Event, frozen=True):
    seat: int
    clues: Cards
    hand: Cards


Event = (
    Blocked
    | Stole
    | Swapped
    | Searched
    | Looked
    | Discarded
    | Drew
    | Learned
    | WentCold
    | Accused
    | Refuted
)


News = TypeVar("News", covariant=True)


class Report(Struct, Generic[News], frozen=True, array_like=True):
    public: News | None
    secret: News | None = None
    witnesses: tuple[int, ...] = ()

    def seen_by(self, seat: int) -> News | None:
        return self.secret if seat in self.witnesses else self.public
