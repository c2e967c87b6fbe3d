"""Runs an `App` under gunicorn, as one threaded process."""

import socket
from collections.abc import Callable
from typing import Any

from gunicorn.app.base import BaseApplication

from smsgame.app import App
from smsgame.errors import OperatorError

THREADS = 8


def serve(make_app: Callable[[], App], host: str, port: int) -> None:
    """Blocks until SIGTERM or Ctrl-C, then finishes open requests and drains the outbox."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise OperatorError(f"Cannot listen on {host} port {port}: {error.strerror}") from None
    _Gunicorn(make_app, listener.detach()).run()


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, make_app: Callable[[], App], listener: int) -> None:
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
        self._app.start()
        return self._app.wsgi

    def _stop(self, _arbiter: object, _worker: object) -> None:
        if self._app:
            self._app.stop()
