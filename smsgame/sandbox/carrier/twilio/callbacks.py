"""Status callbacks: lost, repeated, reordered and early on request."""

import logging
import queue
import threading
from collections.abc import Callable
from functools import partial

from smsgame.sandbox.carrier.twilio.faults import Faults
from smsgame.sandbox.carrier.twilio.webhooks import Webhooks

WORKERS = 8
FIRST_CARRIER_CODE = 30_003  # the codes below it fail a text before it leaves Twilio

log = logging.getLogger(__name__)


class Callbacks:
    def __init__(self, webhooks: Webhooks, faults: Faults) -> None:
        self._webhooks = webhooks
        self._faults = faults
        self._closed = False
        self._waiting: queue.Queue[Callable[[], None] | None] = queue.Queue()
        # Daemons, unlike an executor's threads: nobody should wait at exit for a dead server.
        for _ in range(WORKERS):
            threading.Thread(target=self._work, daemon=True).start()

    def prepare(self, url: str, about: dict[str, str], failure: int | None) -> Callable[[], None]:
        """Return what to call once the sender has its answer. Early callbacks go out at once."""
        if not (url and self._faults.callbacks):
            return lambda: None
        reports = [about | report for report in self._garbled(_life_of_a_text(failure))]
        post = partial(self._post, url, reports)
        if self._faults.strikes(self._faults.early_callbacks_one_in):
            post()
            return lambda: None
        return partial(self._waiting.put, post)

    def close(self) -> None:
        self._closed = True
        for _ in range(WORKERS):
            self._waiting.put(None)

    def _garbled(self, reports: list[dict[str, str]]) -> list[dict[str, str]]:
        faults = self._faults
        kept = [each for each in reports if not faults.strikes(faults.lose_callback_one_in)]
        kept += [each for each in kept if faults.strikes(faults.repeat_callback_one_in)]
        return kept[::-1] if faults.strikes(faults.reorder_callbacks_one_in) else kept

    def _post(self, url: str, reports: list[dict[str, str]]) -> None:
        for report in reports:
            if not self._closed:
                self._webhooks.post(url, report)

    def _work(self) -> None:
        while post := self._waiting.get():
            try:
                post()
            except ValueError as error:
                log.error("A status callback was not sent: %s", error)


def _life_of_a_text(failure: int | None) -> list[dict[str, str]]:
    sent = {"MessageStatus": "sent"}
    if failure is None:
        return [sent, {"MessageStatus": "delivered"}]
    if failure < FIRST_CARRIER_CODE:
        return [{"MessageStatus": "queued"}, {"MessageStatus": "failed", "ErrorCode": str(failure)}]
    return [sent, {"MessageStatus": "undelivered", "ErrorCode": str(failure)}]
