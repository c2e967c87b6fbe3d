"""What it costs to poll an Android phone whose inbox is full of old texts."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from statistics import median

from bench.speed.data import Data
from bench.speed.figures import Figure
from smsgame.app import App
from smsgame.carriers.android.carrier import AndroidCarrier
from smsgame.sandbox.carrier.android import SandboxPhone
from smsgame.sandbox.offline import MONDAY_9AM
from smsgame.service.polled import Polled
from smsgame.table.pace import DAY, HOUR

_OLD, _RECENT, _POLLS = 50_000, 300, 300
_FRIEND = "+12025550101"


def full_inbox(_: Data) -> Iterator[Figure]:
    """Ten minutes of polls on a virtual clock. The CPU time is the polling thread's alone."""
    now = MONDAY_9AM

    def clock() -> float:
        return now

    with SandboxPhone(clock=clock) as phone:
        for count in range(_OLD):
            phone.inbox.add(_FRIEND, "An old text", now - (_OLD - count) * HOUR)
        settings = phone.settings(database_url="sqlite://")
        app = App(settings, clock)
        with closing(app.store):
            poll = Polled(app.service, AndroidCarrier(settings, clock)).poll
            first = _cost(poll, phone)
            for _count in range(_RECENT):
                now += DAY / _RECENT
                phone.text(_FRIEND, "See you soon")
            poll()
            idle = []
            for _count in range(_POLLS):
                now += 2
                idle.append(_cost(poll, phone))
    milliseconds, rows = zip(*idle, strict=True)
    measure = f"poll of a phone with {_OLD:,} old texts and {_RECENT} of today's, median CPU"
    yield Figure("poll_ms", measure, median(milliseconds), "ms", 20)
    yield Figure("poll_rows", "  texts fetched, mean", sum(rows) / _POLLS, "rows", 50)
    yield Figure("first_poll_rows", "  old texts fetched by the first poll", first[1], "rows", 50)


def _cost(poll: Callable[[], None], phone: SandboxPhone) -> tuple[float, int]:
    phone.api.served.clear()
    started = time.thread_time()
    poll()
    return (time.thread_time() - started) * 1000, phone.api.served["rows"]
