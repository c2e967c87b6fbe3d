import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from bench.speed.rig import wait_until
from engine.cards import Kind
from smsgame.carriers import Incoming
from smsgame.service import running
from smsgame.store import StoreError
from smsgame.store.players import Players
from smsgame.table.waits import Lobby
from tests.service.rig import ANN, BOB, CY, DI, EVE, FLO, PHONES, at_once, to

TOO_LATE = "No play is open to a Block"


@pytest.fixture(autouse=True)
def slow_steps(monkeypatch):
    """Dawdle between loading and saving, so that a missing lock cannot go unnoticed."""
    finish = running.finish
    monkeypatch.setattr(running, "finish", lambda *args: (time.sleep(0.01), finish(*args))[1])


@pytest.fixture(params=["first", "second"])
def race(request):
    """Runs two calls that overlap, with a head start for each in turn."""

    def run(*calls):
        leader, follower = calls if request.param == "first" else calls[::-1]
        at_once(leader, lambda: (time.sleep(0.003), follower()))

    return run


def texting(rig, phone, body):
    return partial(rig.receive, phone, body)


def blocks_played(rig, table_id):
    return sum(card.kind is Kind.BLOCK for card in rig.table(table_id).game.discards)


def test_a_webhook_delivered_eight_times_at_once_acts_once(stored):
    stored.lobby([ANN])
    at_once(*[partial(stored.service.receive, Incoming("SM1", ANN, "BOT"))] * 8)
    assert len(stored.table_of(ANN).seats) == 2
    assert len(stored.drain()) == 1


def test_a_strangers_first_texts_at_once_make_one_player_at_one_table(stored):
    at_once(*[texting(stored, ANN, "NEW Ann")] * 3)
    assert stored.rows("SELECT id FROM game_table") == [(stored.player(ANN).table_id,)]
    assert sum("Msg & data rates" in body for body in to(ANN, stored.drain())) == 1


def test_two_blocks_at_once_spend_one(stored):
    table_id = stored.game("LIVE")
    stored.text(ANN, "STEAL Bob green")
    at_once(texting(stored, BOB, "BLOCK"), texting(stored, CY, "BLOCK"))
    texts, hands = stored.drain(), stored.table(table_id).game.hands
    assert blocks_played(stored, table_id) == 1
    (late,) = [phone for phone in (BOB, CY) if TOO_LATE in " ".join(to(phone, texts))]
    assert Kind.BLOCK in [card.kind for card in hands[PHONES.index(late)]]


def test_a_block_against_the_closing_timer_has_one_outcome(stored, race):
    table_id = stored.game()
    stored.text(ANN, "STEAL Bob green")
    stored.now = stored.table(table_id).wait.deadline
    race(texting(stored, BOB, "BLOCK"), stored.service.sweep)
    texts, blocked = stored.drain(), blocks_played(stored, table_id) == 1
    assert stored.table(table_id).game.turns_played == 1
    assert ("blocked your" in " ".join(to(ANN, texts))) == blocked
    assert ("You stole" in " ".join(to(ANN, texts))) != blocked
    assert (TOO_LATE in " ".join(to(BOB, texts))) != blocked


def test_a_move_against_the_turn_limit_is_played_or_called_late(stored, race):
    table_id = stored.game("QUICK")
    stored.now = stored.table(table_id).wait.deadline
    race(texting(stored, ANN, "DISCARD herring"), stored.service.sweep)
    told, table = " ".join(to(ANN, stored.drain())), stored.table(table_id)
    assert (table.game.turns_played, table.seats[0].plan) == (1, None)
    assert ("Time ran out" in told) == ("Too late" in told)
    assert "Time ran out" in told or "You discarded Red Herring" in told


def test_two_joins_for_the_last_seat_seat_one(stored):
    code = stored.lobby([ANN, BOB, CY, DI])
    at_once(texting(stored, EVE, f"JOIN {code} Eve"), texting(stored, FLO, f"JOIN {code} Flo"))
    texts, table = stored.drain(), stored.table_of(ANN)
    winner, loser = (EVE, FLO) if table.seats[4].name == "Eve" else (FLO, EVE)
    assert (len(table.seats), stored.player(loser).table_id) == (5, None)
    assert "You're in" in to(winner, texts)[0]
    assert "full" in to(loser, texts)[0]


def test_a_join_against_the_deal_is_dealt_in_or_turned_away(stored, race):
    code = stored.lobby([ANN, BOB])
    race(texting(stored, CY, f"JOIN {code} Cy"), texting(stored, ANN, "DEAL"))
    told, table = " ".join(to(CY, stored.drain())), stored.table_of(ANN)
    seated = len(table.seats) == 3
    assert len(table.game.hands) == len(table.seats)
    assert [bool(stored.player(CY).table_id), "You're in" in told, "Hand:" in told] == [seated] * 3


def test_two_hosts_who_join_each_other_end_up_at_one_table(stored, monkeypatch):
    anns, bobs = stored.lobby([ANN]), stored.lobby([BOB])
    stored.text(ANN, f"JOIN {bobs} Di")
    stored.text(BOB, f"JOIN {anns} Cy")
    lock = Players.lock  # each now holds its own table before asking for the other: a deadlock
    monkeypatch.setattr(Players, "lock", lambda *args: (time.sleep(0.02), lock(*args))[1])
    at_once(texting(stored, ANN, "SURE"), texting(stored, BOB, "SURE"))
    assert stored.player(ANN).table_id == stored.player(BOB).table_id
    assert isinstance(stored.table_of(ANN).wait, Lobby)


def test_servers_that_sweep_together_time_a_turn_out_once(stored):
    table_id = stored.game("QUICK")
    stored.now = stored.table(table_id).wait.deadline
    at_once(*[stored.service.sweep] * 4)
    assert stored.table(table_id).game.turns_played == 1


def test_servers_that_send_together_claim_each_text_once_and_one_a_phone(stored):
    for phone in PHONES:
        stored.receive(phone, "RULES")
        stored.receive(phone, "STATS")
    claimed = [text for texts in at_once(*[stored.claim] * 4) for text in texts]
    assert sorted(text.phone for text in claimed) == sorted(PHONES)
    assert stored.spent() == sum(text.segments for text in claimed)


def test_a_server_that_hangs_with_a_lock_makes_others_give_up(database_url, make_rig, monkeypatch):
    monkeypatch.setattr("smsgame.store.engines.WAIT_SECONDS", 0.3)
    hung, other = make_rig(database_url=database_url), make_rig(database_url=database_url)
    table_id = hung.game()
    with hung.store.write() as transaction:
        transaction.tables.lock(table_id)
        with pytest.raises(StoreError):
            other.receive(ANN, "DISCARD herring")
    assert "You discarded" in to(ANN, other.text(ANN, "DISCARD herring"))[0]


def test_the_sender_holds_no_text_while_it_waits_for_the_status(make_rig, cluster):
    """A deal takes the status and then hurries its players' texts, so that would deadlock."""
    rig = make_rig(database_url=cluster.new_database())
    rig.receive(ANN, "RULES")
    with ThreadPoolExecutor(1) as sender:
        with rig.store.write() as deal:
            deal.status.lock()
            claimed = sender.submit(rig.claim)
            wait_until(lambda: rig.rows("SELECT 1 FROM pg_locks WHERE NOT granted"))
            assert rig.rows("SELECT id FROM outbox FOR UPDATE SKIP LOCKED")
        assert claimed.result()


def test_after_a_clock_step_the_sweep_waits_for_no_table_with_the_status_held(make_rig, cluster):
    rig = make_rig(database_url=cluster.new_database())
    table_id = rig.game()
    rig.service.sweep()
    with ThreadPoolExecutor(1) as jobs:
        with rig.store.write() as look_up:
            look_up.tables.lock(table_id)
            swept = jobs.submit(rig.sweep_after, -600)
            wait_until(lambda: rig.rows("SELECT 1 FROM pg_locks WHERE NOT granted"))
            assert rig.rows("SELECT id FROM status FOR UPDATE SKIP LOCKED")
        swept.result()
