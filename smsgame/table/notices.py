"""News that a table adds to the events of the rules."""

from enum import StrEnum

from msgspec import Struct

from engine.events import Event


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
    pass


class TimedOut(_Notice, frozen=True):
    pass


class NowAway(_Notice, frozen=True):
    seat: int


class LeftGame(_Notice, frozen=True):
    seat: int


class Resumed(_Notice, frozen=True):
    seat: int


class PlanPlayed(_Notice, frozen=True):
    pass


class Upset(StrEnum):
    """Why a plan was not played."""

    ILLEGAL = "illegal"
    SPOT_SEARCHED = "spot_searched"
    CARD_LOST = "card_lost"
    CLUE_LEARNED = "clue_learned"
    CAN_SOLVE = "can_solve"
    RISKY = "risky"


class PlanDropped(_Notice, frozen=True):
    upset: Upset


class ClockRestarted(_Notice, frozen=True):
    """After an outage."""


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
    | PlanPlayed
    | PlanDropped
    | ClockRestarted
    | ClocksFrozen
)
