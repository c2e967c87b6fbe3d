"""A real `smsgame serve`, over HTTP."""

import sqlite3
from contextlib import closing
from http.client import HTTPConnection
from queue import SimpleQueue

import pytest
import urllib3

from bench.chaos.meaning import understand
from bench.chaos.witness import Witness
from bench.servers import Server
from smsgame.sandbox.carrier.twilio import SandboxCarrier
from tests.service.rig import ANN, BOB, CY, PUBLIC_URL

SETTINGS = {
    "SMSGAME_SEGMENTS_PER_SECOND": "1000",
    "SMSGAME_TEXTS_PER_MINUTE": "1000",
    "SMSGAME_DAILY_SEGMENTS": "100000",
    "SMSGAME_LIVE__BLOCK": "0.1",
    "SMSGAME_LIVE__SOLVE": "0.1",
}


@pytest.fixture
def carrier():
    with SandboxCarrier(PUBLIC_URL) as carrier:
        yield carrier


@pytest.fixture
def server(carrier):
    with Server(carrier.environment() | SETTINGS) as server:
        carrier.webhooks.targets = [server.url]
        server.start()
        yield server


def rows(server, sql):
    with closing(sqlite3.connect(server.folder / "smsgame.db")) as database:
        return database.execute(sql).fetchall()


def test_a_whole_game_is_played_across_a_restart(server, carrier):
    arrivals, witnesses = SimpleQueue(), {ANN: Witness(), BOB: Witness()}
    carrier.phones.on_arrival = arrivals.put
    carrier.text(ANN, "NEW Ann LIVE BAD PUMPKIN")
    code = understand(carrier.phones.wait_for(ANN).body).join_code
    carrier.text(BOB, f"JOIN {code} Bob")
    carrier.text(ANN, "DEAL")
    moves = 0
    # No one ever passes, so only the scheduler can close a block window.
    while not all(witness.ended for witness in witnesses.values()):
        text = arrivals.get(timeout=30)
        witness = witnesses[text.phone]
        witness.read(text.reference, text.body)
        if witness.must_move:
            assert carrier.text(text.phone, witness.move()).acknowledged
            moves += 1
            if moves == 1:
                assert server.terminate() == 0
                server.start()
    assert [(w.faults, w.duplicates) for w in witnesses.values()] == [([], 0), ([], 0)]
    for secret in ("20255501", "Hand:", carrier.account.token, "Traceback"):
        assert secret not in server.log


def test_sigterm_sends_and_records_what_is_owed(server, carrier):
    carrier.faults.latency, carrier.faults.callbacks = 0.2, False
    for body in ("RULES", "STATS", "NEW Cy"):
        carrier.text(CY, body)
    assert server.terminate() == 0
    assert len(carrier.phones.inbox(CY)) == 3
    assert rows(server, "SELECT id FROM outbox WHERE done_at IS NULL") == []


def test_what_twilio_did_not_sign_is_refused_with_403(server):
    fields = {"MessageSid": "SM1", "From": ANN, "Body": "NEW Ann", "MessageStatus": "failed"}
    for path in ("/sms", "/sms/status?text=1"):
        for headers in ({}, {"X-Twilio-Signature": "forged"}):
            response = urllib3.request("POST", server.url + path, fields=fields, headers=headers)
            assert response.status == 403
    assert rows(server, "SELECT * FROM player") == []


def test_an_oversized_request_is_refused_before_its_body_is_sent(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=10)) as connection:
        form = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": "50000000"}
        connection.request("POST", "/sms", headers=form)
        assert connection.getresponse().status == 413


def test_one_message_names_every_missing_setting():
    with Server({"SMSGAME_PUBLIC_URL": ""}) as server:
        server.launch()
        assert server.wait() != 0
        for name in ("ACCOUNT_SID", "AUTH_TOKEN", "PHONE_NUMBER", "PUBLIC_URL"):
            assert server.log.count(f"{name} is missing") == 1
        assert "Traceback" not in server.log
