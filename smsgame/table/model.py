"""A table and its seats. One step loads a table, changes it in place, and stores it whole."""

from collections.abc import Iterable

from msgspec import Struct

from engine.events import Report
from engine.moves import TurnMove
from engine.state import State
from smsgame.table.briefing import Cue, Tip
from smsgame.table.clock import Hours
from smsgame.table.notices import Notice
from smsgame.table.options import Guard, Options
from smsgame.table.pace import DAY, Times
from smsgame.table.waits import Wait

SILENCE_LIMIT = 7 * DAY
LOG_LENGTH = 48  # about 20 turns; it keeps a late move as cheap as an early one


class Moment(Struct, frozen=True):
    """What a table is told about the world."""

    now: float
    times: Times
    # Clocks run from here: the end of the last outage, or of a freeze that is still on.
    clocks_from: float = 0

    @property
    def start(self) -> float:
        return max(self.now, self.clocks_from)


class Seat(Struct, omit_defaults=True):
    name: str
    player: str | None = None  # None is a bot
    left_by: str | None = None  # whose name a bot still bears, so that it can be erased
    bound: bool = False  # the player's texts come to this table; not once they are out
    host: bool = False
    experience: int = 0
    guard: Guard = Guard.AUTO
    hours: Hours = Hours()
    tips_seen: list[Tip] = []
    away: bool = False
    missed_turns: int = 0
    timed_out_at: float | None = None
    missed_alert_at: float | None = None
    plan: TurnMove | None = None
    plan_is_risky: bool = False  # and was confirmed as such
    played_by_plan: bool = False  # their latest turn
    passed_at_step: int | None = None  # a PASS outlives a pause or an outage
    read_to: int = 0  # how much of the log has been texted
    cue: Cue = Cue.NONE
    epoch: int = 0  # counts prompts, so that a newer one ends any question asked before it

    @property
    def present(self) -> bool:
        return self.bound and not self.away

    def unread(self, news_from: int) -> None:
        """A text never arrived, so its news goes into the next."""
        self.read_to = min(self.read_to, news_from)

    def nudge(self, cue: Cue = Cue.NEWS) -> None:
        """Owe this seat a text, unless it is a bot, out or away."""
        if self.present:
            self.cue = max(self.cue, cue)


class Table(Struct, omit_defaults=True):
    id: str
    seed: int
    options: Options
    wait: Wait
    heard_at: float
    seats: list[Seat]
    game: State | None = None
    log: list[Report[Notice]] = []  # every seat's mailbox: each reads on from its `read_to`
    log_start: int = 0  # how many entries have been trimmed
    rematch: str | None = None

    @property
    def log_end(self) -> int:
        return self.log_start + len(self.log)

    @property
    def dealt(self) -> State:
        assert self.game is not None
        return self.game

    def seat_of(self, player: str) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player == player), None)

    def people_in_play(self) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if seat.bound]

    def yet_to_pass(self, seats: Iterable[int]) -> list[int]:
        return [n for n in seats if self.seats[n].passed_at_step != self.dealt.step]

    def asleep(self, seat: int, now: float) -> bool:
        return self.options.has_quiet_hours and self.seats[seat].hours.asleep(now)

    def hours_of(self, seat: int) -> Hours:
        hours = self.seats[seat].hours
        return hours if self.options.has_quiet_hours else Hours(hours.zone)

    def record(self, entry: Report[Notice]) -> None:
        self.log.append(entry)
        if len(self.log) > LOG_LENGTH:
            del self.log[0]
            self.log_start += 1

    def announce(self, notice: Notice) -> None:
        self.record(Report(notice))

    def whisper(self, seat: int, notice: Notice) -> None:
        self.record(Report(None, notice, (seat,)))

    def nudge_all(self, cue: Cue = Cue.NEWS) -> None:
        for seat in self.seats:
            seat.nudge(cue)
