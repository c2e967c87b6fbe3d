"""Friends feel each other's presence, always in our words."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from engine import bot
from engine.cards import Card
from smsgame.sandbox.offline import Delivered, Offline
from smsgame.sandbox.simulation import Scenario, simulate
from tests.conversation.party import HANDS, PHONES, TRUTH, Party


def test_a_nudge_is_the_one_reminder_brought_forward():
    Party().deal().script("""
        Bob > NUDGE
        Bob < I've nudged Ann. ...
        Ann < Bob taps the table. / Still your turn! Your deputy will ...
        Cy > NUDGE
        Cy < They've had their reminder for this turn. ...
        Ann > NUDGE
        Ann < ...
        ~ 44m
    """)


def test_a_nudge_wakes_no_one():
    party = Party()
    party.offline.now = datetime(2027, 1, 4, 20, 50, tzinfo=ZoneInfo("US/Eastern")).timestamp()
    party.deal().text("Ann", "QUIET 21-8")
    party.wait(3600)
    assert list(party.text("Bob", "NUDGE")) == ["Bob"]


def test_a_reaction_rides_in_the_next_text_once_a_round_and_costs_none():
    party = Party().deal("QUICK")
    assert party.text("Cy", "I'll get you for that") == party.text("Cy", "hahaha") == {}
    inbox = party.text("Ann", "discard herring")
    assert all("Cy swears revenge." in inbox[name][0] for name in ("Ann", "Bob"))
    assert "cackles" not in inbox["Bob"][0]
    assert "revenge" not in party.text("Bob", "discard valet")["Cy"][0]


def test_a_laugh_neither_brings_a_player_back_nor_ends_a_question():
    party = Party().deal("QUICK")
    party.text("Cy", "AWAY")
    party.text("Cy", "lol")
    assert party.table.seats[2].away
    party.text("Ann", "discard herring?")
    party.text("Ann", "lol")
    assert "You discarded" in party.text("Ann", "SURE")["Ann"][0]


@pytest.mark.parametrize(("card", "told"), [(Card.A1, True), (Card.RED_HERRING_PURPLE, False)])
def test_the_loss_of_a_clue_is_told_at_once_and_of_a_spare_card_is_not(card, told):
    party = Party().deal("QUICK", **HANDS | {"Cy": [card, Card.RED_HERRING_GREEN]})
    assert ("Cy" in party.text("Ann", "steal cy purple")) is told


def test_everyone_hears_of_an_attempt_to_solve_and_what_it_means():
    party = Party().deal("QUICK", seen={"Ann": TRUTH})
    inbox = party.text("Ann", "SOLVE")
    assert "So Ann probably holds the killer." in inbox["Cy"][0]
    assert "Tried to solve: Ann." in party.text("Cy", "TABLE")["Cy"][0]
    assert "Ann tried to solve" in inbox["Bob"][0]


def test_hint_the_reminder_and_the_deputy_agree():
    party = Party().deal("QUICK")
    words = party.offline.words_for(party.table, 0, bot.best_move(party.table.view(0)))
    assert party.text("Ann", "HINT")["Ann"][0].startswith(f"Your deputy would {words}. You ")
    assert words in party.wait(30 * 60)["Ann"][0]


@pytest.mark.parametrize("bad", [False, True])
def test_every_text_of_a_game_says_whose_turn_it_is(bad):
    signs = ("'s turn", "our turn", " is ", "You are ", "Top Detective", "marked away", "asleep")
    for game in simulate(Offline(seed=5), Scenario(planners=2, bad=bad), 3, seed=5):
        texts = game.transcript[game.transcript.index((PHONES["Ann"], "DEAL")) :]
        for text in (text for text in texts if isinstance(text, Delivered)):
            assert any(sign in text.body.replace("so is", "") for sign in signs), text.body


def test_a_solo_game_names_its_bots_and_never_ends_before_the_first_turn():
    offline = Offline(seed=2)
    for number in range(90):
        texts = offline.text(f"+120255501{number + 10}", "SOLO Ann BAD")
        assert "Robo and Gizmo" in texts[0].body
        assert "AGAIN" not in texts[-1].body


@pytest.mark.parametrize("text", ["discard", "NOTES", "HINT"])
def test_a_reply_names_no_card_before_the_news_that_brought_it(text):
    party = Party().deal("QUICK")
    party.text("Ann", "swap cook for cy's green")
    [reply] = party.text("Cy", text)["Cy"]
    assert reply.startswith("Ann took your Red Herring and gave you Cook.")


def test_a_look_up_during_a_play_says_what_the_table_is_waiting_for():
    party = Party().deal("LIVE")
    party.text("Ann", "steal bob green")
    assert "Others may block" in party.text("Ann", "NOTES")["Ann"][0]
    assert "unless you reply PASS" in party.text("Bob", "NOTES")["Bob"][0]
