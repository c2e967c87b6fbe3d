"""A table waits for exactly one thing. A deadline of None means a solo game, which has no clock."""

from enum import StrEnum

from msgspec import Struct

from engine.moves import TurnMove


class _Wait(Struct, tag=True, array_like=True):
    pass


class Lobby(_Wait):
    code: str


class Turn(_Wait):
    since: float
    deadline: float | None
    remind_at: float | None
    menu: list[TurnMove]
    sleep_announced: bool = False


class Window(_Wait):
    since: float
    deadline: float | None
    watchers: list[int]
    alerted: list[int]  # secret: outside LIVE, only those who hold a Block are


class Verdict(_Wait):
    since: float
    deadline: float | None


class Paused(_Wait):
    since: float
    by: int


class Dormant(_Wait):
    """Every person is away."""


class Closure(StrEnum):
    PLAYED = "played"
    EXPIRED = "expired"
    OPERATOR = "operator"


class Over(_Wait):
    since: float
    closure: Closure


Timed = Turn | Window | Verdict
Wait = Lobby | Timed | Paused | Dormant | Over
