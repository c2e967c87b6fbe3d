"""A round is one text and one digit, and a digit picks only from a menu that its sender saw."""

import re

import pytest

from engine.cards import Card
from engine.moves import Discard
from smsgame.table import flow, waiting
from smsgame.table.advance import go_away
from smsgame.table.briefing import Tip
from smsgame.table.journal import By
from tests.conversation.party import COOK, HANDS, PHONES, TRUTH, VALET, Party


def offered(**hands):
    """Ann has moved, and holds an offer that she has had time to read."""
    party = Party().deal("QUICK", **hands)
    [result] = party.text("Ann", "discard herring")["Ann"]
    party.wait(30)
    return party, result


def lines(text):
    return re.findall(r"^\d .*", text, re.M)


def test_a_digit_plans_in_silence_and_one_text_gives_the_result_and_the_next_offer():
    party, result = offered()
    assert len(lines(result)) == 2
    assert party.text("Ann", "2") == {}
    assert party.table.seats[0].plan == party.table.seats[0].offer[1]
    party.text("Bob", "discard valet")
    [text] = party.text("Cy", "discard nanny")["Ann"]
    assert text.startswith("As planned: You ")
    assert "Plan your next:" in text
    party.wait(20)  # so the next may be a change of mind about the last, and is spelled out
    assert "UNDO drops it" in party.text("Ann", "1")["Ann"][0]


def test_the_first_digit_and_a_change_of_mind_are_confirmed():
    party, _ = offered()
    party.edit(lambda table: table.seats[0].tips_seen.remove(Tip.PLANNED))
    party.script("""
        Ann > 1
        Ann < Planned for your turn: ... Next time I'll just take your number, with no reply. ...
        Ann > 2
        Ann < Planned for your turn: ... UNDO drops it. / Bob's turn.
    """)


def test_a_digit_sent_before_the_offer_could_be_read_picks_nothing():
    party = Party().deal("QUICK")
    party.text("Ann", "1")
    assert party.text("Ann", "1")["Ann"][0].startswith("No move made: this menu is new.")
    assert party.table.seats[0].plan is None


def test_a_digit_picks_nothing_from_an_offer_that_has_yet_to_leave():
    party = Party().deal("QUICK")
    party.offline.receive(PHONES["Ann"], "1")
    party.offline.now += 30
    party.offline.receive(PHONES["Ann"], "1")
    assert party.table.seats[0].plan is None


def test_a_digit_that_crosses_the_turn_s_prompt_means_the_same_or_nothing():
    outcomes = set()
    for bobs_move in ("discard valet", "steal ann red", "search 6 valet", "search 3 valet"):
        party, _ = offered()
        offer = party.table.seats[0].offer
        party.text("Bob", bobs_move)
        party.text("Cy", "discard nanny")
        menu, turns = party.table.wait.menu, party.table.game.turns_played
        party.text("Ann", "2")
        played = party.table.game.turns_played > turns
        assert played == (menu == offer)
        outcomes.add(played)
    assert outcomes == {True, False}


def test_a_line_whose_spot_was_searched_meanwhile_is_not_planned_unseen():
    party, result = offered(
        **HANDS | {"Ann": [Card.CRIME_SCENE_RED, Card.RED_HERRING_RED, Card.RED_HERRING_PURPLE]}
    )
    number, spot = re.search(r"^(\d) .*search spot (\d)", result, re.M | re.I).groups()
    party.text("Bob", f"search {spot} valet")
    assert f"spot {spot} has been searched since" in party.text("Ann", number)["Ann"][0]
    assert party.table.seats[0].plan is None


def test_someone_who_ignores_two_offers_gets_no_more():
    party, offers = Party(smsgame_quiet_hours="off").deal("QUICK"), []
    for _ in range(4):
        for name in ("Ann", "Bob", "Cy"):
            party.wait(20 * 60)
            hand = party.table.game.hands[party.table.game.mover]
            spare = next(card for card in hand if card not in TRUTH)
            inbox = party.text(name, f"discard {spare.kind.replace('_', ' ')}")
            if party.table.game.mover == list(PHONES).index(name):
                inbox = party.text(name, "1")
            offers += ["Plan your next" in inbox["Ann"][0]] if name == "Ann" else []
    assert offers == [True, True, False, False]


def test_live_and_solo_games_make_no_offer():
    assert not lines(Party().deal("LIVE QUICK").text("Ann", "discard herring")["Ann"][0])
    party = Party()
    party.text("Ann", "SOLO Ann")
    assert "Plan your next" not in party.text("Ann", "1")["Ann"][0]


def test_at_five_seats_a_used_block_leaves_the_game():
    for seats, leaves in ((4, False), (5, True)):
        party = Party().lobby(*list(PHONES)[:seats])
        party.text("Ann", "DEAL")
        assert party.offline.table_of(PHONES["Ann"]).game.quick is leaves


def test_a_spoiled_plan_is_told_at_once_with_a_new_offer():
    party = Party().deal("QUICK")
    party.text("Cy", "steal bob green")
    party.text("Bob", "GUARD ME")
    party.text("Ann", "steal bob green")
    party.text("Bob", "PASS")
    [text] = party.wait(300)["Cy"]
    assert "Plan dropped: Bob has no green now." in text
    assert len(lines(text)) == 2


@pytest.mark.parametrize("after_planning", [["UNDO"], []])
def test_a_second_digit_that_crosses_the_prompt_is_not_played_from_another_menu(after_planning):
    party, _ = offered()
    offer = party.table.seats[0].offer
    for text in ["steal cy green", *after_planning]:
        party.text("Ann", text)
    party.text("Bob", "discard valet")
    party.text("Cy", "discard green herring")
    menu, turns = party.table.wait.menu, party.table.game.turns_played
    party.text("Ann", "2")
    assert party.table.game.turns_played == turns or menu == offer


def test_a_turn_keeps_its_menu_through_a_pause():
    party = Party().deal("QUICK")
    menu = party.table.wait.menu[::-1][:2]  # as an offer may have numbered it
    party.edit(lambda table: waiting.show_menu(table, menu))
    party.text("Bob", "PAUSE")
    party.text("Bob", "RESUME")
    assert party.table.wait.menu == menu


def test_an_offer_can_be_shown_to_a_mover_who_pauses_a_sleeping_game():
    party = Party().deal("QUICK", Ann=HANDS["Ann"], Bob=HANDS["Bob"])
    party.text("Ann", "discard herring")
    party.text("Ann", "AWAY")

    def time_out(table):
        flow.play(table, 1, Discard(VALET), By.DEPUTY, party.offline.now)
        go_away(table, 1)

    party.edit(time_out)
    party.text("Ann", "PAUSE")
    assert "You paused the game." in party.text("Ann", "HAND")["Ann"][0]


def test_a_plan_goes_on_with_another_card_of_the_same_face():
    party = Party().deal("QUICK")
    party.text("Cy", "discard the green herring")
    assert "Plan dropped" not in str(party.text("Ann", "steal Cy green"))
    assert (
        party.text("Bob", "discard valet")["Cy"][0].count("As planned: You discarded Red Herring")
        == 1
    )


def test_undo_drops_a_plan_even_when_we_have_asked_whether_to():
    party = Party().deal("QUICK")
    party.text("Cy", "discard nanny")
    party.script("""
        Cy > no
        Cy < Drop your planned move? ...
        Cy > UNDO
        Cy < Plan dropped. ...
    """)


def test_a_swap_that_could_take_the_winning_card_is_blocked_by_default():
    hands = {"Ann": HANDS["Ann"][:4], "Bob": [*HANDS["Bob"], COOK]}
    party = Party().deal(seen={"Bob": TRUTH}, **hands)
    assert "I'll use your Block" in party.text("Ann", "swap my herring for Bob's red")["Bob"][0]
