from types import SimpleNamespace

import pytest

from smsgame.carriers import Incoming
from smsgame.carriers.twilio import carrier as twilio
from smsgame.sandbox.carrier.twilio import SandboxCarrier, message_log

ANN, BOB = "+12025550101", "+12025550102"
NOON = 1_800_014_400  # UTC


@pytest.fixture
def clock():
    return SimpleNamespace(now=NOON)


@pytest.fixture
def sandbox(server, clock):
    with SandboxCarrier(server.url, clock=lambda: clock.now) as sandbox:
        yield sandbox


def bodies(texts):
    return [text.body for text in texts]


def test_a_text_whose_webhooks_all_failed_is_read_back(sandbox, server, carrier, send):
    assert carrier.missed(NOON) == []
    send(BOB)
    sandbox.faults.callbacks, server.statuses = False, [503] * 20
    delivery = sandbox.text(ANN, "STOP")
    assert not delivery.acknowledged
    assert carrier.missed(NOON) == [Incoming(delivery.sid, ANN, "STOP", sent_at=NOON)]


def test_older_texts_are_left_out_but_none_is_lost_to_a_coarse_stamp(sandbox, carrier, clock):
    for clock.now, body in [(NOON - 86_400, "yesterday"), (NOON - 600, "old"), (NOON + 0.9, "new")]:
        sandbox.text(ANN, body)
    assert bodies(carrier.missed(NOON + 0.5)) == ["new"]


def test_all_pages_come_oldest_first_even_within_a_second(sandbox, carrier, clock, monkeypatch):
    monkeypatch.setattr(twilio, "PAGE_SIZE", 2)
    for count in range(7):
        clock.now += 0.3
        sandbox.text([ANN, BOB][count % 2], str(count))
    assert bodies(carrier.missed(NOON)) == list("0123456")


def test_past_the_cap_the_newest_are_kept_and_the_log_says_so(
    sandbox, carrier, monkeypatch, caplog
):
    monkeypatch.setattr(twilio, "MOST_READ_BACK", 2)
    for body in "123":
        sandbox.text(ANN, body)
    assert bodies(carrier.missed(NOON)) == ["2", "3"]
    assert "read_back_cut_short" in caplog.text


def test_senders_are_filtered_as_for_a_webhook(sandbox, carrier):
    for sender in ("55501", f"rcs:{ANN}", f"whatsapp:{BOB}"):
        sandbox.text(sender, "STOP")
    assert [text.phone for text in carrier.missed(NOON)] == [ANN]


def test_what_the_account_itself_sent_to_the_number_is_left_out(sandbox, carrier, monkeypatch):
    inbound = message_log._message
    monkeypatch.setattr(
        message_log, "_message", lambda *args: inbound(*args) | {"direction": "outbound-api"}
    )
    sandbox.text(ANN, "Hello")
    assert carrier.missed(NOON) == []


@pytest.mark.parametrize("fault", ["down", "fail_one_in"])
def test_not_knowing_is_told_apart_from_no_texts(sandbox, carrier, fault):
    setattr(sandbox.faults, fault, True)
    assert carrier.missed(NOON) is None
