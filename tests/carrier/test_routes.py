"""What the service hears, from the sandbox by way of the real routes."""

import threading

import pytest
from werkzeug.serving import make_server

from smsgame.carriers import SENT, Outcome
from smsgame.carriers.twilio.routes import routes
from smsgame.keywords import Keyword
from smsgame.sandbox.offline import Offline
from smsgame.web import create_app, webhooks

ANN, BOB = "+12025550101", "+12025550102"


class Heard:
    def __init__(self):
        self.texts, self.fates = [], []

    def receive(self, text):
        self.texts.append(text)

    def learn_fate(self, text_id, fate):
        self.fates.append(fate)


@pytest.fixture
def heard(sandbox):
    heard, app = Heard(), create_app(sandbox.settings(), Offline().service)
    webhooks.mount(app, routes(sandbox.settings(), heard))
    http = make_server("127.0.0.1", 0, app)
    threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
    sandbox.webhooks.targets = [f"http://127.0.0.1:{http.port}"]
    sandbox.faults.early_callbacks_one_in = 1  # so they are in when `send` returns
    yield heard
    http.shutdown()
    http.server_close()


def test_a_stop_by_rcs_comes_from_the_same_phone_and_other_channels_are_ignored(sandbox, heard):
    for sender in (f"rcs:{ANN}", f"whatsapp:{BOB}", "rcs:agent", "55501"):
        assert sandbox.text(ANN, "STOP", From=sender).acknowledged
    assert [(text.phone, text.body, text.sent_at) for text in heard.texts] == [(ANN, "STOP", None)]


@pytest.mark.parametrize("messaging_service", [True])
@pytest.mark.parametrize(
    ("advanced", "keywords"),
    [(False, [None] * 4), (True, [Keyword.STOP, Keyword.START, Keyword.HELP, None])],
)
def test_keywords_are_named_only_with_advanced_opt_out(sandbox, heard, advanced, keywords):
    sandbox.account.advanced_opt_out = advanced
    for body in ("quit", "start", "info", "deal"):
        sandbox.text(ANN, body)
    assert [text.keyword for text in heard.texts] == keywords


@pytest.mark.parametrize(
    ("code", "outcome"), [(30032, Outcome.NOTHING_GETS_THROUGH), (39999, Outcome.TRY_LATER)]
)
def test_every_text_can_fail_by_callback_or_on_the_call(sandbox, heard, send, code, outcome):
    sandbox.faults.bounce_all = code
    assert [send(ANN), send(BOB)] == [SENT, SENT]
    sandbox.faults.bounce_all, sandbox.faults.refuse_all = None, code
    fates = [*heard.fates, send(ANN), send(BOB)]
    assert [(fate.code, fate.outcome) for fate in fates] == [(code, outcome)] * 4
    assert not sandbox.phones.threads()


def test_a_suspended_account_takes_a_text_and_fails_it_by_callback(sandbox, heard, send):
    sandbox.account.profile["status"] = "suspended"
    assert send(ANN) == SENT
    assert [fate.code for fate in heard.fates] == [30002]


def test_a_shared_keys_signature_is_refused_with_its_cause_in_the_log(sandbox, heard, caplog):
    sandbox.account.shared_key_prefix = f"{sandbox.public_url}/"
    assert sandbox.text(ANN, "DEAL").status == 403
    assert "SHA-256" in caplog.text
    assert not heard.texts
