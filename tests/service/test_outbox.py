"""Order, expiry, pacing and quiet hours."""

import pytest

from engine.cards import Card
from smsgame.carriers import Fate, Outcome
from smsgame.carriers.twilio.failures import TIMED_OUT
from smsgame.service.outbound import dispatch
from smsgame.store import StoreError
from smsgame.table.pace import DAY, HOUR, MINUTE
from tests.service.rig import ANN, BOB, CY, DI, EVE, FLO, HANDS, PHONES, to


def test_a_failing_phone_holds_up_its_own_texts_and_no_one_elses(stored):
    for phone, body in [(ANN, "RULES"), (ANN, "STATS")]:
        stored.receive(phone, body)
    (first,) = stored.claim()
    stored.refuse(first, 500)
    assert [text.phone for text in stored.text(BOB, "RULES")] == [BOB]
    assert [text.id for text in stored.wait(1)] == [first.id, first.id + 1]


def test_a_phone_that_was_off_gets_what_it_missed_as_soon_as_it_texts(stored):
    (text,) = stored.text(ANN, "RULES")
    stored.callback(text, 30003)
    stored.now += MINUTE
    assert [text.body[:7] for text in stored.text(ANN, "STATS")] == ["Each of", "You hav"]


def test_a_prompt_that_went_stale_is_written_afresh_with_its_news(stored):
    stored.game()
    stored.receive(ANN, "DISCARD herring")
    ((stale_id,),) = stored.rows("SELECT max(id) FROM outbox")
    stored.now += 16 * MINUTE
    (fresh,) = [text for text in stored.drain() if text.phone == BOB]
    assert fresh.id == stale_id
    assert "Your turn" in fresh.body
    assert "Ann discarded" in fresh.body


def test_an_alert_is_not_sent_once_its_window_has_closed(rig):
    rig.game()
    rig.receive(ANN, "STEAL Bob green")
    for text in rig.claim():
        rig.refuse(text, 429)
    rig.now += 6 * MINUTE
    rig.service.sweep()
    (text,) = to(BOB, rig.drain())
    assert "is stealing" not in text
    assert "Ann stole" in text


def test_a_reply_that_has_waited_a_day_is_dropped(rig):
    rig.receive(ANN, "RULES")
    rig.now += DAY + 1
    assert rig.drain() == []


def test_all_servers_share_the_numbers_rate(stored, make_rig):
    other = make_rig(database_url=stored.settings.database_url)
    for phone in PHONES:
        stored.receive(phone, "RULES")
    sent = []
    for second in range(30):
        for server in (stored, other):
            server.now += 1
            sent += (texts := server.claim(rate=1))
            server.accept(*texts)
        assert sum(text.segments for text in sent[:-1]) <= second + 2
    assert len(sent) == len(PHONES)


def test_an_alert_jumps_the_queue_even_behind_its_phones_older_text(rig):
    rig.game()
    for phone in (DI, EVE, FLO):
        rig.receive(phone, "RULES")
    rig.receive(BOB, "TABLE")
    rig.receive(ANN, "STEAL Bob green")
    order = []
    while len(order) < 2:
        order += (texts := rig.claim(rate=0.01))
        rig.accept(*texts)
        rig.rows("UPDATE status SET send_clock = 0")
    assert [text.phone for text in order] == [BOB, BOB]
    assert "is stealing" in order[1].body


def test_quiet_hours_are_checked_again_on_sending(stored):
    stored.now += 11 * HOUR  # 8pm
    stored.game("SLOW")
    stored.now += HOUR - 1
    stored.receive(ANN, "DISCARD herring")
    stored.now += 2
    assert {text.phone for text in stored.drain()} == {ANN}
    assert to(BOB, stored.wait(11 * HOUR - 2)) == []
    (morning,) = to(BOB, stored.wait(2))
    assert "Your turn" in morning
    assert "Ann discarded" in morning


def test_one_phones_failures_never_move_a_block_window(rig):
    table_id = rig.game("LIVE")
    rig.receive(ANN, "STEAL Bob green")
    deadline = rig.table(table_id).wait.deadline
    while rig.now < deadline:
        assert rig.table(table_id).wait.deadline == deadline
        for text in rig.claim():
            rig.refuse(text, 500) if text.phone == CY else rig.accept(text)
        rig.service.watch_carrier(rig.twilio)
        rig.sweep_after(2)
    assert rig.table(table_id).game.turns_played == 1


def test_an_alert_behind_a_failing_reply_does_not_keep_its_window_open(rig):
    table_id = rig.game("LIVE")
    rig.receive(CY, "TABLE")
    rig.receive(ANN, "STEAL Bob green")
    rig.run_for(32, refusing=lambda text: text.phone == CY and TIMED_OUT)
    assert rig.table(table_id).game.turns_played == 1


def test_an_alert_that_is_sent_again_hurries_no_other_text(rig):
    rig.game()
    [alert] = [text for text in rig.text(ANN, "STEAL Bob green") if text.phone == BOB]
    rig.receive(DI, "RULES")
    rig.receive(BOB, "STATS")
    rig.callback(alert, 30003)
    assert [text.phone for text in rig.claim()] == [DI, BOB]


def test_an_alert_held_for_quiet_hours_moves_its_window_as_a_blank_does(make_rig):
    def deadline(bobs_purple):
        rig = make_rig()
        rig.now += 11 * HOUR  # 8pm
        rig.game("SLOW", hands=(HANDS[0], (bobs_purple, *HANDS[1][1:]), HANDS[2]))
        rig.now += HOUR - 1
        rig.receive(ANN, "STEAL Bob red")
        rig.now += 40 * MINUTE
        rig.drain()
        return rig.table_of(ANN).wait.deadline

    assert deadline(Card.BLOCK_PURPLE) == deadline(Card.RED_HERRING_PURPLE)


@pytest.mark.parametrize("pace", ["DAY", "LIVE"])
@pytest.mark.parametrize("bob_also", [[], ["RULES", "TABLE"]])
def test_an_alert_does_not_show_in_when_anyone_else_s_texts_leave(make_rig, pace, bob_also):
    def times(bobs_purple):
        rig = make_rig()
        rig.game(pace, hands=(HANDS[0], (bobs_purple, *HANDS[1][1:]), HANDS[2]))
        texts = [(BOB, body) for body in bob_also]
        for phone, body in [
            *texts,
            (ANN, "STEAL Bob red"),
            (ANN, "STATS"),
            (ANN, "TABLE"),
            (DI, "?"),
        ]:
            rig.receive(phone, body)
        return [(t.phone, t.at) for t in rig.run_for(25, rate=1, every=0.25) if t.phone != BOB]

    assert len(times(Card.BLOCK_PURPLE)) >= 4
    assert times(Card.BLOCK_PURPLE) == times(Card.RED_HERRING_PURPLE)


def test_a_mover_s_answer_goes_before_strangers_look_ups_until_they_flood(rig):
    rig.game("LIVE")
    for line in range(10):
        rig.receive(f"+120355501{line:02}", "RULES")
    rig.receive(BOB, "STATS")
    for _ in range(20):
        rig.receive(ANN, "STATS")
    order = [text.phone for text in rig.run_for(120, rate=1)]
    assert order[0] == ANN
    assert order.index(BOB) > 10
    assert order[-1] == ANN


def test_a_failure_that_cannot_be_recorded_holds_up_no_other_text(rig, monkeypatch):
    rig.receive(ANN, "RULES")
    (failed,) = rig.claim()
    rig.receive(BOB, "RULES")

    def raise_(*_):
        raise StoreError("Its game is in a newer format.")

    monkeypatch.setattr(dispatch, "bounce", raise_)
    claimed = rig.service.exchange([(failed, Fate(Outcome.UNREACHABLE))], 10, 1000)
    assert [text.phone for text in claimed.texts] == [BOB]
