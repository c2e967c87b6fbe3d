"""What a table can wait for. A deadline of None means a solo game, which has no clock."""

from enum import StrEnum

from msgspec import Struct

from engine.moves import TurnMove


class _Wait(Struct, frozen=True, tag=True, array_like=True):
    pass


class Lobby(_Wait, frozen=True):
    code: str


class Turn(_Wait, frozen=True):
    since: float
    deadline: float | None
    remind_at: float | None
    menu: tuple[TurnMove, ...]
    sleep_announced: bool = False


class Window(_Wait, frozen=True):
    since: float
    deadline: float | None
    watchers: list[int]
    alerted: list[int]  # secret: outside LIVE, only those who hold a Block are


class Verdict(_Wait, frozen=True):
    since: float
    deadline: float | None


class Paused(_Wait, frozen=True):
    since: float
    by: int


class Dormant(_Wait, frozen=True):
    """Every person is away."""


class Unsettled(_Wait, frozen=True):
    """Something has changed, and `flow.settle` has yet to find who is needed. Never stored."""


class Closure(StrEnum):
    PLAYED = "played"
    EXPIRED = "expired"
    OPERATOR = "operator"


class Over(_Wait, frozen=True):
    since: float
    closure: Closure


Timed = Turn | Window | Verdict
Wait = Lobby | Timed | Paused | Dormant | Over | Unsettled
