"""Order, expiry, pacing and quiet hours."""

from smsgame.table.pace import DAY, HOUR, MINUTE
from tests.service.rig import ANN, BOB, CY, DI, EVE, FLO, PHONES, to


def test_a_failing_phone_holds_up_its_own_texts_and_no_one_elses(stored):
    for phone, body in [(ANN, "RULES"), (ANN, "STATS")]:
        stored.receive(phone, body)
    (first,) = stored.claim()
    stored.refuse(first, 500)
    assert [text.phone for text in stored.text(BOB, "RULES")] == [BOB]
    assert [text.id for text in stored.wait(1)] == [first.id, first.id + 1]


def test_a_text_put_off_until_later_holds_up_no_reply(stored):
    (text,) = stored.text(ANN, "RULES")
    stored.callback(text, 30003)
    stored.now += 5 * MINUTE - 1
    assert len(stored.text(ANN, "STATS")) == 1


def test_a_prompt_that_went_stale_is_written_afresh_with_its_news(stored):
    stored.game()
    stored.receive(ANN, "DISCARD herring")
    ((stale_id,),) = stored.rows("SELECT max(id) FROM outbox")
    stored.now += 16 * MINUTE
    (fresh,) = [text for text in stored.drain() if text.phone == BOB]
    assert fresh.id > stale_id
    assert "Your turn" in fresh.body
    assert "Ann discarded" in fresh.body


def test_an_alert_is_not_sent_once_its_window_has_closed(rig):
    rig.game()
    rig.receive(ANN, "STEAL Bob green")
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
        rig.service.watch_carrier(lambda: True)
        rig.sweep_after(2)
    assert rig.table(table_id).game.turns_played == 1
