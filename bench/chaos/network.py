"""Carries players' texts to the servers: late, twice, out of order, or not at all."""

import sched
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event, Lock, Thread
from uuid import uuid4

from bench.chaos.carrier import StandIn

TWIN_ONE_IN = 5  # a copy of the webhook at the same moment
STRAGGLER_ONE_IN = 5  # a copy that turns up after the phone's later texts
_CONNECTIONS = 16


class Network:
    def __init__(self, carrier: StandIn, chance: Random) -> None:
        self.acknowledged: set[str] = set()
        self.copies = self.lost = 0
        self._carrier, self._chance = carrier, chance
        self._held_back: dict[str, tuple[str, str]] = {}
        self._lock, self._closed = Lock(), Event()
        self._agenda = sched.scheduler(time.monotonic)
        self._pool = ThreadPoolExecutor(_CONNECTIONS)
        self._thread = Thread(target=self._run)
        self._thread.start()

    def send(
        self, phone: str, body: str, delay: float = 0, then: Callable[[], None] | None = None
    ) -> None:
        """`then` is called once the text has been acknowledged."""
        sid = uuid4().hex
        with self._lock:
            copies = [(body, sid)] if self._chance.randrange(TWIN_ONE_IN) == 0 else []
            if straggler := self._held_back.pop(phone, None):
                copies.append(straggler)
            if self._chance.randrange(STRAGGLER_ONE_IN) == 0:
                self._held_back[phone] = body, sid
            self.copies += len(copies)
        self._post_later(delay, phone, body, sid, then)
        for copy in copies:
            self._post_later(delay, phone, *copy, None)

    def lose(self, phone: str, body: str, delay: float) -> None:
        """The carrier has the text, but no webhook ever comes."""
        self.lost += 1
        self._agenda.enter(delay, 0, self._carrier.lose, (phone, body, uuid4().hex))

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self._pool.shutdown(cancel_futures=True)

    def _post_later(
        self, delay: float, phone: str, body: str, sid: str, then: Callable[[], None] | None
    ) -> None:
        self._agenda.enter(delay, 0, self._pool.submit, (self._post, phone, body, sid, then))

    def _post(self, phone: str, body: str, sid: str, then: Callable[[], None] | None) -> None:
        if not self._carrier.text(phone, body, sid):
            # The server may have acted before it died, so the same sid must come again.
            self._post_later(self._chance.uniform(0.5, 2), phone, body, sid, then)
            return
        self.acknowledged.add(sid)
        if then:
            then()

    def _run(self) -> None:
        while not self._closed.wait(0.01):
            self._agenda.run(blocking=False)
