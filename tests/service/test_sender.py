"""The sender's threads and the real SDK, against the sandbox carrier."""

import threading
import time

import pytest
from werkzeug.serving import make_server

from smsgame.app import App
from smsgame.carriers.twilio import client
from smsgame.sandbox.carrier import SandboxCarrier
from tests.service.rig import ANN, BOB, PUBLIC_URL


@pytest.fixture(params=[False, True], ids=["one number", "messaging service"])
def carrier(request):
    with SandboxCarrier(PUBLIC_URL, messaging_service=request.param) as carrier:
        yield carrier


@pytest.fixture
def app(carrier, tmp_path, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 1)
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
    give_up_at = time.monotonic() + 10
    while not condition() and time.monotonic() < give_up_at:
        time.sleep(0.01)
    return condition()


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


def test_a_landline_is_learned_from_early_and_repeated_callbacks(app, carrier):
    carrier.faults.bounce[ANN] = 30006
    carrier.faults.early_callbacks_one_in = carrier.faults.repeat_callback_one_in = 1
    carrier.text(ANN, "RULES")
    assert eventually(lambda: player(app, ANN).unreachable)


def test_a_call_that_hangs_holds_up_no_one_and_is_made_again(app, carrier):
    carrier.faults.stall_one_in = 1
    carrier.text(ANN, "RULES")
    first = carrier.phones.wait_for(ANN)
    time.sleep(0.05)
    carrier.faults.stall_one_in = 0
    carrier.text(BOB, "RULES")
    to_bob, second = carrier.phones.wait_for(BOB), carrier.phones.wait_for(ANN)
    assert to_bob.at < second.at
    assert second.reference == first.reference


def test_twilio_is_told_to_drop_a_prompt_at_its_deadline(app, carrier):
    carrier.text(ANN, "NEW Ann LIVE")
    carrier.text(ANN, "BOT")
    carrier.text(ANN, "DEAL")
    assert 0 < carrier.phones.wait_for(ANN, "Hand:").valid_seconds <= 180
