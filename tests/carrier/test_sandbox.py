import time
from urllib.parse import parse_qsl

import pytest

from smsgame.carriers.twilio.carrier import TwilioCarrier
from smsgame.carriers.twilio.signature import Signatures
from smsgame.carriers.twilio.webhooks import RETRIES
from smsgame.sandbox.carrier.twilio import SandboxCarrier
from smsgame.sandbox.carrier.twilio import webhooks as sandbox_webhooks

ANN = "+12025550101"


def is_signed(hook, sandbox):
    signatures = Signatures(sandbox.account.token, sandbox.public_url)
    return signatures.valid(hook.path, hook.fields, hook.signature)


def statuses(hooks):
    return [hook.fields["MessageStatus"] for hook in hooks]


def test_a_players_text_is_a_webhook_signed_for_the_public_url(sandbox, server):
    assert sandbox.text(ANN, "NEW Zoë").acknowledged
    [hook] = server.take(1)
    assert (hook.path, hook.fields["From"], hook.fields["Body"]) == ("/sms", ANN, "NEW Zoë")
    assert is_signed(hook, sandbox)


def test_a_repeated_webhook_is_still_one_text_on_the_phone(sandbox, server):
    sandbox.faults.repeat_webhook_one_in = 1
    sid = sandbox.text(ANN, "DEAL").sid
    sandbox.text(ANN, "DEAL", sid=sid)
    assert {hook.fields["MessageSid"] for hook in server.take(4)} == {sid}
    assert len(sandbox.phones.thread(ANN)) == 1


@pytest.mark.parametrize(
    ("fragment", "status", "attempts"),
    [("", 500, 1), ("#rc=3&rp=ct,rt,5xx", 500, 4), (RETRIES, 500, 6), (RETRIES, 403, 1)],
)
def test_webhooks_are_retried_as_the_fragment_says(sandbox, server, fragment, status, attempts):
    sandbox.account.number["sms_url"] = f"{sandbox.public_url}/sms{fragment}"
    server.statuses = [status] * 9
    assert sandbox.text(ANN, "DEAL").status == status
    assert server.hooks.qsize() == attempts


@pytest.mark.parametrize(("limits", "answered"), [("tt=300", False), ("rt=300", True)])
def test_a_slow_answer_is_retried_only_if_time_is_left(sandbox, server, limits, answered):
    sandbox.account.number["sms_url"] = f"{sandbox.public_url}/sms#rc=5&rp=rt&{limits}"
    server.stalls = 1
    assert sandbox.text(ANN, "DEAL").acknowledged is answered


def test_our_read_time_out_leaves_time_for_more_tries():
    ours = dict(parse_qsl(RETRIES.removeprefix("#")))
    assert 3 * int(ours["rt"]) < sandbox_webhooks.TIME_LIMITS["tt"]


def test_servers_take_turns_and_cover_for_one_that_fails(sandbox, server, second_server):
    sandbox.webhooks.targets.append(second_server.url)
    server.statuses = [503]
    assert sandbox.text(ANN, "DEAL").acknowledged
    assert server.take(1) == second_server.take(1)


def test_a_host_that_is_not_listed_as_loopback_gets_no_webhook(sandbox, server, monkeypatch):
    monkeypatch.setattr(sandbox_webhooks, "LOOPBACK_HOSTS", ())
    with pytest.raises(ValueError, match="only to loopback"):
        sandbox.text(ANN, "DEAL")
    assert server.hooks.empty()


def test_stop_refuses_texts_until_start_whatever_else_is_said(sandbox, send):
    sandbox.text(ANN, " quit ")
    sandbox.text(ANN, "start the game")
    assert send(ANN).code == 21610
    sandbox.text(ANN, "Start")
    send(ANN)
    authors = [text.author for text in sandbox.phones.thread(ANN)]
    assert authors == ["player", "carrier", "player", "player", "carrier", "game"]


@pytest.mark.parametrize("messaging_service", [True])
def test_a_messaging_service_reports_an_opt_out_by_callback(sandbox, server, send):
    sandbox.text(ANN, "STOP")
    send(ANN)
    *_, failed = server.take(3)
    assert (failed.fields["MessageStatus"], failed.fields["ErrorCode"]) == ("failed", "21610")
    assert not sandbox.phones.inbox(ANN)


@pytest.mark.parametrize(("toll_free", "code"), [(False, 0), (True, 21610)])
def test_yes_undoes_stop_except_on_a_toll_free_number(sandbox, send, toll_free, code):
    sandbox.account.toll_free = toll_free
    sandbox.text(ANN, "STOP")
    sandbox.text(ANN, "Yes")
    assert send(ANN).code == code


def test_help_is_answered_whether_or_not_it_is_forwarded(sandbox, server):
    sandbox.text(ANN, "help")
    sandbox.faults.forward_help = False
    sandbox.text(ANN, "info")
    assert [text.author for text in sandbox.phones.thread(ANN)].count("carrier") == 2
    assert server.hooks.qsize() == 1


def test_a_bounced_text_is_reported_by_a_signed_callback(sandbox, server, send):
    sandbox.faults.bounce[ANN] = 30005
    send(ANN)
    _, last = server.take(2)
    assert last.path == "/sms/status?text=7"
    assert (last.fields["To"], last.fields["ErrorCode"]) == (ANN, "30005")
    assert is_signed(last, sandbox)
    assert not sandbox.phones.inbox(ANN)


@pytest.mark.parametrize(
    ("fault", "value", "expected"),
    [
        ("callbacks", True, ["sent", "delivered"]),
        ("callbacks", False, []),
        ("lose_callback_one_in", 1, []),
        ("repeat_callback_one_in", 1, ["sent", "delivered"] * 2),
        ("reorder_callbacks_one_in", 1, ["delivered", "sent"]),
    ],
)
def test_callbacks_can_be_garbled_and_beat_the_answer(
    sandbox, server, send, fault, value, expected
):
    sandbox.faults.early_callbacks_one_in = 1
    setattr(sandbox.faults, fault, value)
    send(ANN)
    assert statuses(list(server.hooks.queue)) == expected


def test_the_seed_decides_which_calls_fail(server):
    def outcomes(seed):
        with SandboxCarrier(server.url, seed=seed) as sandbox:
            sandbox.faults.fail_one_in = 3
            carrier = TwilioCarrier(sandbox.settings())
            return [carrier.is_up() for _ in range(20)]

    assert outcomes(1) == outcomes(1) != outcomes(2)


def test_latency_delays_each_call(sandbox, send):
    sandbox.faults.latency = 0.05
    started = time.monotonic()
    send(ANN)
    assert time.monotonic() - started >= 0.05


def test_waiting_reads_on_through_the_inbox(sandbox, send):
    for body in ("Welcome", "Your turn, 1", "Your turn, 2"):
        send(ANN, body)
    assert sandbox.phones.wait_for(ANN, "Your turn").body == "Your turn, 1"
    assert sandbox.phones.wait_for(ANN).body == "Your turn, 2"
    with pytest.raises(TimeoutError, match="Your turn, 2"):
        sandbox.phones.wait_for(ANN, timeout=0.01)
