"""The interval jobs. Deadlines live in our tables, not a job store, so any server may run them."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime

from apscheduler.schedulers.background import BackgroundScheduler

from smsgame.carrier.messages import Carrier
from smsgame.service import Service
from smsgame.service.house import describe
from smsgame.service.outages import WATCH_SECONDS

log = logging.getLogger("smsgame")


def schedule(service: Service, carrier: Carrier) -> BackgroundScheduler:
    def watch_carrier() -> None:
        service.watch_carrier(carrier.probe)

    # It logs two lines a run, and a warning whenever a long sweep overlaps the next.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
    every = {
        service.sweep: 1,
        watch_carrier: WATCH_SECONDS,
        service.finish_erasing: 60,
        service.purge: 3600,
    }
    for job, seconds in every.items():
        scheduler.add_job(_run, "interval", [job], seconds=seconds, next_run_time=datetime.now(UTC))
    return scheduler


def _run(job: Callable[[], None]) -> None:
    try:
        job()
    except Exception as error:
        log.error("event=job_failed job=%s error=%r", job.__name__, describe(error))
