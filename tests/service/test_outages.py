from collections import Counter

import pytest
from sqlalchemy import event

from engine import rules
from engine.cards import Card
from smsgame.carriers.twilio.failures import COUNTRY_OFF
from smsgame.store import reports
from smsgame.table.pace import HOUR
from smsgame.table.waits import Window
from tests.service.rig import ANN, BOB, CY, DI, EVE, to


def test_after_our_downtime_a_turn_starts_again(stored):
    table_id = stored.game()
    stored.service.sweep()
    stored.sweep_after(2 * HOUR)
    (text,) = stored.drain()
    table = stored.table(table_id)
    assert (text.phone, table.game.turns_played) == (ANN, 0)
    assert "Your turn" in text.body
    assert table.wait.deadline == stored.now + 0.75 * HOUR


def test_after_our_downtime_a_block_can_still_be_played(stored):
    stored.game()
    stored.text(ANN, "STEAL Bob green")
    stored.service.sweep()
    stored.sweep_after(HOUR)
    assert "is stealing" in to(BOB, stored.drain())[0]
    assert "blocked your" in to(ANN, stored.text(BOB, "BLOCK"))[0]


@pytest.mark.parametrize(
    ("twilio_answers", "error"), [(False, 503), (True, 503), (False, 20003)], ids=str
)
def test_twilios_outage_costs_no_block_and_ends_in_no_burst(stored, twilio_answers, error):
    table_id = stored.game("LIVE")
    stored.service.sweep()
    stored.now += 10
    for phone, body in [(BOB, "TABLE"), (BOB, "NOTES"), (ANN, "STEAL Bob green")]:
        stored.receive(phone, body)
    stored.twilio.answers = twilio_answers
    stored.run_for(120, refusing=lambda _: error)
    assert isinstance(stored.table(table_id).wait, Window)
    stored.twilio.answers = True
    texts = stored.run_for(40)
    assert max(Counter(text.phone for text in texts if text.purpose != "reply").values()) <= 2
    assert "is stealing" in to(BOB, texts)[-1]
    assert "blocked your" in to(ANN, stored.text(BOB, "BLOCK"))[-1]


def test_twilios_outage_is_noticed_with_nothing_to_send(rig):
    table_id = rig.game("LIVE")
    rig.service.sweep()
    rig.twilio.answers = False
    rig.run_for(240)
    rig.twilio.answers = True
    rig.run_for(10)
    table = rig.table(table_id)
    assert (table.game.turns_played, table.seats[0].missed_turns) == (0, 0)
    assert table.wait.deadline > rig.now + 170


def test_phones_in_a_country_that_is_switched_off_stop_no_ones_clock(rig):
    table_id = rig.game("LIVE")
    rig.text(ANN, "STEAL Bob green")
    rig.receive(DI, "RULES")
    rig.receive(EVE, "RULES")
    rig.run_for(30, refusing=lambda _: COUNTRY_OFF)
    assert rig.table(table_id).game.turns_played == 1


def test_a_full_disk_answers_503_and_the_retry_acts_once(make_rig, tmp_path):
    rig = make_rig(database_url=f"sqlite:///{tmp_path}/smsgame.db")

    def fill_the_disk(connection, _record):
        connection.execute("PRAGMA max_page_count = 1")  # no more pages than it has

    event.listen(rig.store.engine, "connect", fill_the_disk)
    rig.store.close()
    phones = (f"+120355501{line:02}" for line in range(100))
    phone = next(p for p in phones if rig.webhook(p, "SOLO Ann", sid=p[1:]).status_code == 503)
    assert rig.player(phone) is None
    event.remove(rig.store.engine, "connect", fill_the_disk)
    rig.store.close()
    assert rig.webhook(phone, "SOLO Ann", sid=phone[1:]).status_code == 200
    assert len(to(phone, rig.drain())) == 1


def test_an_unreachable_database_answers_503_until_it_is_back(make_rig, cluster):
    rig = make_rig(database_url=cluster.new_database())
    rig.game()
    cluster.stop()
    try:
        statuses = [rig.webhook(ANN, "DISCARD herring", sid="SM1").status_code for _ in range(2)]
    finally:
        cluster.start()
    assert statuses == [503, 503]
    assert rig.webhook(ANN, "DISCARD herring", sid="SM1").status_code == 200
    assert "You discarded" in to(ANN, rig.drain())[0]


@pytest.mark.parametrize("cause", ["a move", "a timer"])
def test_a_game_that_raises_is_set_aside_and_others_go_on(stored, monkeypatch, caplog, cause):
    broken = stored.game("QUICK")
    sound = stored.game("QUICK", phones=(DI, EVE))
    apply = rules.apply

    def apply_or_raise(state, *move):
        if len(state.hands) == 3:
            raise RuntimeError(f"holding {Card.SUSPECT_1.name}")
        return apply(state, *move)

    monkeypatch.setattr(rules, "apply", apply_or_raise)
    if cause == "a move":
        assert stored.webhook(ANN, "DISCARD herring").status_code == 200
    stored.now += 0.75 * HOUR
    texts = stored.wait(60)
    for phone in (ANN, BOB, CY):
        (told,) = to(phone, texts)
        assert "fault" in told
    assert stored.table(sound).game.turns_played == 1
    with stored.store.session() as session:
        (aside,) = reports.tables_aside(session, 10)
    assert (aside.id, aside.fault.split()[0]) == (broken, "RuntimeError")
    assert broken in caplog.text
    assert "SUSPECT" not in caplog.text + aside.fault
    assert "JOIN" in to(ANN, stored.text(ANN, "NEW"))[0]
