"""A real `smsgame serve`, and clients that stall, send too much, or are open when it stops."""

import select
import signal
import socket
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from bench.servers import Server
from bench.speed.rig import wait_until
from smsgame.carriers.twilio.signature import Signatures
from smsgame.sandbox.carrier.twilio import SandboxCarrier
from smsgame.server.connections import IDLE_SECONDS
from tests.service.rig import ANN, PUBLIC_URL

FORM = b"POST /sms HTTP/1.1\r\nHost: game\r\nContent-Type: application/x-www-form-urlencoded\r\n"
HALF_A_HEADER, HALF_A_BODY = FORM + b"X-Slow: a", FORM + b"Content-Length: 9000\r\n\r\nBody=a"
PATIENT = "server.connections.REQUEST_SECONDS = 600"  # so that no time-out lets a test pass


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def carrier(stack):
    return stack.enter_context(SandboxCarrier(PUBLIC_URL))


@pytest.fixture
def start(stack, carrier):
    """Starts a server, which first runs `setup`."""

    def start(setup="pass"):
        script = f"import resource; from smsgame import cli, server; {setup}; cli.main()"
        command = (sys.executable, "-c", script, "serve")
        server = stack.enter_context(Server(carrier.environment(), command=command))
        carrier.webhooks.targets = [server.url]
        server.start()
        return server

    return start


@pytest.fixture
def connect(stack):
    def connect(server, sending):
        client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
        client.sendall(sending)
        return client

    return connect


def is_dropped(client):
    with suppress(ConnectionError):
        return bool(select.select([client], [], [], 0)[0]) and not client.recv(1)
    return True


def trickle(clients, byte=b"a"):
    for client in clients:
        with suppress(ConnectionError):
            client.sendall(byte)


@pytest.mark.parametrize("half", [HALF_A_HEADER, HALF_A_BODY], ids=["header", "body"])
def test_200_stalled_connections_keep_no_webhook_waiting(start, connect, carrier, half):
    server = start(PATIENT)
    stalled = [connect(server, half) for _ in range(200)]
    for body in ("RULES", "NEW Ann"):
        assert carrier.text(ANN, body).acknowledged
        trickle(stalled)
    assert not any(map(is_dropped, stalled))


def test_a_request_that_trickles_is_dropped_while_an_idle_connection_stays(start, connect, stack):
    server = start("server.connections.REQUEST_SECONDS = 1")
    idle = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=30)))
    idle.request("GET", "/rules")
    idle.getresponse().read()
    stalled = [connect(server, half) for half in (HALF_A_HEADER, HALF_A_BODY)]
    wait_until(lambda: trickle(stalled) or all(map(is_dropped, stalled)), 30)
    idle.request("GET", "/rules")
    assert idle.getresponse().status == 200
    assert "event=bad_signature" not in server.log  # half a body never reached the game
    assert "Traceback" not in server.log
    assert IDLE_SECONDS > 90  # Heroku's router


def test_a_connection_that_never_asks_for_anything_is_dropped(start, connect):
    server = start("server.connections.IDLE_SECONDS = 1")
    silent, blank_lines = connect(server, b""), connect(server, b"\r\n")
    wait_until(lambda: trickle([blank_lines], b"\r\n") or is_dropped(blank_lines), 30)
    wait_until(lambda: is_dropped(silent), 30)


def test_with_more_connections_than_files_the_oldest_make_way(start, connect, carrier):
    server = start(f"{PATIENT}; resource.setrlimit(resource.RLIMIT_NOFILE, (64, 128))")
    stalled = [connect(server, half) for half in (HALF_A_HEADER, HALF_A_BODY, b"") * 70]
    assert carrier.text(ANN, "NEW Ann").acknowledged
    assert "JOIN" in carrier.phones.wait_for(ANN).body
    assert is_dropped(stalled[0])
    assert not any(map(is_dropped, stalled[-45:]))  # more than its first limit had room for


def test_endless_headers_and_an_oversized_chunked_body_are_cut_off(start, connect):
    server = start(PATIENT)
    headers = connect(server, HALF_A_HEADER)
    wait_until(lambda: trickle([headers], b"a" * 50_000) or is_dropped(headers), 30)
    chunked = connect(server, FORM + b"Transfer-Encoding: chunked\r\n\r\n20000\r\n" + b"a" * 65_537)
    assert chunked.recv(100).startswith(b"HTTP/1.1 413")


def test_one_connection_may_carry_any_amount_in_requests_of_a_fair_size(start):
    with closing(HTTPConnection("127.0.0.1", start().port, timeout=30)) as connection:
        for _ in range(5):
            connection.request("POST", "/sms", b"a" * 60_000)
            response = connection.getresponse()
            response.read()
            assert (response.status, response.will_close) == (403, False)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
def test_a_stop_finishes_an_open_request_and_sends_its_reply(start, connect, carrier, stop):
    server = start()
    fields = {"MessageSid": "SM1", "From": ANN, "Body": "NEW Ann"}
    body, signature = urlencode(fields), Signatures(carrier.account.token, PUBLIC_URL).sign
    headers = f"Content-Length: {len(body)}\r\nX-Twilio-Signature: {signature('/sms', fields)}\r\n"
    client = connect(server, FORM + headers.encode() + b"Expect: 100-continue\r\n\r\n")
    assert b"100 Continue" in client.recv(100)
    stalled = connect(server, HALF_A_HEADER)
    server.signal(stop)
    wait_until(lambda: is_dropped(stalled), 30)
    client.sendall(body.encode())
    assert client.recv(100).startswith(b"HTTP/1.1 200")
    assert server.wait() == 0
    assert len(carrier.phones.inbox(ANN)) == 1
    assert "Traceback" not in server.log


def test_the_log_holds_no_path_even_of_a_broken_request(start, connect):
    server = start()
    for line in (b"GET /+12025550101 HTTP/1.1", b"GET /+12025550101 x y", b"GET /%ff%00 HTTP/1.0"):
        assert connect(server, line + b"\r\n\r\n").recv(100).startswith(b"HTTP/1.1 40")
    assert server.terminate() == 0
    assert "2025550101" not in server.log
    assert "Traceback" not in server.log


def test_a_busy_port_gets_one_clear_message(carrier):
    with Server(carrier.environment()) as server, socket.create_server(("127.0.0.1", server.port)):
        server.launch()
        assert server.wait() == 1
        assert server.log.count(f"Cannot listen on 127.0.0.1 port {server.port}") == 1
        assert "Traceback" not in server.log


def test_a_killed_server_frees_its_port_at_once(start):
    server = start()
    server.signal(signal.SIGKILL)
    server.wait()
    socket.create_server(("127.0.0.1", server.port)).close()


def test_alembic_stays_out_of_the_servers_memory(start):
    report = "atexit.register(lambda: print('alembic loaded:', 'alembic' in sys.modules))"
    server = start(f"import atexit, sys; {report}")
    assert server.terminate() == 0
    assert "alembic loaded: False" in server.log


def test_a_webhook_whose_shared_commit_fails_is_answered_503_and_stores_nothing(start, carrier):
    server = start(
        "from smsgame.store import StoreError, group_commit as g; from unittest.mock import Mock; "
        "fail = Mock(side_effect=StoreError('The disk is full.')); "
        "g.GroupCommit.check = lambda group: group._transaction and fail(); "  # once it has written
        "from smsgame.service import Service; Service.read_back = Mock()"  # would recover the text
    )
    assert carrier.text(ANN, "NEW Ann").status == 503
    assert "The disk is full." in server.log
    assert server.terminate() == 0  # which sends whatever is owed
    assert carrier.phones.inbox(ANN) == []
