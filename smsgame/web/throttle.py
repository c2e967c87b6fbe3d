"""Keeps pages from crowding out texts: a ration for each link, and a cap on threads for all."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

PERIOD_SECONDS = 10
VISITS_A_PERIOD = 50
AT_ONCE = 6  # of the server's eight threads


class Throttle:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._lock = clock, Lock()
        self._period, self._busy = 0.0, 0
        self._visits: Counter[int] = Counter()

    @contextmanager
    def visit(self, link: str) -> Iterator[bool]:
        """Whether it may be served now."""
        with self._lock:
            if (period := self._clock() // PERIOD_SECONDS) != self._period:
                self._period, self._visits = period, Counter()
            self._visits[hash(link)] += 1  # a stranger's address can be of any length
            admitted = self._visits[hash(link)] <= VISITS_A_PERIOD and self._busy < AT_ONCE
            self._busy += admitted
        try:
            yield admitted
        finally:
            with self._lock:
                self._busy -= admitted
