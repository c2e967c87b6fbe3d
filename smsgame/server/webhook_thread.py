"""With SQLite, one thread answers every webhook, and those that wait together share a commit."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from queue import SimpleQueue
from typing import Any

MOST_TOGETHER = 16  # every other writer waits for them all


class WebhookThread(Executor):
    def __init__(self, one_commit: Callable[[], AbstractContextManager[None]]) -> None:
        self._one_commit = one_commit
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="webhook")
        self._waiting: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()

    def submit(self, call: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()  # so that no one can take it back
        self._waiting.put((partial(call, *args, **kwargs), future))
        self._thread.submit(self._answer_those_waiting)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._thread.shutdown(wait, cancel_futures=cancel_futures)

    def _answer_those_waiting(self) -> None:
        """None has its answer until all are safely on disk."""
        group = [self._waiting.get() for _ in range(min(self._waiting.qsize(), MOST_TOGETHER))]
        try:
            with self._one_commit():
                results = [call() for call, _ in group]
        except Exception as error:
            for _, future in group:
                future.set_exception(error)
        else:
            for (_, future), result in zip(group, results, strict=True):
                future.set_result(result)
