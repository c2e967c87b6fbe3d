"""Drains the outbox: one thread claims and records, and a pool waits on the carrier."""

import time
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from threading import Event, Thread

from smsgame.carriers import Carrier, Fate, Outcome, Outgoing
from smsgame.logs import describe, log
from smsgame.service import Service
from smsgame.service.outbound.dispatch import Result
from smsgame.service.outbound.following import key_of
from smsgame.store.outbox import Claimed

CALLS_AT_ONCE = 64  # at 150 ms a call, some 400 texts a second
_POLL_SECONDS = 0.5  # for backoffs, leases, and what another process queued before it died
_GATHER_SECONDS = 0.05  # lets a paced sender take several texts to a commit, not two commits a text
_DRAIN_SECONDS = 5


class Sender:
    def __init__(self, service: Service, carrier: Carrier, segments_per_second: float) -> None:
        self._service, self._carrier, self._rate = service, carrier, segments_per_second
        self._pool = ThreadPoolExecutor(CALLS_AT_ONCE, thread_name_prefix="send")
        self._thread = Thread(target=self._run, name="outbox", daemon=True)
        self._wake = Event()
        self._urgent = Event()  # for a result or a stop, which even a paced sender attends to
        self._finished: SimpleQueue[Result] = SimpleQueue()
        self._unrecorded: list[Result] = []
        self._in_flight = 0
        self._stop_by: float | None = None

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._wake.set()

    def stop(self) -> None:
        """Send what is ready for a few seconds more, and record every call that was made."""
        self._stop_by = time.monotonic() + _DRAIN_SECONDS
        self._interrupt()
        self._thread.join()
        self._pool.shutdown()

    def _interrupt(self) -> None:
        self._urgent.set()
        self._wake.set()

    def _run(self) -> None:
        while True:
            self._wake.clear()
            self._urgent.clear()
            stop_by = self._stop_by  # read before the round, which then sees every last text
            out_of_time = stop_by is not None and time.monotonic() > stop_by
            try:
                pause = self._round(0 if out_of_time else CALLS_AT_ONCE)
            except Exception as error:  # the database is away; the results keep until it is back
                log.error("event=outbox_failed error=%r", describe(error))
                pause = _POLL_SECONDS
                if out_of_time:
                    return
            if stop_by is not None and not self._in_flight and (pause is None or out_of_time):
                return
            if pause is None:
                self._wake.wait(_POLL_SECONDS)
            elif pause:  # until the rate allows more, a new text could not go either
                time.sleep(_GATHER_SECONDS)
                self._urgent.wait(min(pause, _POLL_SECONDS))

    def _round(self, capacity: int) -> float | None:
        while not self._finished.empty():
            self._unrecorded.append(self._finished.get())
        room = max(capacity - self._in_flight + len(self._unrecorded), 0)
        claimed = self._service.exchange(self._unrecorded, room, self._rate)
        self._in_flight += len(claimed.texts) - len(self._unrecorded)
        self._unrecorded = []
        for text in claimed.texts:
            self._pool.submit(self._send, text)
        return claimed.again_in

    def _send(self, text: Claimed) -> None:
        valid = text.expires_at - self._service.runtime.clock()
        key = key_of(text.id, text.created_at)
        try:
            fate = self._carrier.send(Outgoing(text.id, text.phone, text.body, valid, key))
        except Exception as error:  # a result must come back, or its place in the pool is lost
            log.error("event=send_raised error=%r", describe(error))
            fate = Fate(Outcome.TRY_LATER, billed=False)
        self._finished.put((text, fate))
        self._interrupt()
