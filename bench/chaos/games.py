"""Friends at one table, who always play the first line of their menu."""

from functools import partial
from random import Random
from threading import Lock

from bench.chaos import reading
from bench.chaos.network import Network
from bench.chaos.witness import Fault, Witness
from smsgame.sandbox.carrier.phones import Text

_AREA_CODES = (203, 205, 206, 207, 208, 209, 210, 212, 213, 214, 215, 216, 217, 218, 219, 224)
PHONES = [f"+1{area}55501{line:02}" for area in _AREA_CODES for line in range(100)]
MOST_GAMES = len(PHONES) // len(reading.NAMES)

# Options and seats. QUICK tables have no block windows, so the others exercise the sweep.
_TABLES = (("BAD", 2), ("BAD", 3), ("QUICK", 2), ("BAD QUICK", 4), ("QUICK", 3))


class Game:
    def __init__(self, number: int, network: Network, seed: int) -> None:
        self._options, size = _TABLES[number % len(_TABLES)]
        self._network, self._chance = network, Random(f"{seed}/{number}")
        self._lock = Lock()
        self._code: str | None = None
        self._unacknowledged: set[str] = set()  # phones whose move is still on its way
        self._joined = 1
        self.phones = PHONES[number * len(reading.NAMES) :][:size]
        self.witnesses = {phone: Witness() for phone in self.phones}
        self.think_seconds = 0.0

    @property
    def ended(self) -> bool:
        return all(witness.ended for witness in self.witnesses.values())

    @property
    def is_open(self) -> bool:
        return self._code is not None and not self.ended

    def start(self) -> None:
        self._network.send(self.phones[0], f"NEW {reading.NAMES[0]} {self._options}")

    def hear(self, text: Text) -> None:
        witness = self.witnesses[text.phone]
        with self._lock:
            if not witness.is_new(text.reference):
                return
            if self._code is None and (code := reading.join_code(text.body)):
                self._code = code
                for phone, name in zip(self.phones[1:], reading.NAMES[1:], strict=False):
                    self._network.send(phone, f"JOIN {code} {name}", then=self._deal_when_all_in)
            if witness.read(text.body):
                self._move(text.phone)
            elif reading.offers_block(text.body) and self._chance.random() < 0.5:
                self._network.send(text.phone, "BLOCK")

    def faults(self) -> list[tuple[Fault, str]]:
        """Those seen so far. `verdict` adds what only the end of the run can show."""
        with self._lock:
            return [fault for witness in self.witnesses.values() for fault in witness.faults]

    def verdict(self) -> list[tuple[Fault, str]]:
        found, witnesses = self.faults(), self.witnesses.items()
        if any(witness.ended for _, witness in witnesses):
            return found + [
                (Fault.MISSING_TEXT, f"{phone} was not told the ending")
                for phone, witness in witnesses
                if not witness.ended
            ]
        found += [
            (Fault.LOST_MOVE, f"{phone} never learned how its {witness.awaited} came out")
            for phone, witness in witnesses
            if witness.awaited and phone not in self._unacknowledged
        ]
        return [*found, (Fault.UNFINISHED, f"The game of {self.phones[0]}")]

    def _deal_when_all_in(self) -> None:
        with self._lock:
            self._joined += 1
            if self._joined == len(self.phones):
                self._network.send(self.phones[0], "DEAL")

    def _move(self, phone: str) -> None:
        delay = self._chance.uniform(0, 2 * self.think_seconds)
        self._unacknowledged.add(phone)
        self._network.send(phone, "1", delay, then=partial(self._unacknowledged.discard, phone))
        if self._chance.randrange(3) == 0:  # a rival contends for the table at the same moment
            rival = self._chance.choice([other for other in self.phones if other != phone])
            self._network.send(rival, "TABLE", delay)
