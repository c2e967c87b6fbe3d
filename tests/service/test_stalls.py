"""When nothing gets through, or the clock cannot be trusted, no one loses a turn."""

import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from smsgame.carriers.twilio.failures import advice
from smsgame.jobs import Jobs
from smsgame.service.inbound import reading_back
from smsgame.store import Store, StoreError
from smsgame.store.clock import DatabaseClock
from smsgame.table.pace import DAY, HOUR, MINUTE
from smsgame.table.waits import Over, Window
from tests.service.rig import ANN, BOB, CY, DI, EVE, to

NEVER_SEEN = 39999


def turns(rig, table_id):
    return rig.table(table_id).game.turns_played


@pytest.mark.parametrize("how", ["refusing", "bouncing"])
@pytest.mark.parametrize(
    "code", [30034, 30032, 30023, 30002, 63038, 21606, 30007, 30008, 21408, 30005, NEVER_SEEN]
)
def test_while_every_text_fails_clocks_stop_and_the_news_keeps(rig, how, code):
    table_id = rig.game("LIVE QUICK")
    rig.run_for(20)
    rig.receive(ANN, "DISCARD herring")
    rig.run_for(15 * MINUTE, every=3, **{how: lambda _: code})
    assert turns(rig, table_id) == 1
    assert all(seat.present for seat in rig.table(table_id).seats)
    assert f"texts are not getting through. {advice(code)}" in rig.problems()
    arrived = []
    while "Your turn" not in " ".join(to(BOB, arrived)):
        arrived += rig.run_for(15, every=3)
        assert turns(rig, table_id) == 1
    arrived += rig.run_for(30, every=3)
    assert "Ann discarded" in " ".join(to(BOB, arrived))
    assert "You discarded" in " ".join(to(ANN, arrived))
    assert rig.problems() == []
    rig.run_for(10 * MINUTE, every=3)
    assert turns(rig, table_id) > 1


def test_a_stall_that_starts_with_one_reminder_costs_no_turn(stored):
    table_id = stored.game("LIVE QUICK")
    stored.run_for(10 * MINUTE, every=3, bouncing=lambda _: NEVER_SEEN)
    assert turns(stored, table_id) == 0
    assert "texts are not getting through" in " ".join(stored.problems())


def test_a_long_stall_spends_little(rig):
    rig.game("LIVE")
    before = rig.spent()
    rig.receive(ANN, "STEAL Bob green")
    rig.run_for(2 * HOUR, every=3, bouncing=lambda _: 30034)
    assert rig.spent() - before < 80
    assert isinstance(rig.table_of(ANN).wait, Window)


@pytest.mark.parametrize("how", ["refusing", "bouncing"])
@pytest.mark.parametrize("failing", [{BOB}, {BOB, CY}], ids=["one", "two"])
def test_phones_that_fail_while_others_do_not_are_handed_to_their_deputies(rig, how, failing):
    table_id = rig.game("LIVE QUICK")
    rig.receive(ANN, "DISCARD herring")
    rig.run_for(12 * MINUTE, every=3, **{how: lambda text: text.phone in failing and NEVER_SEEN})
    assert rig.seat(BOB).away
    assert turns(rig, table_id) > 1


def test_a_few_phones_that_are_always_refused_cannot_keep_everyone_s_clocks_stopped(rig):
    table_id = rig.game("LIVE QUICK")
    refused = [f"+120355501{line:02}" for line in range(5)]

    def run_for(seconds):
        rig.run_for(seconds, every=2, refusing=lambda text: text.phone in refused and NEVER_SEEN)

    for phone in refused:
        rig.receive(phone, "RULES")
        run_for(4)
    run_for(10 * MINUTE)
    assert turns(rig, table_id) > 0


def test_a_stall_that_finds_a_backlog_marks_no_one_away(rig):
    rig.game("LIVE QUICK")
    for body in ("TABLE", "STATS", "RULES", "NOTES", "DISCARD herring"):
        rig.receive(ANN, body)
    rig.receive(DI, "RULES")
    rig.now += 1
    rig.accept(*(text for text in rig.claim() if text.phone != ANN))
    rig.sweep_after(21)
    rig.run_for(MINUTE, bouncing=lambda _: NEVER_SEEN)
    assert rig.seat(ANN).present


def test_a_player_who_texts_us_late_in_a_stall_is_answered_at_once(stored):
    stored.game("LIVE QUICK")
    stored.receive(ANN, "DISCARD herring")
    stored.run_for(30 * MINUTE, every=10, bouncing=lambda _: NEVER_SEEN)
    stored.receive(BOB, "STATS")
    assert to(BOB, stored.run_for(2))


@pytest.mark.parametrize("gap", [4, 10])
@pytest.mark.parametrize("away", ["we", "twilio"])
def test_a_short_gap_just_before_a_live_deadline_costs_no_block(rig, gap, away):
    table_id = rig.game("LIVE")
    rig.text(ANN, "STEAL Bob green")
    rig.run_for(30 - gap)
    rig.miss(BOB, "BLOCK")
    if away == "we":
        rig.sweep_after(gap)
    else:
        rig.twilio.answers = False
        rig.run_for(gap + 1)
        rig.twilio.answers = True
    assert "blocked your" in " ".join(to(ANN, rig.run_for(10)))
    assert turns(rig, table_id) == 1


def test_an_alert_that_bounces_is_tried_again_inside_its_window_and_no_one_else_can_tell(rig):
    table_id = rig.game()
    rig.receive(ANN, "STEAL Bob green")
    fails = iter([30003, 30003])
    arrived = rig.run_for(290, bouncing=lambda text: text.phone == BOB and next(fails, None))
    assert "is stealing" in to(BOB, arrived)[0]
    assert (len(to(ANN, arrived)), to(CY, arrived)) == (1, [])
    assert rig.seat(BOB).present
    assert turns(rig, table_id) == 0


def test_after_an_outage_an_opt_out_is_read_back_before_anything_is_sent(stored):
    stored.game("QUICK")
    stored.run_for(2)
    stored.receive(ANN, "DISCARD herring")
    stored.miss(BOB, "please stop texting me")
    stored.now += HOUR
    stored.wall += HOUR
    assert stored.drain() == []
    stored.service.sweep()
    assert stored.drain() == []
    assert not [body for body in to(BOB, stored.run_for(5)) if "Your turn" in body]
    assert stored.player(BOB).opted_out


def test_a_missed_move_is_played_on_its_own_turn_once_and_never_on_a_later_one(rig):
    rig.run_for(1)
    rig.text(DI, "SOLO Di")
    while rig.table_of(DI).game.pending:
        rig.text(DI, "PASS")
    before = rig.table_of(DI).game.turns_played
    for _ in range(2):
        rig.now += 5
        rig.miss(DI, "1")
    rig.sweep_after(HOUR)
    told = to(DI, rig.run_for(3 * MINUTE))
    assert before < rig.table_of(DI).game.turns_played <= before + 3
    assert sum("reached me late" in body for body in told) == 1


def test_a_text_lost_on_the_way_while_we_are_up_is_read_back_within_a_minute(rig):
    table_id = rig.game("QUICK")
    rig.run_for(5)
    rig.miss(ANN, "DISCARD herring")
    rig.run_for(61)
    assert turns(rig, table_id) == 1


def test_one_missed_text_that_cannot_be_handled_holds_up_no_other(rig, monkeypatch):
    rig.game("QUICK")
    rig.run_for(5)
    rig.miss(DI, "RULES")
    rig.miss(BOB, "STOP")
    receive = reading_back.receive

    def receive_or_raise(runtime, text):
        if text.phone == DI:
            raise StoreError("Its game is in a newer format.")
        receive(runtime, text)

    monkeypatch.setattr(reading_back, "receive", receive_or_raise)
    rig.run_for(61)
    assert rig.player(BOB).opted_out
    monkeypatch.undo()
    assert to(DI, rig.run_for(10))


def test_a_missed_stop_does_not_undo_a_later_start(rig):
    rig.run_for(1)
    rig.text(ANN, "STOP")
    rig.miss(ANN, "STOP")
    rig.now += 5
    rig.text(ANN, "START")
    rig.run_for(70)
    assert not rig.player(ANN).opted_out


@pytest.mark.parametrize("steps", [[-10 * MINUTE], [DAY, -DAY], [30 * DAY, -30 * DAY]], ids=str)
def test_a_clock_that_is_stepped_stops_nothing_and_costs_no_turn(stored, steps):
    stored.wall = stored.now
    table_id = stored.game("LIVE QUICK")
    stored.run_for(5, rate=1)
    for step in steps:
        stored.receive(EVE, "RULES")
        stored.sweep_after(step)
        stored.service.purge()
        stored.run_for(20, rate=1)
    assert turns(stored, table_id) == 0
    stored.receive(ANN, "DISCARD herring")
    assert "Your turn" in to(BOB, stored.run_for(8, rate=1))[0]
    stored.run_for(200, rate=1, every=2)
    assert turns(stored, table_id) == 2
    assert not isinstance(stored.table(table_id).wait, Over)


def test_the_jobs_do_not_wait_for_a_clock_that_has_gone_back(rig):
    jobs = Jobs(rig.service, rig.twilio)
    jobs._scheduler.start(paused=True)
    earlier = datetime.now(UTC) - timedelta(days=1)
    jobs.catch_up(earlier)
    assert {job.next_run_time for job in jobs._scheduler.get_jobs()} == {earlier}
    jobs.stop()


def test_two_servers_whose_clocks_differ_still_time_a_turn_out(stored, make_rig):
    ahead = make_rig(database_url=stored.settings.database_url)
    stored.wall = stored.now
    ahead.now = ahead.wall = stored.now + 12
    table_id = stored.game("LIVE QUICK")
    for _ in range(200):
        stored.run_for(2, every=2)
        ahead.run_for(2, every=2)
    assert turns(stored, table_id) >= 1


def test_on_postgresql_every_server_keeps_the_database_s_time(cluster, monkeypatch):
    true_time = time.time
    monkeypatch.setattr(time, "time", lambda: true_time() + HOUR)
    with closing(Store(cluster.new_database().replace("://", "+psycopg://"))) as store:
        assert DatabaseClock(store)() == pytest.approx(true_time(), abs=5)


def test_a_missed_digit_is_played_though_the_clock_has_since_restarted(rig):
    table_id = rig.game("LIVE QUICK")
    rig.run_for(170)
    rig.miss(ANN, "1")
    rig.sweep_after(20)
    assert "crossed" not in " ".join(to(ANN, rig.run_for(5)))
    assert turns(rig, table_id) == 1


@pytest.mark.parametrize("lead", [3, 25])
def test_a_move_whose_webhook_is_lost_just_before_its_deadline_is_played(rig, lead):
    rig.run_for(30)
    rig.game("LIVE QUICK")
    rig.run_for(180 - lead)
    rig.miss(ANN, "DISCARD herring")
    assert to(ANN, rig.run_for(lead + 2))[0].startswith("You discarded")


def test_a_carrier_that_is_slow_to_read_back_keeps_no_clock_stopped(rig):
    table_id = rig.game("LIVE QUICK")

    def slowly(_since):
        for _ in range(5):
            rig.now, rig.wall = rig.now + 1, rig.wall + 1
            if not sweeping:
                rig.service.sweep(rig.twilio)
        return []

    rig.twilio.missed = slowly
    until = rig.now + 200
    while rig.now < until:
        rig.now, rig.wall, sweeping = rig.now + 1, rig.wall + 1, True
        rig.service.sweep(rig.twilio)
        sweeping = False
        rig.service.read_back(rig.twilio)
        rig.drain()
    assert turns(rig, table_id) == 1


def test_strangers_whose_numbers_take_no_texts_stop_no_one_s_clock(rig):
    table_id = rig.game("LIVE")
    rig.text(ANN, "STEAL Bob green")
    rig.run_for(15)
    rig.receive(DI, "RULES")
    rig.receive(EVE, "RULES")
    rig.run_for(17, bouncing=lambda text: text.phone in (DI, EVE) and 30006)
    assert (turns(rig, table_id), rig.problems()) == (1, [])
