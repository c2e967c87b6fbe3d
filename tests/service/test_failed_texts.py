"""Each of Twilio's error codes, on the call and by callback."""

import pytest

from smsgame.carriers.twilio.failures import NO_ANSWER, TIMED_OUT, advice
from smsgame.table.pace import MINUTE
from tests.service.rig import ANN, BOB, CY, to


@pytest.fixture
def prompt(rig):
    """Bob's turn prompt, on its way to Twilio, with the news that Ann discarded."""
    rig.game("QUICK")
    rig.receive(ANN, "DISCARD herring")
    texts = {text.phone: text for text in rig.claim()}
    rig.accept(texts[ANN])
    return texts[BOB]


@pytest.fixture(params=["on the call", "by callback"])
def fail(request, rig):
    def by_callback(text, code):
        rig.accept(text)
        rig.callback(text, code)

    return rig.refuse if request.param == "on the call" else by_callback


def claim_after(rig, seconds):
    rig.now += seconds
    return rig.claim() or rig.claim()  # the first may only write a stale text afresh


@pytest.mark.parametrize("code", [429, 20429, 500, 21611, 30001, 30022, 30036])
def test_a_text_that_twilio_was_too_busy_for_goes_again_with_its_news(rig, prompt, fail, code):
    fail(prompt, code)
    assert rig.drain() == []
    (again,) = to(BOB, rig.wait(31))
    assert "Your turn" in again
    assert "Ann discarded" in again


@pytest.mark.parametrize("code", [30003, 30008])
def test_a_phone_that_is_off_gets_one_more_try_and_then_is_away(rig, prompt, fail, code):
    fail(prompt, code)
    assert claim_after(rig, 4 * MINUTE) == []
    (again,) = claim_after(rig, MINUTE)
    assert "Your turn" in again.body
    fail(again, code)
    texts = {text.phone: text for text in rig.claim()}
    assert rig.seat(BOB).away
    assert "Your turn" in texts[CY].body
    fail(texts[BOB], code)
    assert to(BOB, rig.wait(10 * MINUTE)) == []


@pytest.mark.parametrize("how", ["refusing", "bouncing"])
@pytest.mark.parametrize("code", [21211, 21614, 30004, 30005, 30006])
def test_a_dead_number_is_tried_until_another_phone_is_reached_and_the_game_goes_on(rig, how, code):
    table_id = rig.game("QUICK")
    rig.receive(ANN, "DISCARD herring")
    rig.run_for(MINUTE, **{how: lambda text: text.phone == BOB and code})
    texts = rig.play_out(table_id)
    assert to(BOB, texts) == []
    assert "AGAIN" in to(ANN, texts)[-1]


def test_a_dead_number_that_texts_us_is_back_and_hears_what_it_missed(rig):
    rig.game("QUICK")
    rig.receive(ANN, "DISCARD herring")
    rig.run_for(MINUTE, refusing=lambda text: text.phone == BOB and 30005)
    assert rig.player(BOB).unreachable
    assert "Ann discarded" in to(BOB, rig.text(BOB, "HAND"))[0]
    assert not rig.seat(BOB).away


def test_21610_is_an_opt_out_until_start(rig, prompt, fail):
    fail(prompt, 21610)
    assert to(BOB, rig.drain() + rig.text(BOB, "HAND") + rig.wait(60 * MINUTE)) == []
    assert "Hand:" in to(BOB, rig.text(BOB, "START"))[0]


@pytest.mark.parametrize("code", [30007, 21617])
def test_a_filtered_text_is_not_resent_and_the_operator_is_told(rig, prompt, fail, code, caplog):
    fail(prompt, code)
    assert rig.wait(10 * MINUTE) == []
    assert advice(code)[:30] in caplog.text
    assert not rig.seat(BOB).away


@pytest.mark.parametrize("code", [20003, 21408, 21608, 30034])
def test_a_fault_of_set_up_tells_the_operator_and_loses_no_news(rig, prompt, fail, code, caplog):
    fail(prompt, code)
    assert advice(code)[:30] in caplog.text
    assert "Ann discarded" in " ".join(to(BOB, rig.wait(1) + rig.text(BOB, "HAND")))


@pytest.mark.parametrize(
    ("code", "waits"), [(NO_ANSWER, [0.5, 1, 2, 4, 8, 16, 20, 20]), (TIMED_OUT, [2, 10, 30, 120])]
)
def test_each_retry_waits_longer(rig, prompt, code, waits):
    text = prompt
    for wait in waits:
        rig.refuse(text, code)
        assert claim_after(rig, wait - 0.25) == []
        (text,) = claim_after(rig, 0.25)
    assert text.id == prompt.id


def test_a_text_that_keeps_bouncing_is_given_up(rig, prompt):
    tries = [prompt]
    while len(tries) < 10:
        rig.accept(tries[-1])
        rig.callback(tries[-1], 30001)
        if not (again := claim_after(rig, 31)) or rig.seat(BOB).away:
            break
        tries += again
    assert len(tries) == 4


def test_a_lost_callback_changes_nothing(rig, prompt):
    rig.accept(prompt)
    assert rig.wait(10 * MINUTE) == []


@pytest.mark.parametrize(
    "events",
    [
        "accepted failed failed failed",
        "accepted failed sent queued",
        "failed accepted",
    ],
)
def test_callbacks_that_are_repeated_reordered_or_early_bring_one_resend(rig, prompt, events):
    for event in events.split():
        if event == "accepted":
            rig.accept(prompt)
        else:
            rig.callback(prompt, 30003 if event == "failed" else None, status=event)
    assert len(to(BOB, rig.wait(6 * MINUTE))) == 1
    assert not rig.seat(BOB).away


def test_a_callback_for_a_purged_text_is_acknowledged(rig):
    response = rig.post("/sms/status?text=999", MessageStatus="failed", ErrorCode="30003")
    assert response.status_code == 200
