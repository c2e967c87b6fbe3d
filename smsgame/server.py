"""Runs an `App` under gunicorn, as one threaded process.

Its parent only restarts it, and so imports none of the game: there it would hold another 65 MB.
"""

import gc
import multiprocessing
import socket
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from gunicorn.app.base import BaseApplication

from smsgame.errors import OperatorError

if TYPE_CHECKING:
    from smsgame.app import App

THREADS = 8

T = TypeVar("T")


def run_apart(work: Callable[[], T]) -> T:
    """Run it in a passing process, which takes its imports with it. Its error is raised here."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(partial(_with_plain_errors, work))


def _with_plain_errors(work: Callable[[], T]) -> T:
    try:
        return work()
    except OperatorError as error:  # a subclass with its own arguments could not be unpickled
        raise OperatorError(str(error)) from None


def serve(make_app: Callable[[], "App"], host: str, port: int) -> None:
    """Blocks until SIGTERM or Ctrl-C, then finishes open requests and drains the outbox."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise OperatorError(f"Cannot listen on {host} port {port}: {error.strerror}") from None
    _Gunicorn(make_app, listener.detach()).run()


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, make_app: Callable[[], "App"], listener: int) -> None:
        self._make_app, self._listener = make_app, listener
        self._app: App | None = None
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._listener}",
            "workers": 1,
            "worker_class": "gthread",
            "threads": THREADS,
            "graceful_timeout": 25,
            "loglevel": "warning",
            "control_socket_disable": True,
            "worker_exit": self._stop,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        self._app = self._make_app()
        gc.freeze()  # or each full collection stalls every request while it walks our imports
        self._app.start()
        return self._app.wsgi

    def _stop(self, _arbiter: object, _worker: object) -> None:
        if self._app:
            self._app.stop()
