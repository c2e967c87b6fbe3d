"""After the ending, and for those who missed the deal."""

import pytest

from smsgame.casefile import load_cases, rotation
from tests.conversation.party import COOK, HANDS, PHONES, TRUTH, VALET, Party
from tests.conversation.test_moves import NO_BLOCKS


def ready_to_end(**more):
    return Party().deal("QUICK", seen={"Ann": TRUTH}, **NO_BLOCKS, **more)


def finished():
    party = ready_to_end()
    party.text("Ann", "SOLVE")
    return party


def case_of(party, name):
    return party.offline.table_of(PHONES[name]).case_name


def test_the_log_the_story_and_the_score_outlive_the_game():
    finished().script("""
        Bob > LOG
        Bob < Lately: Ann accused Cook, ...
        Bob > STORY
        Bob < ... Lord Plumley ... / Cook confesses: "..."
        Bob > SCORE
        Bob < Score: Ann 1, you 0, Cy 0.
        Bob > HAND
        Bob < You're not in a game. ...
    """)


def test_again_invites_each_player_once_and_carries_their_last_words():
    finished().script("""
        Cy > gg
        Bob > AGAIN
        Bob < Cy tips a hat: good game. Rematch! ...
        Ann < Cy tips a hat: good game. Bob wants a rematch of Good Cop! Text AGAIN to join.
        Cy < Bob wants a rematch ...
        Bob > LEAVE
        Bob < ...
        Bob > SURE
        Bob < You've left ...
        Bob > AGAIN
        Bob < Table open for QUICK, Bob! ...
        Cy > AGAIN
        Cy < You're in, Cy! ...
        Bob < Cy joined. ...
    """)


def test_an_invitation_outlasts_a_solo_game():
    party = finished()
    party.text("Bob", "AGAIN")
    party.text("Cy", "SOLO")
    assert party.text("Cy", "AGAIN")["Cy"][0].startswith("You're in, Cy!")


def test_a_rematch_has_a_fresh_case_and_keeps_the_score():
    party = finished()
    for name in ("Bob", "Ann", "Cy"):
        party.text(name, "AGAIN")
    party.text("Bob", "DEAL")
    assert case_of(party, "Bob") == rotation(load_cases(None))[1]
    assert party.text("Cy", "SCORE")["Cy"][0].startswith("Score: Ann 1, Bob 0, you 0.")


def test_six_games_are_six_cases():
    party, seen = Party(smsgame_texts_per_minute=1000), []
    for _ in range(6):
        text = party.text("Ann", "SOLO Ann")["Ann"][-1]
        seen.append(case_of(party, "Ann"))
        while "AGAIN" not in text:
            text = party.text("Ann", "PASS" if "BLOCK or PASS" in text else "1")["Ann"][-1]
    assert len(set(seen)) == 6


def test_only_the_host_changes_the_options():
    Party().lobby("Ann", "Bob").script("""
        Bob > LIVE
        Bob < Only the host can do that. ...
        Ann > LIVE
        Ann < We now play LIVE. ...
        Bob < We now play LIVE. ...
        Ann > MUSEUM BAD
        Ann < We now play Bad Cop, LIVE, ...
        Bob < We now play ...
        Ann > SLEUTH
        Ann < SLEUTH and BAD don't mix: ...
        Ann > DEAL
        Ann < ... T. rex ... Frame a suspect...
        Bob < ... T. rex ...
    """)


def test_with_the_host_s_yes_a_latecomer_takes_a_bot_s_seat():
    hands = {"Ann": HANDS["Ann"], "Cy": HANDS["Cy"], "Robo": HANDS["Bob"]}
    Party().deal("QUICK", bots=["Robo"], **hands).script("""
        Di > JOIN CODE Di
        Di < The cards are dealt, so I've asked the host ...
        Ann < ... Di is late, and asks for Robo's seat. Reply SURE to let them in, or NO. ...
        Di > JOIN CODE Di
        Di < The cards are dealt, ...
        Cy > SURE
        Cy < There's nothing to confirm. ...
        Ann > ok
        Ann > SURE
        Ann < Di has taken Robo's seat. ...
        Di < Game on! ... This seat has seen the green clue: ... Hand: Valet, ...
    """)


def test_a_vanished_player_s_seat_can_be_given_away_and_they_are_told():
    party = Party().deal("QUICK")
    party.text("Cy", "AWAY")
    party.text("Di", f"JOIN {party.code} Di")
    inbox = party.text("Ann", "SURE")
    assert inbox["Cy"] == [
        "You were away, so the host gave your seat to Di. I'll text you the ending."
    ]
    assert "is away" not in inbox["Ann"][0]
    assert party.text("Cy", "HAND")["Cy"][0].startswith("Your friends' game is still on")


def test_a_latecomer_who_has_gone_elsewhere_or_been_erased_is_not_seated():
    for texts in (["STOP"], ["FORGET ME", "SURE"]):
        party = Party().deal("QUICK")
        party.text("Cy", "AWAY")
        party.text("Di", f"JOIN {party.code} Di")
        for text in texts:
            party.text("Di", text)
        assert list(party.text("Ann", "SURE")) == ["Ann"]
        assert (party.table.seats[2].name, party.table.guests) == ("Cy", [])


def test_a_guest_with_no_seat_gets_the_ending_and_the_invitation_and_no_secret():
    ready_to_end().script("""
        Di > JOIN CODE Di
        Di < The cards are dealt and no seat is spare for you. ...
        Di > LOG
        Di < Your friends' game is still on, and you have no seat in it. I'll text you the ending.
        Ann > SOLVE
        Ann < You win: ...
        Bob < Ann wins: ...
        Cy < Ann wins: ...
        Di < Your friends' game of Good Cop is over: Ann wins! The killer was Cook: "..." Text AGAIN for a rematch.
        Ann > AGAIN
        Ann < Rematch! ...
        Bob < Ann wants a rematch ...
        Cy < Ann wants a rematch ...
        Di < Ann wants a rematch ...
        Di > AGAIN
        Di < You're in, Di! ...
        Ann < Di joined. ...
    """)


def test_a_guest_who_is_a_suspect_plays_under_their_own_name():
    hands = {"Ann": HANDS["Ann"], "Cook": HANDS["Cy"]}
    party = Party({"Ann": PHONES["Ann"], "Cook": PHONES["Bob"]}).deal("QUICK", **hands)
    assert "Hand: suspect Cook, " in party.prompt
    assert party.text("Ann", "SUSPECTS Cook")["Ann"][0].startswith(
        "Clues that fit suspect Cook:\nPurple: wore "
    )
    party.script("""
        Ann > swap suspect Cook for Cook's green
        Ann < You swapped suspect Cook for Cook's Red Herring. ...
        Cook < Your turn...
    """)


@pytest.mark.parametrize(
    ("meanwhile", "host", "question"),
    [
        (["Bob AWAY", "Cy HAND"], "Ann", "Di is late, and asks for Bob's seat"),
        (["Ed JOIN CODE Ed", "Di FORGET ME", "Di SURE"], "Ann", "Ed is late"),
        (["Ann AWAY"], "Bob", "Di is late"),
    ],
)
def test_a_host_s_yes_gives_only_the_seat_and_guest_that_they_were_asked_about(
    meanwhile, host, question
):
    party = Party().deal("QUICK")
    for line in ["Cy AWAY", "Di JOIN CODE Di", *meanwhile]:
        party.text(*line.replace("CODE", party.code).split(" ", 1))
    assert question in party.text(host, "SURE")[host][0]
    assert "has taken" in party.text(host, "SURE")[host][0]


@pytest.mark.parametrize(
    "going", [["Cy LEAVE", "Cy SURE"], ["Cy AWAY", "Di JOIN CODE Di", "Ann SURE"]]
)
def test_no_one_who_has_seen_one_seat_s_cards_is_given_another_s(going):
    party = Party().deal("QUICK")
    for line in [*going, "Bob AWAY"]:
        party.text(*line.replace("CODE", party.code).split(" ", 1))
    assert list(party.text("Cy", f"JOIN {party.code} Cyril")) == ["Cy"]
    assert list(party.text("Ann", "SURE")) == ["Ann"]


def test_a_replaced_player_gets_the_ending_that_they_were_promised():
    party = ready_to_end()
    for name, text in [("Cy", "AWAY"), ("Di", f"JOIN {party.code} Di"), ("Ann", "SURE")]:
        party.text(name, text)
    assert "Ann wins!" in party.text("Ann", "SOLVE")["Cy"][0]


def test_the_score_can_be_asked_for_before_the_rematch_is_dealt():
    party = finished()
    for name in ("Bob", "Ann"):
        party.text(name, "AGAIN")
    assert party.text("Bob", "SCORE")["Bob"][0].startswith("Score: Ann 1, you 0.")


def test_yes_to_an_invitation_is_not_met_with_silence():
    party = finished()
    party.text("Bob", "AGAIN")
    party.script("""
        Cy > yes
        Cy < Do you want a rematch? ...
        Cy > SURE
        Cy < You're in, Cy! ...
        Bob < Cy joined. ...
    """)


def test_a_rematch_with_no_one_to_invite_does_not_claim_to_have():
    hands = {"Ann": HANDS["Ann"], "Robo": HANDS["Cy"]}
    party = Party().deal("QUICK", seen={"Ann": TRUTH}, bots=["Robo"], **hands)
    party.text("Ann", "SOLVE")
    assert party.text("Ann", "AGAIN")["Ann"][0].startswith("Table open")


def test_the_host_s_help_names_every_built_in_case():
    [text] = Party().lobby("Ann").text("Ann", "?")["Ann"]
    assert all(case.upper() in text for case in rotation(load_cases(None)))


def test_a_guest_is_told_that_bad_cop_s_culprit_was_framed():
    hands = NO_BLOCKS | {"Ann": [*TRUTH, COOK], "Bob": [VALET]}
    party = Party().deal("QUICK BAD", **hands)
    party.text("Di", f"JOIN {party.code} Di")
    assert "Cook was framed, and signs anyway: " in party.text("Ann", "SOLVE")["Di"][0]


def test_the_host_can_refuse_one_latecomer_and_seat_the_next():
    party = Party().deal("QUICK")
    party.text("Cy", "AWAY")
    party.text("Di", f"JOIN {party.code} Di")
    party.script("""
        Ed > JOIN CODE Ed
        Ed < The cards are dealt, so I've asked the host ...
        Ann > no
        Ann < OK. Di gets no seat, and will hear the ending. ... Ed is late, ...
        Di > JOIN CODE Di
        Di < The cards are dealt and no seat is spare for you. ...
        Di > STATUS
        Di < Your friends' game is still on, ...
    """)
    assert "Ed has taken Cy's seat" in party.text("Ann", "SURE")["Ann"][0]


@pytest.mark.parametrize("text", ["UNDO", "oops", "never mind", "oh no"])
def test_only_a_plain_no_refuses_a_latecomer(text):
    party = Party().deal("QUICK")
    party.text("Cy", "AWAY")
    party.text("Di", f"JOIN {party.code} Di")
    party.text("Ann", text)
    assert "Di has taken Cy's seat" in party.text("Ann", "SURE")["Ann"][0]


def test_a_guest_who_lost_their_place_is_not_promised_the_ending():
    party = Party().deal("QUICK")
    party.text("Cy", "AWAY")
    party.text("Di", f"JOIN {party.code} Di")
    party.text("Di", "STOP")
    party.text("Ann", "SURE")
    party.text("Di", "START")
    assert "still on" not in party.text("Di", "STATUS")["Di"][0]


def test_a_host_s_yes_to_a_latecomer_is_not_taken_for_an_older_question():
    party = Party().deal("QUICK")
    party.text("Ann", "discard herring")
    party.text("Cy", "AWAY")
    party.text("Ann", "LEAVE")
    party.text("Di", f"JOIN {party.code} Di")
    assert "Di has taken Cy's seat" in party.text("Ann", "SURE")["Ann"][0]


def test_a_planned_solve_that_wins_is_not_said_to_be_under_way():
    hands = {"Bob": NO_BLOCKS["Bob"], "Ann": NO_BLOCKS["Ann"]}
    party = Party().deal("QUICK", seen={"Ann": TRUTH}, **hands)
    party.text("Ann", "SOLVE")
    assert party.text("Bob", "discard valet")["Ann"][0].startswith("You win")
