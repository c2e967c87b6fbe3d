"""ASGI to WSGI. The stock adapters take a thread first, or read a body of any size."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Container
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import Any, TypeVar
from wsgiref.types import WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wsgi import ClosingIterator

from smsgame.carriers.kit import Act
from smsgame.server.writer import Writer
from smsgame.web import MAX_REQUEST_BYTES
from smsgame.web.errors import response_to
from smsgame.web.webhooks import HAND_OVER

T = TypeVar("T")
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


Answer = tuple[Message, bytes]  # its start, and its body


@dataclass(frozen=True)
class Bridge:
    wsgi: Flask
    webhook_paths: Container[str]
    threads: Executor
    writer: Writer | None  # which acts on webhooks in place of `threads`

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        """The event loop reads the request whole before a thread takes it."""
        environ = _environ(scope)
        body, more = bytearray(), True
        too_large = int(environ.get("CONTENT_LENGTH", 0)) > MAX_REQUEST_BYTES
        while more and not too_large:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message["body"]
            more, too_large = message["more_body"], len(body) > MAX_REQUEST_BYTES
        environ["wsgi.input"] = BytesIO(body)

        if too_large:
            start, content = self._refuse(RequestEntityTooLarge(), environ)
            start["headers"].append((b"connection", b"close"))
        elif scope["path"] in self.webhook_paths:
            start, content = await self._webhook(environ)
        else:
            start, content = await self._in_a_thread(partial(_call, self.wsgi, environ))
        await send(start)
        await send({"type": "http.response.body", "body": content})

    async def _webhook(self, environ: WSGIEnvironment) -> Answer:
        """Only its act needs a thread, and most have none: they say that a text was delivered."""
        acts: list[Act] = []
        answer = _call(self.wsgi, environ | {HAND_OVER: acts.append})
        try:
            for act in acts:
                await (self.writer.run(act) if self.writer else self._in_a_thread(act))
        except Exception as error:
            return self._refuse(error, environ)
        return answer

    def _in_a_thread(self, work: Callable[[], T]) -> Awaitable[T]:
        return asyncio.wrap_future(self.threads.submit(work))

    def _refuse(self, error: Exception, environ: WSGIEnvironment) -> Answer:
        return _call(response_to(error, self.wsgi, environ), environ)


def _environ(scope: Message) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.input_terminated": True,
    }
    for name, value in scope["headers"]:
        prefix = "" if name in (b"content-length", b"content-type") else "HTTP_"
        environ[prefix + name.decode("latin-1").upper().replace("-", "_")] = value.decode("latin-1")
    return environ


def _call(wsgi: WSGIApplication, environ: WSGIEnvironment) -> Answer:
    start: Message = {"type": "http.response.start"}
    content = BytesIO()

    def start_response(status: str, headers: list[tuple[str, str]], _error: object = None) -> Any:
        start["status"] = int(status[:3])
        start["headers"] = [(name.encode(), value.encode("latin-1")) for name, value in headers]
        return content.write

    with closing(ClosingIterator(wsgi(environ, start_response))) as chunks:
        content.writelines(chunks)
    return start, content.getvalue()
