"""ASGI to WSGI. The stock adapters take a thread first, or read a body of any size."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextlib import closing
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wsgi import ClosingIterator

from smsgame.store import StoreError
from smsgame.web import MAX_REQUEST_BYTES
from smsgame.web.errors import logged

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


async def answer(
    wsgi: WSGIApplication,
    threads_for: Callable[[str], Executor],
    scope: Message,
    receive: Receive,
    send: Send,
) -> None:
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
    if too_large:
        start, content = _call(RequestEntityTooLarge(), environ)
        start["headers"].append((b"connection", b"close"))
    else:
        environ["wsgi.input"] = BytesIO(body)
        threads = threads_for(scope["path"])
        try:
            start, content = await asyncio.wrap_future(threads.submit(_call, wsgi, environ))
        except StoreError as error:  # from a commit that it shared
            start, content = _call(logged(error), environ)
    await send(start)
    await send({"type": "http.response.body", "body": content})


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


def _call(wsgi: WSGIApplication, environ: WSGIEnvironment) -> tuple[Message, bytes]:
    start: Message = {"type": "http.response.start"}
    content = BytesIO()

    def start_response(status: str, headers: list[tuple[str, str]], _error: object = None) -> Any:
        start["status"] = int(status[:3])
        start["headers"] = [(name.encode(), value.encode("latin-1")) for name, value in headers]
        return content.write

    with closing(ClosingIterator(wsgi(environ, start_response))) as chunks:
        content.writelines(chunks)
    return start, content.getvalue()
