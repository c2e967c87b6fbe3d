"""What a host chooses for a table, and what a player chooses for their seat."""

from enum import StrEnum

from msgspec import Struct

from engine.view import Mode
from smsgame.table.pace import Pace


class Guard(StrEnum):
    """Which plays a player watches. Everyone has one, so a pause never shows who holds a Block."""

    ALL = "all"
    ME = "me"
    AUTO = "auto"


class Options(Struct, frozen=True, array_like=True):
    case: str  # the digest of a stored case
    mode: Mode = Mode.GOOD_COP
    pace: Pace = Pace.DAY
    quick: bool = False
    solo: bool = False

    @property
    def has_quiet_hours(self) -> bool:
        return not self.solo and self.pace is not Pace.LIVE

    def starting_guard(self, preferred: Guard | None) -> Guard:
        if self.quick:
            return Guard.AUTO
        return preferred or (Guard.ALL if self.pace is Pace.LIVE else Guard.ME)
