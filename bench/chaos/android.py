"""The sandbox's Android phone, doing what the run asks of a carrier."""

import time
from collections.abc import Callable

from bench.chaos.carrier import Arrival, Blackout
from smsgame.sandbox.carrier.android import SandboxPhone


class Android:
    def __init__(self, seed: int) -> None:
        self._sandbox = SandboxPhone(seed=seed)
        self._sandbox.device.limit = None  # no real phone would carry this many games
        self._first_with: dict[tuple[str, str, int], str] = {}
        self._taken: set[str] = set()

    def environment(self) -> dict[str, str]:
        return self._sandbox.environment()

    def connect(self, server_urls: list[str], on_arrival: Callable[[Arrival], None]) -> None:
        self._sandbox.phones.on_arrival = lambda t: on_arrival(
            Arrival(t.phone, t.reference, t.body)
        )
        faults = self._sandbox.faults
        faults.stall_one_in, faults.stall_seconds, faults.national_one_in = 200, 0.1, 3
        self.black_out(None)

    def text(self, phone: str, body: str, key: str) -> bool:
        """The app keeps one of two like texts in a second. No person sends those, so ours wait."""
        now = time.time()
        if key not in self._taken:
            if self._first_with.setdefault((phone, body, int(now)), key) != key:
                return False
            self._taken.add(key)
            self._sandbox.text(phone, body, sid=key, late_by=time.time() - now)
        return True

    def lose(self, phone: str, body: str, key: str) -> None:
        self._sandbox.inbox.add(phone, body, time.time(), noticed=False)

    def black_out(self, how: Blackout | None) -> None:
        faults = self._sandbox.faults
        faults.down, faults.hang = how is Blackout.HANGS_UP, how is Blackout.HANGS
        faults.fail_one_in = 1 if how is Blackout.REFUSES else 10
        faults.no_signal = how is Blackout.BOUNCES

    def close(self) -> None:
        self._sandbox.close()
