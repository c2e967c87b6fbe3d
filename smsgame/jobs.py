"""The interval jobs. Deadlines live in our tables, not a job store, so any server may run them."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from threading import Event, Thread

from apscheduler.schedulers.background import BackgroundScheduler

from smsgame.carriers import Carrier, PolledCarrier
from smsgame.logs import describe, log
from smsgame.service import Service
from smsgame.service.outbound.following import FOLLOW_SECONDS
from smsgame.service.outbound.outages import WATCH_SECONDS
from smsgame.service.polled import Polled
from smsgame.table.pace import MINUTE


class Jobs:
    def __init__(self, service: Service, carrier: Carrier) -> None:
        # It logs two lines a run, and a warning whenever a long sweep overlaps the next.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        self._scheduler = BackgroundScheduler(
            timezone=UTC, job_defaults={"misfire_grace_time": None}
        )
        self._stopping = Event()
        self._polled: Polled | None = None
        if isinstance(carrier, PolledCarrier):
            self._polled = polled = Polled(service, carrier)
            self.add("sweep", polled.sweep, 1)
            self.add("watch_carrier", polled.watch, WATCH_SECONDS)
            self.add("poll", polled.poll, service.runtime.coverage.carrier.poll_seconds)
            self.add("follow", polled.follow, FOLLOW_SECONDS)
        else:
            self.add("sweep", partial(service.sweep, carrier), 1)
            self.add("watch_carrier", partial(service.watch_carrier, carrier), WATCH_SECONDS)
            self.add("read_back", partial(service.read_back, carrier), 1)
        self.add("finish_erasing", service.finish_erasing, MINUTE)
        self.add("purge", service.purge, 20 * MINUTE)

    def add(self, name: str, job: Callable[[], None], seconds: float) -> None:
        now = datetime.now(UTC)
        self._scheduler.add_job(_run, "interval", [name, job], seconds=seconds, next_run_time=now)

    def start(self) -> None:
        if self._polled:  # before we answer or send: a first poll decides which texts are old
            _run("poll", self._polled.poll)
        self._scheduler.start()
        Thread(target=self._watch_the_clock, name="clock", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        self._scheduler.shutdown()

    def catch_up(self, now: datetime) -> None:
        """APScheduler keeps wall-clock times, and would wait for a clock that has gone back."""
        for job in self._scheduler.get_jobs():
            if job.next_run_time - now > 2 * job.trigger.interval:
                job.modify(next_run_time=now)

    def _watch_the_clock(self) -> None:
        while not self._stopping.wait(1):
            self.catch_up(datetime.now(UTC))


def _run(name: str, job: Callable[[], None]) -> None:
    try:
        job()
    except Exception as error:
        log.error("event=job_failed job=%s error=%r", name, describe(error))
