"""Friends at one table, one of whom may have a bad habit."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from threading import RLock

from bench.chaos import news
from bench.chaos.carrier import Arrival
from bench.chaos.decoder import CASE, NAMES
from bench.chaos.faults import Fault, Finding
from bench.chaos.floods import LOOK_UPS
from bench.chaos.meaning import Sign
from bench.chaos.network import Network
from bench.chaos.witness import Witness
from smsgame.table.advance import MOST_PAUSES

_AREA_CODES = (203, 205, 206, 207, 208, 209, 210, 212, 213, 214, 215, 216, 217, 218, 219, 224)
PHONES = [f"+1{area}55501{line:02}" for area in _AREA_CODES for line in range(100)]
MOST_GAMES = len(PHONES) // len(NAMES)

_FLOODED_TURNS, _LOOK_UPS_A_TURN = 6, 8


class Habit(Enum):
    """That of a table's last guest."""

    NONE = auto()
    FLOODS = auto()  # sends look-ups along with its moves
    PAUSES = auto()  # on its first turn, until it is refused
    DOZES = auto()  # through its first turn
    LOSES_WEBHOOKS = auto()  # all those of its second move


@dataclass(frozen=True)
class Setup:
    options: str
    seats: int
    habit: Habit


# QUICK tables have no block windows, so the others exercise the sweep. Only SLOW turns run out.
SETUPS = (
    Setup("BAD", 2, Habit.PAUSES),
    Setup("BAD", 3, Habit.NONE),
    Setup("BAD QUICK SLOW", 3, Habit.DOZES),
    Setup("BAD QUICK", 4, Habit.FLOODS),
    Setup("QUICK", 3, Habit.NONE),
    Setup("QUICK", 2, Habit.LOSES_WEBHOOKS),
)


class Game:
    def __init__(self, number: int, network: Network, seed: int, fair_seconds: float) -> None:
        self._setup = setup = SETUPS[number % len(SETUPS)]
        self._network, self._chance = network, Random(f"{seed}/{number}")
        self._lock = RLock()
        self._code: str | None = None
        self._joined = 1
        self.phones = PHONES[number * len(NAMES) :][: setup.seats]
        self.witnesses = {phone: Witness(fair_seconds) for phone in self.phones}
        self.think_seconds = 0.0
        self.pauses = 0

    @property
    def ended(self) -> bool:
        return all(witness.ended for witness in self.witnesses.values())

    @property
    def is_open(self) -> bool:
        return self._code is not None and not self.ended

    def start(self) -> None:
        self._network.send(self.phones[0], f"NEW {NAMES[0]} {self._setup.options} {CASE.upper()}")

    def hear(self, text: Arrival) -> None:
        phone, witness = text.phone, self.witnesses[text.phone]
        with self._lock:
            meaning = witness.read(text.reference, text.body)
            if self._code is None and meaning.join_code:
                self._join(meaning.join_code)
            late = Sign.ARRIVED_LATE in meaning.signs
            if late and witness.hand.cards is None:
                self._network.send(phone, "DEAL")
            elif late and self._habit(phone) is Habit.PAUSES:
                self._network.send(phone, "RESUME")
            if Sign.AWAY in meaning.signs:
                self._network.send(phone, "HAND")
            if witness.must_move:
                self._take_turn(phone)
            elif Sign.MAY_BLOCK in meaning.signs and self._chance.random() < 0.5:
                witness.note_an_order()
                self._network.send(phone, "BLOCK")

    def faults(self) -> list[Finding]:
        """Those seen so far. `verdict` adds what only the end of the run can show."""
        with self._lock:
            witnesses = self.witnesses.values()
            diaries = {name: w.diary for name, w in zip(NAMES, witnesses, strict=False)}
            return [*(fault for w in witnesses for fault in w.faults), *news.untold(diaries)]

    def verdict(self) -> list[Finding]:
        found, witnesses = self.faults(), self.witnesses.items()
        told = self.witnesses[self.phones[-1]].signs
        if self.pauses - told[Sign.ARRIVED_LATE] > MOST_PAUSES and not told[Sign.NO_PAUSES_LEFT]:
            found.append((Fault.ENDLESS_PAUSES, f"{self.phones[-1]} paused {self.pauses} times"))
        if any(witness.ended for _, witness in witnesses):
            return found + [
                (Fault.MISSING_TEXT, f"{phone} was not told the ending")
                for phone, witness in witnesses
                if not witness.ended
            ]
        found += [
            (Fault.LOST_MOVE, f"{phone} never learned how its move came out")
            for phone, witness in witnesses
            if witness.awaited
        ]
        return [*found, (Fault.UNFINISHED, f"The game of {self.phones[0]}")]

    def _habit(self, phone: str) -> Habit:
        return self._setup.habit if phone == self.phones[-1] else Habit.NONE

    def _join(self, code: str) -> None:
        self._code = code
        for phone, name in zip(self.phones[1:], NAMES[1:], strict=False):
            self._network.send(phone, f"JOIN {code} {name}", then=self._deal_when_all_in)

    def _deal_when_all_in(self) -> None:
        with self._lock:
            self._joined += 1
            if self._joined == len(self.phones):
                self._network.send(self.phones[0], "DEAL")

    def _take_turn(self, phone: str) -> None:
        witness, habit, send = self.witnesses[phone], self._habit(phone), self._network.send
        if habit is Habit.DOZES and not witness.turn.time_outs:
            return
        digit, number = witness.move(), witness.moves
        hurried = self._setup.habit is Habit.DOZES  # for this table's clock is short
        delay = 0 if hurried else self._chance.uniform(0, 2 * self.think_seconds)

        def acknowledged() -> None:
            with self._lock:
                if witness.awaited and witness.moves == number:
                    witness.turn.acknowledged(time.monotonic())

        if habit is Habit.PAUSES and number == 1:
            witness.note_an_order()
            self._pause(phone, then=lambda: send(phone, digit, delay, then=acknowledged))
        elif habit is Habit.LOSES_WEBHOOKS and number == 2:
            self._network.lose(phone, digit, delay + 1)  # a carrier's stamps are whole seconds
        else:
            send(phone, digit, delay, then=acknowledged)
        if habit is Habit.FLOODS and number <= _FLOODED_TURNS:
            for body in self._chance.choices(LOOK_UPS, k=_LOOK_UPS_A_TURN):
                send(phone, body, delay)
        if self._chance.randrange(3) == 0:  # a rival contends for the table at the same moment
            send(self._chance.choice([p for p in self.phones if p != phone]), "TABLE", delay)

    def _pause(self, phone: str, then: Callable[[], None]) -> None:
        """And resume, once more than is allowed."""
        if self.pauses > MOST_PAUSES:
            then()
            return

        def resume() -> None:
            self.pauses += 1
            self._network.send(phone, "RESUME", then=lambda: self._pause(phone, then))

        self._network.send(phone, "PAUSE", then=resume)
