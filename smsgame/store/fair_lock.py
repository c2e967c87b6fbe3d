"""A lock that serves threads in the order that they asked.

`threading.Lock` lets a newcomer overtake those who wait, which lengthens the slowest answers.
"""

from collections import deque
from threading import Lock


class FairLock:
    def __init__(self) -> None:
        self._guard = Lock()
        self._line: deque[Lock] = deque()  # a gate for each thread; only the first has been opened

    def __enter__(self) -> None:
        gate = Lock()
        with self._guard:
            if self._line:
                gate.acquire()
            self._line.append(gate)
        gate.acquire()

    def __exit__(self, *_: object) -> None:
        with self._guard:
            self._line.popleft()
            if self._line:
                self._line[0].release()
