import queue
import threading
from dataclasses import dataclass

import pytest
from flask import Flask, request
from werkzeug.serving import make_server

from smsgame.carriers import Outgoing
from smsgame.carriers.twilio.carrier import TwilioCarrier
from smsgame.sandbox.carrier.twilio import SandboxCarrier

PUBLIC_URL = "https://game.example.com"


@dataclass
class Hook:
    path: str
    fields: dict
    signature: str


class Listener:
    """A server that notes each webhook and answers with the statuses that it was given."""

    def __init__(self):
        self.hooks = queue.Queue()
        self.statuses = []
        self.stalls = 0  # how many webhooks to leave unanswered
        self._closing = threading.Event()
        app = Flask(__name__)
        app.post("/<path:_>")(self._note)
        self._server = make_server("127.0.0.1", 0, app, threaded=True)
        self.url = f"http://127.0.0.1:{self._server.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def _note(self, _):
        path = request.full_path.removesuffix("?")
        self.hooks.put(Hook(path, request.form.to_dict(), request.headers["X-Twilio-Signature"]))
        if self.stalls:
            self.stalls -= 1
            self._closing.wait()
        return "", self.statuses.pop(0) if self.statuses else 200

    def take(self, count):
        return [self.hooks.get(timeout=30) for _ in range(count)]

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()


@pytest.fixture
def server():
    listener = Listener()
    yield listener
    listener.close()


@pytest.fixture
def second_server():
    listener = Listener()
    yield listener
    listener.close()


@pytest.fixture
def messaging_service():
    """Parametrize a test by this name to override it."""
    return False


@pytest.fixture
def sandbox(server, messaging_service):
    with SandboxCarrier(
        PUBLIC_URL, targets=[server.url], messaging_service=messaging_service
    ) as sandbox:
        yield sandbox


@pytest.fixture
def carrier(sandbox):
    return TwilioCarrier(sandbox.settings())


@pytest.fixture
def send(carrier):
    def send(to, body="Your turn", valid_seconds=60):
        return carrier.send(Outgoing(7, to, body, valid_seconds))

    return send
