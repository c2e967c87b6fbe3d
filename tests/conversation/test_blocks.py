from engine.cards import Card
from tests.conversation.party import HANDS, TRUTH, Party

NO_BLOCKS = HANDS | {"Bob": [card for card in HANDS["Bob"] if card is not Card.BLOCK_PURPLE]}


def test_a_watcher_with_a_block_is_alerted_and_a_block_closes_the_window():
    Party().deal().script("""
        Ann > steal bob green
        Ann < You are stealing Bob's green. Others may block; result by 9:05am.
        Bob < Ann is stealing your green (green clue). I'll use your Block at 9:05am unless you reply PASS.
        Cy > BLOCK
        Cy < You don't hold a Block. ...
        Ann > steal bob green
        Ann < Your last move is still under way. ...
        Bob > Block!!
        Bob < Your turn, ... / Your Block stopped Ann's steal. ...
        Ann < Bob blocked your steal. You drew ...
    """)


def test_a_silent_watchers_deputy_does_as_the_alert_said():
    Party().deal().script("""
        Ann > steal bob green
        Ann < ...
        Bob < ... I'll use your Block ...
        ~ 5m
        Ann < Bob blocked your steal. ...
        Bob < Your turn...
    """)
    Party().deal().script("""
        Ann > steal bob blue
        Ann < ...
        Bob < Ann is stealing your blue (Crime Scene or Foul Play). Reply BLOCK by 9:05am, or I'll allow it.
        ~ 5m
        Ann < You stole Bob's ...
        Bob < Your turn...
        Bob > BLOCK
        Bob < No play is open to a Block now; ...
    """)


def test_by_day_a_pass_does_not_close_the_window():
    Party().deal().script("""
        Ann > steal bob green
        Ann < ...
        Bob < ...
        Bob > PASS
        Bob < OK, no block from you. ...
        ~ 4m
        ~ 1m
        Ann < You stole Bob's green clue. ...
        Bob < Your turn...
    """)


def test_the_window_is_as_long_for_a_target_with_no_block_who_is_not_told():
    Party().deal(**NO_BLOCKS).script("""
        Ann > steal bob green
        Ann < You are stealing Bob's green. Others may block; result by 9:05am.
        ~ 4m
        ~ 1m
        Ann < You stole ...
        Bob < Your turn...
    """)


def test_a_pass_stands_through_a_pause():
    party = Party().deal()
    for name, text in [
        ("Ann", "steal bob green"),
        ("Bob", "pass"),
        ("Cy", "pause"),
        ("Cy", "resume"),
    ]:
        party.text(name, text)
    assert "You stole Bob's green clue" in party.wait(300)["Ann"][0]


def test_any_holder_may_block_in_an_open_window():
    Party().deal().script("""
        Ann > steal cy blue
        Ann < You are stealing Cy's blue. ...
        Bob > BLOCK
        Bob < Your turn, ... Your Block stopped Ann's steal. ...
        Ann < Bob blocked your steal. ...
    """)


def test_on_guard_auto_the_deputy_answers_at_once():
    Party().deal().script("""
        Bob > GUARD AUTO
        Bob < GUARD AUTO: ...
        Ann > steal bob green
        Ann < Bob blocked your steal. ...
        Bob < Your turn...
    """)


def test_live_everyone_is_told_and_the_window_closes_when_all_have_passed():
    Party().deal("LIVE").script("""
        Ann > search 4 herring
        Bob < Ann is searching spot 4. Reply BLOCK in 30s or PASS. Silence allows it.
        Cy < Ann is searching spot 4. Result in 30s, or sooner if all reply PASS.
        Cy > pass
        Bob > pass
        Bob < Your turn, by 9:03am. ...
        Ann < You took ...
        Bob > steal cy blue
        Ann < Bob is stealing Cy's blue. ...
        Cy < Bob is stealing your blue. ... / Ann took spot 4's ...
    """)


def test_a_block_that_could_be_meant_for_an_earlier_alert_is_asked_about():
    hands = {"Ann": HANDS["Ann"], "Cy": HANDS["Cy"], "Bob": HANDS["Bob"]}
    Party().deal(**hands).script("""
        Cy > steal bob blue
        Cy < Planned ...
        Ann > steal bob blue
        Ann < ...
        Bob < Ann is stealing your blue ...
        ~ 5m
        Ann < You stole ... Cy is stealing Bob's blue; result by 9:10am. / ... Plan your next: ...
        Bob < Cy is stealing your blue ...
        Bob > BLOCK
        Bob < That may be about an earlier play. Right now: Cy is stealing your blue. Not blocked yet! Reply SURE to block this one.
        Bob > SURE
        Bob < Your turn, ... Your Block stopped Cy's steal. ...
        Cy < Bob blocked your steal. ... / Hand: ...
    """)


def test_sure_never_blocks_a_later_play_than_the_one_asked_about():
    party = Party().deal(Ann=HANDS["Ann"], Cy=HANDS["Cy"], Bob=HANDS["Bob"])
    party.text("Ann", "swap cy green herring")
    assert "Reply SURE" not in party.text("Cy", "steal ann red")["Cy"][0]
    party.edit(lambda table: setattr(table.seats[2], "missed_alert_at", party.offline.now))
    assert "Reply SURE" in party.text("Bob", "BLOCK")["Bob"][0]
    party.wait(300)
    party.text("Cy", "steal ann red")
    assert party.table.game.pending
    assert "nothing to confirm" in party.text("Bob", "SURE")["Bob"][0]


def test_alone_with_bots_a_person_is_asked_only_if_they_hold_a_block():
    thief = [Card.FOUL_PLAY_GREEN, Card.RED_HERRING_RED]
    table = {"Robo": thief, "Gizmo": [Card.SUSPECT_8, Card.SUSPECT_7]}
    hand = [Card.B1, Card.RED_HERRING_PURPLE]
    Party().deal("SOLO", Ann=[*hand, Card.BLOCK_PURPLE], **table).script("""
        Ann > discard herring
        Ann < You discarded ... / Robo is stealing your ... BLOCK or PASS?
        ~ 2d
        Ann > PASS
        Ann < Your turn. ... Robo stole your ...
    """)
    Party().deal("SOLO", Ann=hand, **table).script("""
        Ann > discard herring
        Ann < Your turn. ... Robo stole your ...
    """)


def test_a_solve_waits_longer_and_a_silent_holders_deputy_blocks_it():
    Party().deal(seen={"Ann": TRUTH}).script("""
        Ann > solve
        Ann < You are about to solve the case. Others may block; result by 9:20am.
        Bob < Ann is about to solve the case. I'll use your Block at 9:20am unless you reply PASS.
        Cy < Ann is about to solve the case; result by 9:20am. ...
        ~ 20m
        Ann < Bob blocked your solve. ...
        Bob < Your turn...
    """)


def test_the_verdict_waits_only_when_all_the_others_watch_and_agreeing_hands_over_the_win():
    party = Party().deal("LIVE", seen={"Ann": TRUTH}, **NO_BLOCKS)
    party.text("Ann", "solve")
    party.script("""
        ~ 60s
        Ann < You accused Cook, ... The others must agree or doubt in 60s.
        Bob < Ann accused Cook, who wore gloves, ... Reply DOUBT to check the real clues, or AGREE to give Ann the win. Silence for 60s is doubt. / Hand: ...
        Cy < Ann accused ...
        Bob > agree
        Bob < The others must agree or doubt ...
        Cy > AGREE
        Cy < Ann wins: Top Detective! Everyone agreed on Cook. ...
        Ann < You win: ...
        Bob < Ann wins: ...
    """)
    party = Party().deal("LIVE", seen={"Ann": TRUTH}, **NO_BLOCKS)
    party.text("Cy", "GUARD ME")
    party.text("Ann", "solve")
    assert "Top Detective" in party.wait(60)["Ann"][0]
