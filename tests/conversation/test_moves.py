import re

import pytest
from msgspec.structs import replace

from engine import bot
from engine.cards import Card
from smsgame.gsm import MAX_SEGMENTS, segments
from tests.conversation.party import COOK, HANDS, NANNY, PHONES, TRUTH, Party

NO_BLOCKS = HANDS | {"Bob": [card for card in HANDS["Bob"] if card is not Card.BLOCK_PURPLE]}


def test_a_turn_prompt_gives_the_deadline_the_need_the_hand_and_a_menu():
    lines = Party().deal().prompt.splitlines()
    assert lines[0] == "Your turn, by 9:45am. Need: all 3 clues."
    assert lines[1] == "Hand: Cook, Crime Scene, Fair Play, Foul Play, Red Herring"
    assert [line[:2] for line in lines[2:]] == ["1 ", "2 ", "3 ", "Re"]


def test_news_waits_for_each_players_next_text():
    Party().deal("QUICK", **NO_BLOCKS).script("""
        Ann > steal bob green
        Ann < You stole Bob's green clue. It says the killer hummed a waltz, so is musical. That leaves Cook, ...
        Bob < Your turn, ... / Ann stole your green clue. / Hand: ...
        Bob > discard valet
        Bob < You discarded Valet. You drew ...
        Cy < Your turn, ... / Ann stole Bob's green. Bob discarded... / Hand: ...
    """)


def test_missing_parts_are_asked_for_one_at_a_time_and_digits_answer_them():
    Party().deal("QUICK").script("""
        Ann > swap
        Ann < Swap with whom? 1 Bob, 2 Cy
        Ann > 2
        Ann < Swap for which of Cy's colours? 1 red, 2 purple, 3 green, 4 blue
        Ann > TABLE
        Ann < You: 5 red / Bob: 1 red, 1 purple, 1 green, 2 blue / Cy: ... / Spots: 1 ... / Deck 16, discards 0 / Your turn...
        Ann > green
        Ann < Give which card for Cy's green? ...
        Ann > leave
        Ann < Give which card for Cy's green? ...
        Ann > foul play
        Ann < You swapped Foul Play for Cy's Red Herring. ...
        Bob < Your turn...
    """)


def test_a_digit_still_answers_our_question_after_an_aside_but_yes_does_not():
    Party().deal().script("""
        Ann > search, leave herring
        Ann < Search which spot? ...
        Ann > GUARD ALL
        Ann < GUARD ALL: ...
        Ann > 2
        Ann < You took ... from spot 2, left Red Herring. ...
        Bob < Your turn...
        Bob > discard valet?
        Bob < Nothing done yet. ...
        Bob > block?
        Bob < I didn't take that as BLOCK; ...
        Bob > yes
        Bob < There's nothing to confirm. ...
    """)


def test_leave_herring_answers_the_question_and_leaves_no_game():
    Party().deal().script("""
        Ann > search 4
        Ann < Leave which card at spot 4? ...
        Ann > leave herring
        Ann < You took ... from spot 4, left Red Herring. ...
        Bob < Your turn...
    """)


def test_a_part_with_one_possible_value_is_filled_in():
    Party().deal("QUICK", Ann=HANDS["Ann"], Bob=[Card.RED_HERRING_BLUE] * 2).script("""
        Ann > steal
        Ann < You stole Bob's Red Herring. ...
        Bob < Your turn...
    """)


def test_a_refusal_says_why_and_what_would_work_and_costs_no_turn():
    party = Party().deal()
    before = party.table.game
    party.script("""
        Ann > ask bob
        Ann < That takes an Interrogate card, and you have none. / Your turn... / 1 ...
        Ann > search 12 herring
        Ann < The spots are 1 to 9. Search which spot? ...
        Ann > undo
        Ann < OK, never mind that. / Your turn...
        Ann > steal ann red
        Ann < You can't pick yourself. Steal from whom? 1 Bob, 2 Cy
        Ann > discard nanny
        Ann < You don't hold Nanny. Discard which card? ...
        Ann > search 4 crime scene
        Ann < Leave which card at spot 4? ...
        Ann > 7
        Ann < Leave which card at spot 4? ...
        Ann > HAND
        Ann < Your turn... / Hand, by colour: / Red: Cook, ... / 1 ...
        Ann > 7
        Ann < There's no option 7. / Your turn...
        Bob > 1
        Bob < No move made: there is no menu to pick from just now. / Ann's turn until 9:45am.
        Bob > thanks
    """)
    assert party.table.game == before


def test_a_certain_solve_needs_no_confirming_and_the_ending_tells_everyone():
    party = Party().deal("QUICK", seen={"Ann": TRUTH}, **NO_BLOCKS)
    assert "You can solve it!" in party.prompt
    assert "\n1 Solve: accuse Cook\n" in party.prompt
    party.script("""
        Ann > discard cook
        Ann < Discard Cook? You can win with Cook: text SOLVE instead. Reply SURE, or UNDO.
        Ann > no
        Ann < OK, never mind that. ...
        Ann > I have uncovered the truth!
        Ann < You win: Top Detective! The killer was Cook, who wore gloves, hummed a waltz and smelled of jam. / Cook confesses: "..." / You had all 3 clues at 9am, and no one stopped you. Score: you 1, Bob 0, Cy 0. / Text AGAIN for a rematch. ...
        Bob < Ann wins: Top Detective! The killer was Cook, ... AGAIN ...
        Cy < Ann wins: ...
        Ann > STATS
        Ann < You've finished 1 game and won 1.
        Cy > AGAIN
        Cy < Rematch! I've invited the others. ...
        Ann < Cy wants a rematch of Good Cop! Text AGAIN to join.
        Bob < Cy wants a rematch ...
        Ann > again
        Ann < You're in, Ann! We play QUICK. / At table ...: Cy, Ann. Cy will deal.
        Cy < Ann joined. ...
    """)


def test_a_wrong_guess_puts_the_solver_out_and_frees_their_phone():
    Party().deal("QUICK", seen={"Ann": TRUTH[:2]}, **NO_BLOCKS).script("""
        Ann > SOLVE Cook
        Ann < You haven't seen the blue clue, and a wrong guess puts you out. To guess for Cook, pick one: 1 smelled of jam, 2 ...
        Ann > 2
        Ann < Accuse Cook, who ...? That's a guess: if any part is wrong, you're out. Reply SURE, or UNDO.
        Ann > ok
        Ann < Accuse Cook, ...
        Ann > yes
        Ann < You accused Cook, ... Wrong! ... You're out; I'll text you the ending. ...
        Bob < Your turn, ... Need: Cook's card (red, in the deck). / Ann accused Cook, ... Wrong, so Ann is out! ...
        Cy < Ann accused Cook, ...
        Ann > AGAIN
        Ann < Your last game is still being played; ...
        Ann > NEW
        Ann < Table open, Ann! ...
        Cy > LEAVE
        Cy < Leave for good? ...
        Cy > SURE
        Cy < You've left the table. ...
        Bob > LEAVE
        Bob < Leave for good? ...
        Bob > SURE
        Bob < You've left the table. ...
        Ann < Cy left; ... / Case closed, no winner: only bots were left. The killer was Cook, ...
    """)


def test_a_steal_that_would_leave_no_winner_is_confirmed_and_never_offered():
    party = Party().deal("QUICK", Ann=HANDS["Ann"], Bob=[Card.B1])
    assert "steal" not in party.prompt.lower()
    party.script("""
        Ann > steal bob green
        Ann < Steal Bob's green? That's their last card: ... nobody would win. Reply SURE, or UNDO.
        Ann > SURE
        Ann < ... Bob has no cards left and is out. / Case closed, no winner: it takes two detectives to solve it. ...
        Bob < ... You have no cards left. / Case closed, no winner: ...
    """)


def test_bad_cop_refuses_a_frame_that_does_not_fit_privately():
    party = Party().deal("BAD QUICK", Ann=[COOK, NANNY, *TRUTH], Bob=[Card.RED_HERRING_BLUE])
    party.script("""
        Ann > solve nanny
        Ann < To frame Nanny you need a purple, a green and a blue clue that fit ... 1 Solve: frame Cook ...
        Ann > NOTES
        Ann < Closest frame: Cook. You hold Cook, gloves clue, ...
        Ann > solve
        Ann < You win: Top Detective! Cook was framed as the one who wore gloves, ...
        Bob < Ann wins: ...
    """)


def test_the_notebook_remembers_what_was_seen_and_where():
    hands = HANDS | {"Ann": [Card.INTERROGATE_BLUE, Card.A1, Card.C1], "Bob": [Card.B1, COOK]}
    Party().deal("QUICK", **hands).script("""
        Ann > ask bob
        Ann < Bob holds Cook, green clue. Green clue: the killer hummed a waltz, so is musical. So the killer is Cook! ...
        Bob < Your turn... Ann saw your hand. ...
        Ann > NOTES
        Ann < Purple clue: wore gloves / Green clue: hummed a waltz / Blue clue: smelled of jam / The killer: Cook / Cook with Bob. ...
        Ann > SUSPECTS
        Ann < Cook: chilly, musical, sticky / Cleared by your clues: Valet, ...
        Cy > LOG
        Cy < Lately: Ann saw Bob's hand. / Bob's turn.
        Cy > rules interrogate
        Cy < Interrogate: see one rival's hand. ...
        Cy > ?
        Cy < Bob's turn until 9:45am. / Plan ahead with: STEAL Ann, SOLVE, DISCARD. ... / Any time: HAND, ...
    """)


def test_each_tip_is_given_once():
    party = Party().deal("LIVE QUICK", tips=True, seen={"Bob": TRUTH[:1]})
    heard = []
    for name in ["Ann", "Bob", "Cy"] * 4:
        heard += party.text(name, "1").get("Bob", [])
    tips = [line[:20] for body in heard for line in body.splitlines() if line.startswith("Tip:")]
    assert len(tips) == len(set(tips)) >= 2
    assert any("GUARD" in body for body in heard)


def test_a_robot_is_soon_met_with_silence_and_a_command_never():
    party = Party().deal()
    answers = [party.text("Bob", "").get("Bob") for _ in range(4)]
    assert "I'll stay quiet now until I get a command." in answers[2][0]
    assert answers[3] is None
    party.script("""
        Bob > Your parcel is waiting
        Bob > TABLE
        Bob < Ann: 5 red ...
        Bob > TABLE
        Bob < Ann: 5 red ...
        Bob > TABLE
        Bob < Ann: 5 red ...
        Bob > TABLE
        Bob < Ann: 5 red ...
    """)


@pytest.mark.parametrize("mode", ["", "BAD"])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_always_answering_the_first_line_brings_a_game_to_a_winner(mode, players):
    names = list(PHONES)[:players]
    party = Party(smsgame_quiet_hours="off").lobby(*names, options=mode)
    inbox, endings = party.text("Ann", "DEAL"), {}
    while len(endings) < players:
        assert all(len(bodies) == 1 for bodies in inbox.values())
        assert all(segments(bodies[0]) <= MAX_SEGMENTS for bodies in inbox.values())
        endings |= {name: bodies[0] for name, bodies in inbox.items() if "AGAIN" in bodies[0]}
        movers = [
            name for name, bodies in inbox.items() if re.search("^Your turn", bodies[0], re.M)
        ]
        if movers:
            inbox = party.text(movers[0], "1")
        elif len(endings) < players:
            inbox = party.wait(party.offline.next_due() - party.offline.now)
    assert all("Top Detective" in ending for ending in endings.values())


def test_a_digit_only_picks_a_line_that_was_shown():
    party, cut = Party(smsgame_texts_per_minute=1000), 0
    for _ in range(12):
        text = party.text("Ann", "SOLO Ann BAD")["Ann"][-1]
        while "AGAIN" not in text:
            if text.startswith("Your turn"):
                table = party.offline.table_of(PHONES["Ann"])
                assert len(re.findall(r"^\d ", text, re.M)) == len(table.wait.menu)
                cut += len(table.wait.menu) < len(bot.menu(table.view(0)))
            [text] = party.text("Ann", "PASS" if "BLOCK or PASS" in text else "1")["Ann"]
    assert cut


def test_an_offer_to_change_a_setting_does_not_swallow_a_move():
    Party().deal("QUICK").script("""
        Ann > name
        Ann < You're Ann. ...
        Ann > 1
        Ann < You stole ...
        Bob < Your turn...
        Bob > zone
        Bob < Your zone is ...
        Bob > New York
        Bob < Zone set to America/New York...
    """)


def test_two_digits_get_a_question_and_a_bare_picture_gets_short_help():
    party = Party().deal()
    assert party.text("Ann", "1 or 2?")["Ann"][0].startswith("Which one?")
    [help_text] = party.text("Ann", "")["Ann"]
    assert help_text.startswith("I can only read text. Your turn")
    assert segments(help_text) == 1


def test_a_plan_is_changed_or_dropped_in_plain_words():
    Party().deal().script("""
        Bob > steal cy green
        Bob < Planned for your turn: steal Cy's green. ...
        Bob > no wait I meant blue
        Bob < Planned for your turn: steal Cy's blue. ...
        Bob > STATUS
        Bob < Ann's turn until 9:45am. / Your plan: steal Cy's blue. / Playing: Ann, You, Cy.
        Bob > scratch that
        Bob < Plan dropped. ...
    """)


def test_an_option_typed_as_printed_picks_it_and_a_wrong_number_moves_no_spot():
    Party().deal().script("""
        Ann > search 9
        Ann < Leave which card at spot 9? 1 Cook, 2 Red Herring, ...
        Ann > 3 Cook
        Ann < Nothing done yet. Do you want to search spot 9 ...
        Ann > search 9
        Ann < Leave which card at spot 9? ...
        Ann > 2 Red Herring
        Ann < You took ... from spot 9, left Red Herring. ...
        Bob < Your turn...
    """)


def test_a_doubtful_block_gets_one_question_that_names_it():
    party = Party().deal()
    party.text("Ann", "steal bob green")
    [question] = party.text("Bob", "should I block?")["Bob"]
    assert (
        question
        == "Right now: Ann is stealing your green. Not blocked yet! Reply SURE to block this one."
    )
    assert "Your Block stopped" in party.text("Bob", "yes")["Bob"][0]


def test_at_a_sleuth_table_no_answer_depends_on_who_the_clues_point_to():
    party = Party().deal(seen={"Ann": TRUTH}, Ann=[COOK, NANNY], Bob=HANDS["Bob"])
    party.edit(lambda table: setattr(table, "options", replace(table.options, sleuth=True)))
    party.script("""
        Ann > SUSPECTS
        Ann < Cook: chilly, musical, sticky / Valet: ... / Poet: ...
        Ann > NOTES
        Ann < Purple clue: wore gloves / ... / Blue clue: smelled of jam / Cook in your hand; Nanny in your hand. ...
        Ann > SOLVE
        Ann < Accuse whom? ...
        Ann > SOLVE Cook
        Ann < Accuse Cook, who wore gloves, ...? If any part is wrong, you're out. Reply SURE, or UNDO.
        Ann > SOLVE Nanny
        Ann < Accuse Nanny, who wore gloves, ...? If any part is wrong, you're out. Reply SURE, or UNDO.
        Ann > discard cook?
        Ann < Nothing done yet. Do you want to discard Cook? ...
    """)


@pytest.mark.parametrize("text", ["not sure", "yeah no", "yes?", "maybe", "yes but wait"])
def test_only_a_yes_confirms(text):
    party = Party().deal()
    before = party.table.game
    party.text("Ann", "steal bob green?")
    party.text("Ann", text)
    assert party.table.game == before


def test_accusing_a_suspect_who_is_not_held_does_not_lead_on_to_one_who_is():
    Party().deal().script("""
        Ann > accuse the Major
        Ann < You don't hold Major. / Your turn...
    """)
