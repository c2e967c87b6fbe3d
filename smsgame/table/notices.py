"""News that a table adds to the events of the rules."""

from enum import StrEnum

from msgspec import Struct

from engine.cards import Back, Cards
from engine.events import Event
from engine.moves import TurnMove
from smsgame.table.moods import Mood


class _Notice(Struct, frozen=True, tag=True, array_like=True):
    pass


# Lobby news goes by name, since seats are numbered afresh when someone leaves.
class Joined(_Notice, frozen=True):
    name: str


class LeftLobby(_Notice, frozen=True):
    name: str


class NowHost(_Notice, frozen=True):
    name: str


class Renamed(_Notice, frozen=True):
    old: str
    new: str


class Dealt(_Notice, frozen=True):
    hand: Cards = ()  # empty for a latecomer


class TimedOut(_Notice, frozen=True):
    move: TurnMove | None = None
    scene: tuple[Back, ...] = ()  # as it then was


class NowAway(_Notice, frozen=True):
    seat: int


class LeftGame(_Notice, frozen=True):
    seat: int


class Resumed(_Notice, frozen=True):
    seat: int


class OptionsChanged(_Notice, frozen=True):
    pass


class Knocked(_Notice, frozen=True):
    """A latecomer is waiting for the host's yes."""


class TookSeat(_Notice, frozen=True):
    name: str
    whose: str


class Nudged(_Notice, frozen=True):
    by: int


class Reacted(_Notice, frozen=True):
    name: str
    mood: Mood
    variety: int  # which of our ways to say it


class PlanPlayed(_Notice, frozen=True):
    pass


class Upset(StrEnum):
    """Why a plan was not played."""

    ILLEGAL = "illegal"
    SPOT_SEARCHED = "spot_searched"
    CARD_LOST = "card_lost"
    COLOUR_GONE = "colour_gone"
    OVERTAKEN = "clue_learned"  # by news, such as a clue
    CAN_SOLVE = "can_solve"
    RISKY = "risky"


class PlanDropped(_Notice, frozen=True):
    upset: Upset
    plan: TurnMove | None = None


class ClockRestarted(_Notice, frozen=True):
    """After an outage."""


class Reopened(_Notice, frozen=True):
    """After being set aside."""


class ClocksFrozen(_Notice, frozen=True):
    """The day's texts have run out."""

    until: float


Notice = (
    Event
    | Joined
    | LeftLobby
    | NowHost
    | Renamed
    | Dealt
    | TimedOut
    | NowAway
    | LeftGame
    | Resumed
    | OptionsChanged
    | Knocked
    | TookSeat
    | Nudged
    | Reacted
    | PlanPlayed
    | PlanDropped
    | ClockRestarted
    | Reopened
    | ClocksFrozen
)
