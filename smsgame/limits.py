"""What one phone has used, so that it cannot crowd out the others."""

from msgspec import Struct, field

from smsgame.table.pace import DAY, MINUTE

DAILY_LIMIT_IN_MINUTES = 20  # a day's texts are this many times a minute's
WRONG_CODES_A_DAY = 10
FAREWELLS_A_DAY = 4  # texts to a phone that has opted out, which no other limit stops
PUZZLES = 3  # texts in a row that we cannot read, before we take their sender for a robot
SILENCE_SECONDS = 10 * MINUTE  # a robot only answers us, so whoever texts after this is a person
BUSY_SEGMENTS = 8  # of look-ups in a minute, after which a phone's next ones wait for all others


class Tally(Struct, array_like=True):
    """Counts from the first event until `period` has passed, or the clock has gone back."""

    since: float = 0
    count: int = 0

    def at(self, now: float, period: float) -> int:
        return self.count if self.since <= now < self.since + period else 0

    def add(self, now: float, period: float, amount: int = 1) -> int:
        if not self.at(now, period):
            self.since, self.count = now, 0
        self.count += amount
        return self.count


class Daily(Struct, array_like=True):
    """Counts since midnight UTC, as the budget does."""

    day: int = 0
    count: int = 0

    def at(self, now: float) -> int:
        return self.count if self.day == now // DAY else 0

    def add(self, now: float, amount: int = 1) -> int:
        self.day, self.count = int(now // DAY), self.at(now) + amount
        return self.count


class Limits(Struct, array_like=True):
    minute: Tally = field(default_factory=Tally)
    day: Tally = field(default_factory=Tally)
    wrong_codes: Tally = field(default_factory=Tally)
    puzzles: Tally = field(default_factory=Tally)
    recent_segments: Tally = field(default_factory=Tally)
    share_used: Daily = field(default_factory=Daily)
    told_no: Daily = field(default_factory=Daily)  # the gravest shortage that they know of
    farewells: Daily = field(default_factory=Daily)

    def too_fast(self, now: float, per_minute: int) -> tuple[int, float]:
        """Counts a text. How far it is past a limit, and when that limit lifts."""
        past_day = self.day.add(now, DAY) - per_minute * DAILY_LIMIT_IN_MINUTES
        past_minute = self.minute.add(now, MINUTE) - per_minute
        if past_day > 0:
            return past_day, self.day.since + DAY
        return past_minute, self.minute.since + MINUTE

    def puzzles_left(self, now: float, *, understood: bool) -> int:
        """Counts one more answer. Zero marks the last that we give; below zero, we give none."""
        if understood:
            self.puzzles = Tally()
            return PUZZLES
        return PUZZLES - self.puzzles.add(now, SILENCE_SECONDS)
