"""Whole games among simulated people, through the real reader, tables and templates.

A simulated person is new to the game, knows only what their seat knows, and picks any line of
their menu. Each prompt is answered after its own log-normal delay; a reminder does not hurry them.
"""

import heapq
from collections.abc import Iterator
from itertools import count
from math import log
from random import Random

from msgspec import Struct

from engine.advice import risk, would_block
from engine.moves import Solve
from smsgame.sandbox.offline import Delivered, Offline
from smsgame.table.briefing import Briefing, Stage
from smsgame.table.clock import Hours
from smsgame.table.model import Table
from smsgame.table.notices import PlanPlayed
from smsgame.table.pace import DAY, HOUR, MINUTE, Pace
from smsgame.table.waits import Over
from smsgame.writing.compose import Purpose

NAMES = ("Ann", "Bob", "Carla", "Dev", "Elliot")
DELAY_SIGMA = 1.3


class Scenario(Struct, frozen=True):
    players: int = 4
    planners: int = 0  # these also answer the offer of a next move
    bad: bool = False
    quick: bool = False
    pace: Pace = Pace.DAY
    median_delay: float = 10 * MINUTE
    names: tuple[str, ...] = NAMES
    case: str = ""


class Played(Struct, frozen=True):
    turns: int
    deputy_turns: int
    waking_hours: float  # from the deal to the ending
    solved: bool
    transcript: list[tuple[str, str] | Delivered]  # (phone, body) is a text to the server


def phone_of(seat: int) -> str:
    return f"+120255501{seat + 1:02}"


def simulate(offline: Offline, scenario: Scenario, games: int, seed: int) -> Iterator[Played]:
    chance, morning = Random(seed), offline.now
    for _ in range(games):
        offline.run_until(offline.now + (morning - offline.now) % DAY)
        yield _Game(offline, scenario, chance).play()
        for seat in range(scenario.players):
            offline.service.forget(phone_of(seat))
        offline.run_until(offline.now + DAY)


class _Game:
    def __init__(self, offline: Offline, scenario: Scenario, chance: Random) -> None:
        self.offline, self.scenario, self.chance = offline, scenario, chance
        self.transcript: list[tuple[str, str] | Delivered] = []
        self.glances: list[tuple[float, int, int, int]] = []  # when, order, seat, prompt answered
        self.order = count()
        self.own_turns = 0
        self.log_read = 0

    def play(self) -> Played:
        offline = self.offline
        table_id, dealt = self._gather()
        started = offline.now
        table = self._notice(table_id, dealt)
        while not isinstance(table.wait, Over):
            due_at = offline.next_due()
            assert due_at is not None
            if self.glances and self.glances[0][0] < due_at:
                offline.now, _, seat, epoch = heapq.heappop(self.glances)
                body = self._answer(table, seat, epoch)
                delivered = self._text(seat, body) if body else []
            else:
                delivered = offline.run_until(due_at)
                self.transcript += delivered
            table = self._notice(table_id, delivered)
        hours = table.hours_of(0)
        waking = Hours(hours.zone, hours.quiet).between(started, offline.now)
        self.transcript += offline.run_until(offline.now + DAY / 2)  # sleepers' endings
        turns, outcome = table.dealt.turns_played, table.dealt.outcome
        solved = bool(outcome and outcome.winner is not None)
        return Played(turns, turns - self.own_turns, waking / HOUR, solved, self.transcript)

    def _gather(self) -> tuple[str, list[Delivered]]:
        scenario = self.scenario
        options = ["BAD" * scenario.bad, "QUICK" * scenario.quick, scenario.pace, scenario.case]
        self._text(0, " ".join(["NEW", scenario.names[0], *filter(None, options)]))
        code = self.offline.briefing(self.offline.table_of(phone_of(0)), 0).code
        for seat in range(1, scenario.players):
            self._text(seat, f"JOIN {code} {scenario.names[seat]}")
        return self.offline.table_of(phone_of(0)).id, self._text(0, "DEAL")

    def _text(self, seat: int, body: str) -> list[Delivered]:
        delivered = self.offline.text(phone_of(seat), body)
        self.transcript += [(phone_of(seat), body), *delivered]
        return delivered

    def _notice(self, table_id: str, delivered: list[Delivered]) -> Table:
        """Decide who will pick up their phone because of these texts, and when."""
        table = self.offline.table(table_id)
        for entry in table.log[max(self.log_read - table.log_start, 0) :]:
            if isinstance(entry.secret, PlanPlayed):
                self.own_turns += 1
        self.log_read = table.log_end
        for text in delivered:
            seat = [phone_of(n) for n in range(len(table.seats))].index(text.phone)
            briefing = self.offline.briefing(table, seat)
            prompted = briefing.my_turn and text.purpose in (Purpose.PROMPT, Purpose.DEAL)
            offered = text.purpose in (Purpose.OFFER, Purpose.DEAL) and bool(briefing.menu)
            plans = offered and seat < self.scenario.planners
            if prompted or plans or briefing.asked or seat in briefing.away:
                delay = self.chance.lognormvariate(log(self.scenario.median_delay), DELAY_SIGMA)
                when = table.hours_of(seat).after(self.offline.now, delay)
                heapq.heappush(self.glances, (when, next(self.order), seat, briefing.epoch))
        return table

    def _answer(self, table: Table, seat: int, epoch: int) -> str | None:
        briefing = self.offline.briefing(table, seat)
        view = briefing.game
        if not view.hand:
            return None
        if seat in briefing.away:
            return "HAND"
        if briefing.my_turn:
            # Only the delay drawn for this very prompt answers it.
            if epoch != briefing.epoch:
                return None
            self.own_turns += not briefing.menu_unseen
            return self._pick(briefing)
        if briefing.asked and view.announced and epoch == briefing.epoch:
            if briefing.stage is Stage.VERDICT:
                return "DOUBT"
            if would_block(view, view.announced):
                return "BLOCK"
            if briefing.pass_closes:
                return "PASS"
        if seat < self.scenario.planners and briefing.plan is None and briefing.menu:
            return self._pick(briefing)
        return None

    def _pick(self, briefing: Briefing) -> str:
        """A certain solve is taken. A line that would draw a warning is not."""
        view, menu = briefing.game, briefing.menu
        safe = [n for n, move in enumerate(menu, 1) if not risk(view, move)]
        return str(1 if isinstance(menu[0], Solve) or not safe else self.chance.choice(safe))
