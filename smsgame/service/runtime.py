"""What every unit of work is given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from engine.case import Case
from smsgame.budget import Level, next_midnight
from smsgame.carriers import Traits
from smsgame.settings import GameSettings
from smsgame.store import Store
from smsgame.store.status import Status
from smsgame.table.model import Moment, Table
from smsgame.table.pace import Pace, Times
from smsgame.writing.wording import Wording

Clock = Callable[[], float]


@dataclass(frozen=True)
class Coverage:
    """The number that players text, the countries that it answers, whom HELP names, and how
    its texts are carried."""

    number: str = ""
    countries: frozenset[str] = frozenset()
    contact: str = ""
    carrier: Traits = field(default_factory=Traits)
    segments_per_second: float = float("inf")
    site: str = ""  # where our pages are served, if they are


@dataclass
class Conditions:
    """What all servers share, as of this one's last sweep, which is at most a second old."""

    budget: int
    spent: int = 0
    resumed_at: float = 0
    gap_ended_at: float = 0
    stalled_since: float = 0
    read_due_at: float = 0
    carrier_down: bool = False
    beat_at: float = 0  # this server's own
    healthy_at: float = 0  # likewise
    heard_at: float = 0  # likewise: when the carrier last called it with a text

    def take_in(self, status: Status, spent: int) -> None:
        self.spent, self.carrier_down = spent, status.carrier_down_until > status.beat_at
        self.resumed_at, self.gap_ended_at = status.resumed_at, status.gap_ended_at
        self.stalled_since, self.read_due_at = status.stalled_since, status.read_due_at

    def has_spent(self, level: Level) -> bool:
        return level.reached(self.spent, self.budget)

    def moment(self, now: float, times: Times) -> Moment:
        clocks_from = (
            next_midnight(now) if self.has_spent(Level.GAMES_STOP) else min(self.resumed_at, now)
        )
        return Moment(now, times, clocks_from, self.gap_ended_at, self.stalled_since)


@dataclass
class Runtime:
    settings: GameSettings
    store: Store
    coverage: Coverage
    cases: dict[str, Case]
    wording: Wording
    times: dict[Pace, Times]
    clock: Clock  # the games', which a sandbox may skip forward
    wall: Clock  # for timing outages
    chance: Random
    conditions: Conditions
    hosts: frozenset[str]  # by player id; empty if anyone may open a table
    on_texts_queued: Callable[[], None] = lambda: None

    @property
    def has_board(self) -> bool:
        return self.settings.smsgame_board and bool(self.coverage.site)

    def moment(self, table: Table, now: float) -> Moment:
        return self.conditions.moment(now, self.times[table.options.pace])

    def may_host(self, player_id: str | None) -> bool:
        return not self.hosts or player_id in self.hosts
