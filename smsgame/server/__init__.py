"""Runs an `App` under uvicorn, as one process."""

import gc
import multiprocessing
import signal
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

import uvicorn

from smsgame.app import App
from smsgame.errors import OperatorError
from smsgame.server import connections
from smsgame.server.bridge import Bridge
from smsgame.server.writer import Writer

THREADS = 8
_FINISH_SECONDS = 15  # with the outbox's drain, inside the 30 that a platform allows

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


def serve(make_app: Callable[[], App], host: str, port: int) -> None:
    """Blocks until SIGTERM or Ctrl-C, then finishes open requests and drains the outbox."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise OperatorError(f"Cannot listen on {host} port {port}: {error.strerror}") from None
    connections.Connection.most = connections.make_room()
    app, threads = make_app(), ThreadPoolExecutor(THREADS, thread_name_prefix="request")
    writer = Writer(app.store.one_commit) if app.store.path else None
    config = uvicorn.Config(
        Bridge(app.wsgi, app.webhook_paths, threads, writer),
        interface="asgi3",
        loop="uvloop",
        http=connections.Connection,
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=connections.IDLE_SECONDS,
        timeout_graceful_shutdown=_FINISH_SECONDS,
    )
    server = uvicorn.Server(config)
    for stop in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises it again, before we have drained
        signal.signal(stop, server.handle_exit)
    gc.freeze()  # or each full collection stalls every request while it walks our imports
    app.start()
    try:
        server.run([listener])
    finally:
        threads.shutdown(cancel_futures=True)
        app.stop()
