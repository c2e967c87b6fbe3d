"""What a detective can do, and why they may not."""

from enum import StrEnum
from typing import ClassVar, final

from msgspec import Struct

from engine.cards import Back, Card, Cards, Kind


class _Move(Struct, frozen=True, tag=True, array_like=True):
    pass


@final
class Steal(_Move, frozen=True):
    kind: ClassVar[Kind] = Kind.FOUL_PLAY
    target: int
    back: Back


@final
class Swap(_Move, frozen=True):
    kind: ClassVar[Kind] = Kind.FAIR_PLAY
    target: int
    back: Back
    card: Card  # given


@final
class Search(_Move, frozen=True):
    kind: ClassVar[Kind] = Kind.CRIME_SCENE
    spot: int
    card: Card  # left behind


@final
class Ask(_Move, frozen=True):
    kind: ClassVar[Kind] = Kind.INTERROGATE
    target: int


@final
class Coop(_Move, frozen=True):
    kind: ClassVar[Kind] = Kind.FULL_COOPERATION


@final
class Solve(_Move, frozen=True):
    kind: ClassVar[Kind] = Kind.SUSPECT
    card: Card
    clues: Cards = ()  # Good Cop states A, B and C; Bad Cop's are in the hand


@final
class Discard(_Move, frozen=True):
    card: Card


class Block(_Move, frozen=True):
    pass


class Agree(_Move, frozen=True):
    pass


class Doubt(_Move, frozen=True):
    pass


class Timeout(_Move, frozen=True):
    """No one blocked, or not everyone agreed. Comes from the clock, not from a seat."""


class Abandon(_Move, frozen=True):
    """No one is left to play. Comes from the table, not from a seat."""


Play = Steal | Swap | Search | Ask | Coop | Solve  # these can be blocked
TurnMove = Play | Discard
Move = TurnMove | Block | Agree | Doubt | Timeout | Abandon


class Announcement(Struct, frozen=True, array_like=True):
    """The part of a play that is said aloud. A solve lays down a `Kind.SUSPECT`."""

    seat: int
    kind: Kind
    target: int | None = None
    back: Back | None = None
    spot: int | None = None

    @classmethod
    def of(cls, seat: int, play: Play) -> "Announcement":
        match play:
            case Steal(target, back) | Swap(target, back):
                return cls(seat, play.kind, target, back)
            case Ask(target):
                return cls(seat, play.kind, target)
            case Search(spot):
                return cls(seat, play.kind, spot=spot)
            case _:
                return cls(seat, play.kind)

    def aimed_at(self, seat: int) -> bool:
        return self.target == seat or (self.kind is Kind.FULL_COOPERATION and seat != self.seat)


class Reason(StrEnum):
    NOT_NOW = "not_now"
    NO_ACTION_CARD = "no_action_card"
    ONE_CARD = "one_card"
    CARD_NOT_HELD = "card_not_held"
    CARD_IN_USE = "card_in_use"
    BAD_TARGET = "bad_target"
    NO_SUCH_BACK = "no_such_back"
    NO_SUCH_SPOT = "no_such_spot"
    NOT_A_SUSPECT = "not_a_suspect"
    DOES_NOT_FIT = "does_not_fit"
    CLUES_NOT_STATED = "clues_not_stated"


class IllegalMoveError(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
