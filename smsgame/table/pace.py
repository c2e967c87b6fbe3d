"""How long a table waits."""

from enum import StrEnum

from msgspec import Struct


class Pace(StrEnum):
    LIVE = "live"
    DAY = "day"
    SLOW = "slow"


class Times(Struct, frozen=True):
    """One pace's limits, in seconds."""

    turn: float
    reminder: float
    block: float
    solve: float


MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

DEFAULT_TIMES = {
    Pace.LIVE: Times(turn=3 * MINUTE, reminder=2 * MINUTE, block=30, solve=60),
    Pace.DAY: Times(turn=45 * MINUTE, reminder=30 * MINUTE, block=5 * MINUTE, solve=20 * MINUTE),
    Pace.SLOW: Times(turn=12 * HOUR, reminder=6 * HOUR, block=HOUR, solve=3 * HOUR),
}
