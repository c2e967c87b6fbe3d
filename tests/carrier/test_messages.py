import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from twilio.base.exceptions import TwilioRestException

from smsgame.carriers import SENT, Outcome, Outgoing
from smsgame.carriers.twilio import client
from smsgame.carriers.twilio.account import Account
from smsgame.carriers.twilio.carrier import TwilioCarrier
from smsgame.carriers.twilio.failures import TIMED_OUT, CallError

ANN = "+12025550101"


def failure_of(call, *args):
    with pytest.raises(CallError) as caught:
        call(*args)
    return caught.value


@pytest.mark.parametrize("messaging_service", [False, True])
def test_a_text_reaches_the_phone_from_a_number_or_a_service(sandbox, send):
    assert send(ANN, "Your turn") == SENT
    [text] = sandbox.phones.inbox(ANN)
    assert (text.body, text.reference) == ("Your turn", "7")


@pytest.mark.parametrize(("asked", "sent"), [(-5, 6), (60, 60), (86_400, 36_000)])
def test_validity_is_kept_within_twilios_range(sandbox, send, asked, sent):
    send(ANN, valid_seconds=asked)
    assert sandbox.phones.wait_for(ANN).valid_seconds == sent


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        (21614, Outcome.UNREACHABLE),
        (20429, Outcome.TRY_LATER),
        (502, Outcome.TRY_LATER),
        (12345, Outcome.TRY_LATER),
    ],
)
def test_a_refusal_carries_its_code_and_outcome(sandbox, send, code, outcome):
    sandbox.faults.refuse[ANN] = code
    error = send(ANN)
    assert (error.code, error.outcome) == (code, outcome)


def test_neither_errors_nor_logs_hold_a_number_or_the_token(sandbox, send, caplog):
    caplog.set_level(logging.INFO)
    sandbox.faults.refuse[ANN] = 21211
    told = repr(send(ANN)) + caplog.text
    assert ANN not in told
    assert sandbox.account.token not in told
    assert "Twilio API Request" not in told


def test_a_call_that_times_out_is_worth_retrying_though_the_text_went(sandbox, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.1)
    sandbox.faults.stall_one_in = 1
    carrier = TwilioCarrier(sandbox.settings())
    error = carrier.send(Outgoing(7, ANN, "Hello", 60))
    assert (error.code, error.outcome) == (TIMED_OUT, Outcome.TRY_LATER)
    assert sandbox.phones.wait_for(ANN).body == "Hello"


def test_the_probe_follows_an_outage(sandbox, carrier):
    sandbox.faults.down = True
    assert not carrier.is_up()
    sandbox.faults.down, sandbox.faults.fail_one_in = False, 1
    assert not any(carrier.is_up() for _ in range(6))
    sandbox.faults.fail_one_in = 0
    assert carrier.is_up()


@pytest.mark.parametrize("status", ["suspended", "closed"])
def test_the_probe_heeds_the_accounts_status(sandbox, carrier, status):
    sandbox.account.profile["status"] = status
    assert not carrier.is_up()


@pytest.mark.parametrize(("code", "up"), [(20005, False), (10001, False), (20403, True)])
def test_a_refused_probe_is_an_outage_only_if_texts_would_be_refused_too(
    carrier, monkeypatch, code, up
):
    def refuse(*_, **__):
        raise TwilioRestException(403, "", code=code)

    monkeypatch.setattr(client.Client, "request", refuse)
    assert carrier.is_up() is up


def test_every_call_can_be_made_to_hang(sandbox, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.1)
    carrier = TwilioCarrier(sandbox.settings())
    sandbox.faults.hang = True
    assert carrier.send(Outgoing(7, ANN, "Hello", 60)).code == TIMED_OUT
    assert not carrier.is_up()
    assert carrier.missed(0) is None
    sandbox.faults.hang = False
    monkeypatch.undo()
    assert TwilioCarrier(sandbox.settings()).is_up()
    assert not sandbox.phones.inbox(ANN)


def test_paying_is_not_enough_to_text_a_friend(sandbox, send):
    account, friend = sandbox.account, "+12025550102"
    account.verified_numbers.add(ANN)
    account.compliance_profile["status"] = "in-review"
    assert send(ANN) == SENT
    assert send(friend).code == 21608
    assert "compliance profile" in send(friend).advice
    account.profile["type"] = "Trial"
    assert send(ANN).code == 572006


@pytest.mark.parametrize("messaging_service", [True])
def test_a_service_is_not_left_to_pick_the_sender(sandbox, server, send):
    sandbox.account.service_numbers.insert(0, {"phone_number": "+12025550199"})
    send(ANN)
    assert server.take(1)[0].fields["From"] == sandbox.account.phone_number
    sandbox.account.service_numbers.pop()
    assert send(ANN).outcome is Outcome.NOTHING_GETS_THROUGH


def test_compliance_toolkit_holds_a_bare_text_but_not_ours(sandbox, send):
    sandbox.faults.quiet_hours = True
    sdk = client.new_client(sandbox.settings())
    bare = sdk.messages.create(to=ANN, from_=sandbox.account.phone_number, body="Held")
    assert bare.status == "scheduled"
    send(ANN, "Your turn")
    assert [text.body for text in sandbox.phones.inbox(ANN)] == ["Your turn"]


def test_a_wrong_token_is_the_operators_to_fix(sandbox):
    settings = sandbox.settings(twilio_auth_token="wrong")
    assert not TwilioCarrier(settings).is_up()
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
    domains = (sdk.api, sdk.messaging, sdk.trusthub, sdk.webhooks)
    hosts = {sdk.get_hostname(domain.base_url) for domain in domains}
    assert hosts == {settings.twilio_api_url}
    assert TwilioCarrier(settings).is_up()
    assert sandbox.account.service_sid in Account(settings).receiver()


def test_threads_can_share_a_carrier(sandbox, send):
    sandbox.faults.callbacks = False
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(send, [ANN] * 40)) == {SENT}
    assert len({text.sid for text in sandbox.phones.inbox(ANN)}) == 40
