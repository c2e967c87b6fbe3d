"""The phone's own traps, below the service."""

import json
from types import SimpleNamespace

import pytest
import urllib3

from smsgame.carriers import NEVER_TAKEN, PENDING, SENT, Handed, Outcome, Outgoing
from smsgame.carriers.android import gateway, inbox
from smsgame.carriers.android.carrier import GIVE_UP_SECONDS, STUCK_SECONDS, AndroidCarrier
from smsgame.carriers.android.failures import Trouble
from smsgame.carriers.android.senders import phone_of
from smsgame.sandbox.carrier.android import SandboxPhone

ANN, BOB = "+12025550101", "+12025550102"
NOON, HOUR = 1_800_014_400.25, 3600


@pytest.fixture
def clock():
    return SimpleNamespace(now=NOON)


@pytest.fixture
def phone(clock):
    with SandboxPhone(clock=lambda: clock.now) as phone:
        yield phone


@pytest.fixture
def carrier(phone, clock):
    return AndroidCarrier(phone.settings(), lambda: clock.now)


@pytest.fixture
def hand_over(carrier, clock):
    def hand_over(key, to=ANN, body="Your turn"):
        assert carrier.send(Outgoing(1, to, body, HOUR, key)) == PENDING
        return Handed(key, clock.now)

    return hand_over


def bodies(carrier):
    return [text.body for text in carrier.missed(NOON - 2 * HOUR)]


@pytest.mark.parametrize(
    ("sender", "region", "number"),
    [
        (ANN, "US", ANN),
        ("2025550101", "US", ANN),
        ("12025550101", "US", ANN),
        ("(202) 555-0101", "US", ANN),
        ("0255550101", "AU", "+61255550101"),
        ("12025550101", "AU", ANN),
        ("5550101", "US", None),
        ("55501", "US", None),
        ("1-800-FLOWERS", "US", None),
        ("", "US", None),
    ],
)
def test_a_sender_is_read_in_any_form(sender, region, number):
    assert phone_of(sender, region) == number


def test_all_pages_come_in_order_though_a_text_arrives_between_them(
    phone, carrier, clock, monkeypatch
):
    monkeypatch.setattr(inbox, "PAGE_SIZE", 3)
    for count in range(8):
        clock.now += 0.3
        phone.text(ANN, str(count))
    page = phone.inbox.page

    def page_then_a_text(*args):
        found = page(*args)
        phone.text(BOB, "new", sid="once")
        return found

    monkeypatch.setattr(phone.inbox, "page", page_then_a_text)
    assert bodies(carrier) == list("01234567")
    assert bodies(carrier) == [*"01234567", "new"]


def test_a_late_stamp_is_found_far_down_and_an_early_one_ahead_of_the_clock(phone, carrier):
    for count in range(40):
        phone.text(ANN, str(count))
    assert len(bodies(carrier)) == 40
    phone.text(BOB, "late", late_by=HOUR)
    phone.text(BOB, "early", late_by=-HOUR)
    assert bodies(carrier)[::41] == ["late", "early"]


def test_a_late_text_that_a_deletion_hides_is_found_within_a_minute(phone, carrier, clock):
    for count in range(40):
        phone.text(ANN, str(count))
    bodies(carrier)
    phone.inbox.delete_oldest()
    phone.text(BOB, "late", late_by=HOUR)
    clock.now += inbox.REREAD_SECONDS
    assert "late" in bodies(carrier)


def test_an_idle_poll_is_one_short_call_however_full_the_inbox(phone, carrier):
    for count in range(2000):
        phone.inbox.add(BOB, "old", NOON - count * 10)
    bodies(carrier)
    phone.api.served.clear()
    bodies(carrier)
    assert phone.api.served == {"calls": 1, "rows": inbox.GLANCE}


def test_texts_that_share_the_apps_id_are_told_apart(phone, carrier, monkeypatch):
    rows = [
        {"id": "text:1", "sender": sender, "createdAt": f"2027-01-15T{at}", "contentPreview": "1"}
        for sender, at in [(ANN, "12:00:00Z"), (BOB, "12:00:00Z"), (ANN, "13:00:00.250+01:00")]
    ]
    monkeypatch.setattr(phone.inbox, "page", lambda *_: (rows, 3))
    assert len({text.id for text in carrier.missed(NOON)}) == 3


def test_texts_that_the_app_did_not_notice_are_recovered(phone, carrier, clock):
    phone.faults.deaf = True
    bodies(carrier)
    phone.text(ANN, "1")
    assert bodies(carrier) == []
    clock.now += inbox.RESCAN_SECONDS
    bodies(carrier)
    assert bodies(carrier) == ["1"]


def test_a_repeated_key_sends_nothing(phone, hand_over):
    hand_over("a", body="First")
    hand_over("a", body="Again")
    assert [text.body for text in phone.phones.inbox(ANN)] == ["First"]


def test_each_text_is_followed_to_its_end(phone, carrier, hand_over):
    phone.faults.delivery_reports, phone.faults.bad_numbers = False, {BOB}
    texts = [hand_over("sent"), hand_over("bad", BOB), hand_over("lost"), Handed("never", NOON)]
    phone.faults.stuck_at = "Pending"
    texts += [hand_over("waits"), hand_over("cancelled")]
    phone.outbox.end("gc-lost")
    phone.outbox.end("gc-cancelled", "Cancelled")
    fates = carrier.follow(texts)
    assert (fates["sent"], fates["never"], fates["waits"]) == (SENT, NEVER_TAKEN, PENDING)
    assert fates["bad"].code == fates["cancelled"].code == Trouble.NOT_SENT
    assert fates["lost"].outcome is Outcome.PHONE_OFF
    assert BOB not in repr(fates)


@pytest.mark.parametrize("state", ["Pending", "Processed"])
def test_a_stuck_text_is_an_outage_and_is_given_up(phone, carrier, clock, hand_over, state):
    phone.faults.stuck_at = state
    text = hand_over("a")
    assert (carrier.follow([text]), carrier.is_up()) == ({"a": PENDING}, True)
    clock.now += STUCK_SECONDS + 1
    assert (carrier.is_up(), "stuck" in carrier.why_down()) == (False, True)
    clock.now = NOON + GIVE_UP_SECONDS
    assert carrier.follow([text])["a"].outcome is Outcome.NOTHING_GETS_THROUGH
    assert carrier.is_up()  # so that a copy may test the way


def test_one_stuck_text_among_others_that_go_is_no_outage(phone, carrier, clock, hand_over):
    phone.faults.stuck_for_good = {ANN}
    stuck = hand_over("a")
    clock.now += STUCK_SECONDS + 1
    carrier.follow([stuck, hand_over("b", BOB)])
    assert carrier.is_up()
    clock.now += GIVE_UP_SECONDS
    assert carrier.follow([stuck])["a"].outcome is Outcome.TRY_LATER


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("battery", 9, "plug it in"),
        ("battery", 15, ""),
        ("version", "1.66.1", "1.66.2"),
        ("version", "1.100.0", ""),
        ("password", "changed", "ANDROID_GATEWAY_PASSWORD"),
        ("failing_checks", ("storage:free",), "failing"),
        ("failing_checks", ("messages:failed",), ""),
    ],
)
def test_the_probe_says_why(phone, carrier, field, value, cause):
    setattr(phone.device, field, value)
    assert carrier.is_up() == (not cause)
    assert cause in carrier.why_down()


def test_an_inbox_that_cannot_be_read_is_an_outage_though_all_else_answers(
    phone, carrier, monkeypatch
):
    with monkeypatch.context() as broken:
        broken.setattr(phone.inbox, "page", lambda start, *_: ([{}] if start < NOON - 9 else [], 1))
        assert [carrier.missed(NOON - HOUR) for _ in range(3)] == [None] * 3
        assert not carrier.is_up()
    assert (carrier.missed(NOON - HOUR), carrier.is_up()) == ([], True)


def test_only_a_call_that_may_have_arrived_is_in_doubt(phone, carrier, clock, monkeypatch):
    monkeypatch.setattr(gateway, "TIMEOUT_SECONDS", 1)
    phone.faults.stall_one_in = 1
    assert carrier.send(Outgoing(1, ANN, "Hello", 60, "a")).billed
    switched_off = AndroidCarrier(phone.settings(), lambda: clock.now)
    phone.close()
    fate = switched_off.send(Outgoing(1, ANN, "Hello", 60, "b"))
    assert (fate.code, fate.billed) == (Trouble.UNREACHABLE, False)


def test_the_stand_in_has_the_apps_traps(phone, clock, hand_over):
    def get(query):
        login = urllib3.make_headers(basic_auth=f"sms:{phone.device.password}")
        url = f"{phone.environment()['ANDROID_GATEWAY_URL']}/inbox?{query}"
        answer = urllib3.request("GET", url, headers=login)
        return json.loads(answer.data) if answer.status == 200 else answer.status

    assert get("from=2027-01-04T12:00:00.000001Z") == get("limit=501") == 400
    phone.device.version = "1.65.0"
    phone.text(ANN, "1", late_by=5)
    phone.text(ANN, "1")
    phone.text(BOB, "ahead of the phone's clock", late_by=-5)
    assert len(get("")) == 1

    phone.faults.stuck_at = "Pending"
    for count in range(31):
        hand_over(str(count), body=str(count))
    phone.faults.stuck_at = None
    phone.outbox.work()
    assert [int(text.body) for text in phone.phones.inbox(ANN)] == list(range(30, 0, -1))
    assert phone.device.asking
    phone.outbox.allow()
    phone.outbox.work()
    assert phone.phones.inbox(ANN)[-1].body == "0"
