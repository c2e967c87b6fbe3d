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
    sleuth: bool = False
    rotates: bool = False  # no case was named, so the deal picks the one least seen

    @property
    def has_quiet_hours(self) -> bool:
        return not self.solo and self.pace is not Pace.LIVE

    @property
    def everyone_is_told(self) -> bool:
        """Of each play as it is made. Otherwise only those who could block it are."""
        return self.pace is Pace.LIVE and not self.solo

    def starting_guard(self, preferred: Guard | None) -> Guard:
        if self.quick:
            return Guard.AUTO
        return preferred or (Guard.ALL if self.pace is Pace.LIVE else Guard.ME)
