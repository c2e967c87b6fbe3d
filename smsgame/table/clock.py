"""Waking time. All times are seconds since the epoch."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

MAX_QUIET_HOURS = 12
FUTURE_SECONDS = 20  # a stamp further ahead than this was made by a clock since put back

Quiet = tuple[int, int]  # from this local hour until that one


def came_before(moment: float, stamp: float, now: float) -> bool:
    return moment < stamp <= now + FUTURE_SECONDS


class Hours(Struct, frozen=True, array_like=True):
    """When one person is awake."""

    zone: str = "UTC"
    quiet: Quiet | None = None
    awake_until: float = 0  # a command keeps them up for a while, quiet hours or not

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, ZoneInfo(self.zone))

    def asleep(self, now: float) -> bool:
        if self.quiet is None or now < self.awake_until:
            return False
        start, end = self.quiet
        return (self.local(now).hour - start) % 24 < (end - start) % 24

    def wakes_at(self, now: float) -> float:
        """The first waking moment from `now` on."""
        return self._next(self.quiet[1], now) if self.quiet and self.asleep(now) else now

    def sleeps_at(self, now: float) -> float:
        """The first sleeping moment from `now` on."""
        if self.quiet is None:
            return float("inf")
        earliest = max(now, self.awake_until)
        return earliest if self.asleep(earliest) else self._next(self.quiet[0], earliest)

    def after(self, now: float, waking_seconds: float) -> float:
        """The moment by which this much waking time has passed."""
        while True:
            now = self.wakes_at(now)
            bedtime = self.sleeps_at(now)
            if now + waking_seconds < bedtime:
                return now + waking_seconds
            waking_seconds -= bedtime - now
            now = bedtime

    def between(self, start: float, end: float) -> float:
        """The waking seconds from one moment to another."""
        total = 0.0
        while (start := self.wakes_at(start)) < end:
            bedtime = min(self.sleeps_at(start), end)
            total, start = total + bedtime - start, bedtime
        return total

    def _next(self, hour: int, now: float) -> float:
        # An hour that daylight saving skips resolves to the moment of the jump.
        local = self.local(now)
        today = datetime.combine(local.date(), time(hour), local.tzinfo)
        return (today if today.timestamp() > now else today + timedelta(days=1)).timestamp()
