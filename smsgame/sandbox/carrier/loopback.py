"""A small JSON server. Flask's own cannot keep a connection alive, nor hang up on purpose."""

import json
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any
from urllib.parse import parse_qsl


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    query: dict[str, str]
    form: dict[str, str]
    authorization: str | None
    json: Any = None


@dataclass(frozen=True)
class Answer:
    status: int
    body: dict[str, Any] | list[Any]
    afterwards: Callable[[], None] = lambda: None
    headers: dict[str, str] = field(default_factory=dict)


class LoopbackServer(ThreadingHTTPServer):
    request_queue_size = 512  # a whole pool of senders may connect at once

    def __init__(self, answer: Callable[[Call], Answer | None]) -> None:
        """Serve on a spare port. An answer of None hangs up."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # skips a host name look-up that can take seconds

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # callers get killed on purpose
            super().handle_error(request, client_address)

    def close(self) -> None:
        self.answer = lambda _: None  # for connections that are still open
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: LoopbackServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        length = int(self.headers.get("Content-Length", 0))
        sent = self.rfile.read(length)
        path, _, query = self.path.partition("?")
        form, authorization = _fields(sent.decode()), self.headers["Authorization"]
        answer = None
        if len(sent) == length:
            is_json = sent and self.headers.get_content_type() == "application/json"
            value = json.loads(sent) if is_json else None
            call = Call(self.command, path, _fields(query), form, authorization, value)
            answer = self.server.answer(call)
        if answer is None:
            self.close_connection = True
            return
        try:
            self._write(answer)
        finally:
            answer.afterwards()

    do_GET = do_PATCH = do_POST  # noqa: N815

    def _write(self, answer: Answer) -> None:
        body = json.dumps(answer.body).encode()
        self.send_response_only(answer.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        for name, value in answer.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def _fields(encoded: str) -> dict[str, str]:
    return dict(parse_qsl(encoded, keep_blank_values=True))
