"""Limits on connections, so that a client that stalls costs a socket and nothing more."""

import asyncio
import resource
from typing import ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from smsgame.web import MAX_REQUEST_BYTES

REQUEST_SECONDS = 10  # from a request's first byte to its last
IDLE_SECONDS = 120  # Heroku's router reuses a connection for 90, and must be the one to close it
MOST_CONNECTIONS = 1000


def make_room() -> int:
    """How many to hold. Half of the process's files stay free for the database and Twilio."""
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = max(allowed, min(2 * MOST_CONNECTIONS, ceiling))  # macOS starts at 256
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, ceiling))
    return min(MOST_CONNECTIONS, allowed // 2)


class Connection(HttpToolsProtocol):
    """Adds the limits that uvicorn lacks: on a request's time and headers, and on open sockets."""

    most: ClassVar[int]
    _deadlines: ClassVar[dict["Connection", asyncio.TimerHandle]] = {}  # longest waiting first
    _request_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self._deadlines) >= self.most:  # turning the newcomer away would shut Twilio out
            next(iter(self._deadlines))._drop()
        self._drop_in(IDLE_SECONDS)

    def data_received(self, data: bytes) -> None:
        if self._request_bytes > 2 * MAX_REQUEST_BYTES:
            self._drop()
        else:
            self._request_bytes += len(data)
            super().data_received(data)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._drop_in(REQUEST_SECONDS)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._request_bytes = 0
        self._drop_in(IDLE_SECONDS)  # from now, in case the client never reads its answer

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._cancel_deadline()

    def _drop_in(self, seconds: float) -> None:
        self._cancel_deadline()
        self._deadlines[self] = self.loop.call_later(seconds, self._drop)

    def _drop(self) -> None:
        self._cancel_deadline()
        self.transport.abort()

    def _cancel_deadline(self) -> None:
        if deadline := self._deadlines.pop(self, None):
            deadline.cancel()
