"""The sender's threads and the real SDK, against the sandbox carrier."""

import threading
import time

import pytest
from werkzeug.serving import make_server

from smsgame.app import App
from smsgame.carriers.twilio.carrier import TwilioCarrier
from smsgame.carriers.twilio.failures import TIMED_OUT, fate_of
from smsgame.sandbox.carrier.twilio import SandboxCarrier
from smsgame.store import reports
from tests.service.rig import ANN, BOB, PUBLIC_URL


@pytest.fixture(params=[False, True], ids=["one number", "messaging service"])
def carrier(request):
    with SandboxCarrier(PUBLIC_URL, messaging_service=request.param) as carrier:
        yield carrier


@pytest.fixture
def app(carrier, tmp_path):
    app = App(
        carrier.settings(
            database_url=f"sqlite:///{tmp_path}/smsgame.db", smsgame_segments_per_second=100
        )
    )
    web = make_server("127.0.0.1", 0, app.wsgi, threaded=True)
    threading.Thread(target=web.serve_forever, args=(0.01,), daemon=True).start()
    carrier.webhooks.targets = [f"http://127.0.0.1:{web.port}"]
    app.start()
    yield app
    app.stop()
    web.shutdown()
    web.server_close()


def eventually(condition):
    give_up_at = time.monotonic() + 30
    while not condition() and time.monotonic() < give_up_at:
        time.sleep(0.01)
    return condition()


def texts_waiting(app):
    with app.store.session() as session:
        return reports.texts_waiting(session)


def player(app, phone):
    player_id = app.store.player_id(phone)
    with app.store.read() as transaction:
        return transaction.players.get(player_id)


def test_an_opt_out_that_only_twilio_heard_is_learned_on_sending(app, carrier):
    carrier.phones.opted_out.add(ANN)
    carrier.text(ANN, "RULES")
    assert eventually(lambda: player(app, ANN).opted_out)
    carrier.text(ANN, "START")
    assert carrier.phones.wait_for(ANN, "Good Cop")


def test_early_and_repeated_callbacks_count_as_one_bounce(app, carrier):
    carrier.faults.bounce[ANN] = 30006
    carrier.faults.early_callbacks_one_in = carrier.faults.repeat_callback_one_in = 1
    carrier.text(ANN, "RULES")
    assert eventually(lambda: not texts_waiting(app))
    assert player(app, ANN).profile.bounces == 1


def test_a_call_that_hangs_holds_up_no_one_and_is_made_again(app, carrier, monkeypatch):
    calls, send, bob_has_his = [], TwilioCarrier.send, threading.Event()

    def hang_once(self, text):
        calls.append((text.phone, text.id))
        if len(calls) > 1:
            return send(self, text)
        bob_has_his.wait(30)
        return fate_of(TIMED_OUT)

    monkeypatch.setattr(TwilioCarrier, "send", hang_once)
    carrier.text(ANN, "RULES")
    assert eventually(lambda: calls)
    carrier.text(BOB, "RULES")
    carrier.phones.wait_for(BOB, timeout=20)
    bob_has_his.set()
    carrier.phones.wait_for(ANN)
    assert calls == [(ANN, 1), (BOB, 2), (ANN, 1)]


def test_twilio_is_told_to_drop_a_prompt_at_its_deadline(app, carrier):
    carrier.text(ANN, "NEW Ann LIVE")
    carrier.text(ANN, "BOT")
    carrier.text(ANN, "DEAL")
    assert 0 < carrier.phones.wait_for(ANN, "Hand:").valid_seconds <= 180
