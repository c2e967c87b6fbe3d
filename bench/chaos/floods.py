"""Strangers who text as fast as they can. Each look-up is answered, until they are told why not."""

from itertools import cycle
from threading import Lock

from bench.chaos.carrier import Arrival
from bench.chaos.faults import Fault, Finding
from bench.chaos.meaning import Sign, understand
from bench.chaos.network import Network

LOOK_UPS = ("TABLE", "STATS", "RULES")  # none that tells old news again
_SECONDS_APART = 0.2
_ROUND = ("RULES", "SOLO Sam", "HAND", "1", "TABLE", "STATS", "1", "RULES")


class Stranger:
    def __init__(self, phone: str, network: Network) -> None:
        self.phone, self._network = phone, network
        self.sent = self._look_ups = 0
        self.flooding = True
        self._bodies, self._lock = cycle(_ROUND), Lock()
        self.answers: set[str] = set()
        self._turned_away = False

    def start(self) -> None:
        if self.flooding:
            body = next(self._bodies)
            self.sent += 1
            self._look_ups += body in LOOK_UPS
            self._network.send(self.phone, body, _SECONDS_APART, then=self.start)

    def hear(self, text: Arrival) -> None:
        with self._lock:
            self.answers.add(text.reference)
            self._turned_away |= Sign.TURNED_AWAY in understand(text.body).signs

    def verdict(self) -> list[Finding]:
        if self._turned_away or len(self.answers) >= self._look_ups:
            return []
        return [(Fault.SILENCE, f"{len(self.answers)} answers to {self._look_ups} look-ups")]
