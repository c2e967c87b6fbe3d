"""A text that leaves late is still true, and nothing is answered that was never asked."""

import pytest

from engine import rules
from smsgame.carriers import SENT, Incoming
from smsgame.service.running import run
from smsgame.table.waits import Turn
from tests.service.rig import ANN, BOB, CY, DI, to


@pytest.mark.parametrize(("delay", "left"), [(12, 18), (20, 15), (45, 15)])
def test_a_delayed_alert_gives_the_seconds_left_which_are_never_under_half(stored, delay, left):
    stored.game("LIVE")
    stored.receive(ANN, "STEAL Bob green")
    stored.now += delay
    texts = stored.drain()
    assert [f" {left}s" in to(phone, texts)[0] for phone in (BOB, CY)] == [True] * 2
    assert stored.table_of(ANN).wait.deadline == stored.now + left


def test_the_seconds_of_someone_else_s_turn_are_when_it_ends(rig):
    rig.game("LIVE")
    rig.now += 100
    assert "Ann's turn ends in 80s" in to(BOB, rig.text(BOB, "TABLE"))[0]


def test_every_reply_arrives_in_order_however_late(stored):
    stored.game("QUICK")
    for body in ("HAND", "steal", "RULES block", "UNDO", "LEAVE"):
        stored.receive(ANN, body)
    stored.now += 20 * 60
    replies = to(ANN, stored.drain())
    expected = ["Hand, by colour", "Block cancels", "never mind", "Leave for good?"]
    assert [next(words for words in expected if words in body) for body in replies[-4:]] == expected
    assert "You've left" in to(ANN, stored.text(ANN, "SURE"))[0]


def test_a_yes_does_not_answer_a_question_that_has_not_left(stored):
    stored.game("QUICK")
    for body in ("HAND", "LEAVE", "yes"):
        stored.receive(BOB, body)
        stored.now += 70
    *_, question, crossed = to(BOB, stored.drain())
    assert ("Leave for good?" in question, "crossed" in crossed) == (True, True)
    assert stored.seat(BOB).present
    assert "You've left" in to(BOB, stored.text(BOB, "yes"))[0]


def test_a_no_does_not_refuse_a_latecomer_of_whom_the_host_has_yet_to_hear(rig):
    code = rig.table(rig.game("QUICK")).code
    rig.text(CY, "AWAY")
    rig.receive(DI, f"JOIN {code} Di")
    rig.receive(ANN, "no")
    rig.drain()
    assert "Di has taken" in to(ANN, rig.text(ANN, "SURE"))[0]


def test_a_question_that_was_filtered_is_not_open(rig):
    rig.game("QUICK")
    [question] = rig.text(BOB, "LEAVE")
    rig.callback(question, 30007)
    rig.text(BOB, "yes")
    assert rig.seat(BOB).present


def test_an_impatient_second_digit_does_not_pick_from_a_menu_that_has_not_left(rig):
    table_id = rig.game("QUICK", phones=(ANN, BOB))
    rig.text(BOB, "AWAY")
    rig.receive(ANN, "DISCARD herring")
    game = rig.table(table_id).game
    assert game.mover == 0
    rig.receive(ANN, "1")
    assert rig.table(table_id).game == game


@pytest.mark.parametrize("why", ["digits_from", "timed_out_at", "a late stamp"])
@pytest.mark.parametrize(("into_the_turn", "turns"), [(10, 1), (120, 2)])
def test_only_a_new_turn_waits_for_the_text_that_refuses_a_move(rig, why, into_the_turn, turns):
    table_id = rig.game("QUICK")
    rig.text(ANN, "DISCARD herring")
    sent_at = rig.now - 1 if why == "a late stamp" else None
    rig.now += into_the_turn

    def put_out_of_step(table_id, uow):
        seat = uow.table(table_id).seats[1]
        seat.digits_from = uow.now + 5 if why == "digits_from" else 0
        seat.timed_out_at = uow.now if why == "timed_out_at" else None

    run(rig.service.runtime, put_out_of_step, table_id)
    rig.service.receive(Incoming("SM1", BOB, "1", sent_at=sent_at))
    rig.now = rig.table(table_id).wait.deadline
    rig.service.sweep()
    rig.drain()
    assert rig.table(table_id).game.turns_played == turns


@pytest.mark.parametrize("command", ["?", "HAND", "TABLE"])
def test_a_command_is_answered_however_often_it_is_sent(rig, command):
    rig.game()
    assert all(rig.text(ANN, command) for _ in range(28))


def test_help_names_the_game_and_a_contact_unless_the_carrier_has(rig):
    assert rig.text(DI, "Help")[0].body.startswith("Good Cop, a card game by text. Contact: host@")
    rig.webhook(DI, "HELP", OptOutType="HELP")
    assert "Contact" not in rig.drain()[0].body


def test_a_game_set_aside_plays_on_once_its_fault_is_mended(stored, monkeypatch):
    table_id = stored.game("QUICK")
    with monkeypatch.context() as broken:
        broken.setattr(rules, "apply", None)
        stored.text(ANN, "DISCARD herring")
    stored.text(CY, "SOLO")
    assert stored.service.reopen_table(table_id)
    texts = stored.drain()
    assert to(ANN, texts)[0].startswith("Your turn")
    assert "back on" in to(BOB, texts)[0]
    table = stored.table(table_id)
    assert (type(table.wait), table.seats[2].player) == (Turn, None)
    assert not stored.service.reopen_table(table_id)
    stored.now += 8 * 24 * 3600
    stored.service.purge()
    assert stored.table(table_id)


def test_a_player_is_told_that_they_are_away_even_if_that_leaves_as_a_deadline_passes(rig):
    table_id = rig.game("LIVE QUICK")
    while not rig.seat(ANN).away:
        rig.drain()
        rig.receive(BOB, "STATS")
        rig.receive(CY, "STATS")
        rig.drain()
        rig.now = rig.table(table_id).wait.deadline
        rig.service.sweep()
    rig.now = rig.table(table_id).wait.deadline + 1
    assert "marked away" in " ".join(to(ANN, rig.drain()))


@pytest.mark.parametrize("wait", [5, 20 * 60])
def test_a_busy_phone_s_late_answers_agree_with_the_texts_that_overtook_them(rig, wait):
    rig.game("QUICK")
    for body in ["RULES"] * 4 + ["STATS", "HAND"]:
        rig.receive(ANN, body)
    rig.receive(ANN, "DISCARD herring")
    told = []
    while not any("You discarded" in body for body in told):
        texts = rig.service.exchange([], most=1000, rate=10**9).texts
        rig.service.exchange([(text, SENT) for text in texts], most=0, rate=10**9)
        told += [text.body for text in texts if text.phone == ANN]
    rig.now += wait
    late = " ".join(to(ANN, rig.drain()))
    assert "finished a game" in late
    assert "Hand, by colour" in late
    assert "You discarded" not in late
    assert "Your turn" not in late
