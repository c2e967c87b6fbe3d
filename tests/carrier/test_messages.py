import logging
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from smsgame.carrier import client
from smsgame.carrier.account import Account
from smsgame.carrier.failures import TIMED_OUT, Remedy, SendError
from smsgame.carrier.messages import Carrier

ANN = "+12025550101"


def failure_of(call, *args):
    with pytest.raises(SendError) as caught:
        call(*args)
    return caught.value


@pytest.mark.parametrize("messaging_service", [False, True])
def test_a_text_reaches_the_phone_from_a_number_or_a_service(sandbox, send):
    sid = send(ANN, "Your turn")
    [text] = sandbox.phones.inbox(ANN)
    assert (text.sid, text.body, text.reference) == (sid, "Your turn", "7")


@pytest.mark.parametrize(("asked", "sent"), [(-5, 6), (60, 60), (86_400, 36_000)])
def test_validity_is_kept_within_twilios_range(sandbox, send, asked, sent):
    send(ANN, valid_seconds=asked)
    assert sandbox.phones.wait_for(ANN).valid_seconds == sent


@pytest.mark.parametrize(
    ("code", "remedy"),
    [(21614, Remedy.UNREACHABLE), (20429, Remedy.RETRY), (502, Remedy.RETRY), (12345, Remedy.DROP)],
)
def test_a_refusal_carries_its_code_and_remedy(sandbox, send, code, remedy):
    sandbox.faults.refuse[ANN] = code
    error = failure_of(send, ANN)
    assert (error.code, error.remedy) == (code, remedy)


def test_neither_errors_nor_logs_hold_a_number_or_the_token(sandbox, send, caplog):
    caplog.set_level(logging.INFO)
    sandbox.faults.refuse[ANN] = 21211
    told = "".join(traceback.format_exception(failure_of(send, ANN))) + caplog.text
    assert ANN not in told
    assert sandbox.account.token not in told
    assert "Twilio API Request" not in told


def test_a_call_that_times_out_is_worth_retrying_though_the_text_went(sandbox, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.1)
    sandbox.faults.stall_one_in = 1
    carrier = Carrier(sandbox.settings())
    error = failure_of(lambda: carrier.send(ANN, "Hello", valid_seconds=60, reference="7"))
    assert (error.code, error.remedy) == (TIMED_OUT, Remedy.RETRY)
    assert sandbox.phones.wait_for(ANN).body == "Hello"


def test_the_probe_follows_an_outage(sandbox, carrier):
    sandbox.faults.down = True
    assert not carrier.probe()
    sandbox.faults.down, sandbox.faults.fail_one_in = False, 1
    assert not any(carrier.probe() for _ in range(6))
    sandbox.faults.fail_one_in = 0
    assert carrier.probe()


def test_a_wrong_token_is_the_operators_to_fix(sandbox):
    settings = sandbox.settings(twilio_auth_token="wrong")
    assert not Carrier(settings).probe()
    assert failure_of(Account(settings).webhook).code == 20003


@pytest.mark.parametrize("messaging_service", [True])
def test_the_environment_cannot_divert_a_sandbox_call(sandbox, second_server, monkeypatch):
    monkeypatch.setenv("TWILIO_EDGE", "sydney")
    monkeypatch.setenv("TWILIO_REGION", "au1")
    monkeypatch.setenv("http_proxy", second_server.url)
    monkeypatch.setenv("no_proxy", "")
    settings = sandbox.settings()
    # Checked before any call, so that a failure here sends nothing anywhere else.
    sdk = client.new_client(settings)
    hosts = {sdk.get_hostname(domain.base_url) for domain in (sdk.api, sdk.messaging)}
    assert hosts == {settings.twilio_api_url}
    assert Carrier(settings).probe()
    assert Account(settings).service_numbers() == [settings.twilio_phone_number]


def test_threads_can_share_a_carrier(sandbox, send):
    sandbox.faults.callbacks = False
    with ThreadPoolExecutor(8) as pool:
        sids = set(pool.map(send, [ANN] * 40))
    assert sids == {text.sid for text in sandbox.phones.inbox(ANN)}
    assert len(sids) == 40
