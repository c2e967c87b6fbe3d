from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from smsgame.table import waiting
from smsgame.table.clock import Hours
from smsgame.table.pace import HOUR, MINUTE
from smsgame.table.waits import Dormant
from tests.conversation.party import HANDS, PHONES, TRUTH, Party

NEW_YORK = ZoneInfo("America/New_York")
TWO = {"Ann": HANDS["Ann"], "Bob": HANDS["Cy"]}


def at(party, hour, minute=0):
    party.offline.now = datetime(2027, 1, 4, hour, minute, tzinfo=NEW_YORK).timestamp()
    return party


class TestPlans:
    def test_a_move_out_of_turn_is_confirmed_replaced_and_played_when_the_turn_comes(self):
        Party().deal("QUICK").script("""
            Bob > discard valet
            Bob < Planned for your turn: discard Valet. UNDO drops it. / Ann's turn.
            Bob > search 2 valet
            Bob < Planned for your turn: search spot 2 ...
            Ann > discard herring
            Ann < You discarded Red Herring. ...
            Bob < As planned: You took ... from spot 2, left Valet. ... / Hand: ...
            Cy < Your turn...
        """)

    def test_undo_drops_a_plan(self):
        Party().deal("QUICK").script("""
            Bob > discard valet
            Bob < Planned ...
            Bob > UNDO
            Bob < Plan dropped. ...
            Ann > discard herring
            Ann < ...
            Bob < Your turn...
        """)

    @pytest.mark.parametrize(
        ("plan", "move", "why"),
        [
            ("search 2 valet", "search 2 herring", "that spot changed"),
            ("steal cy blue", "steal bob blue", "you lost its card"),
            ("steal cy purple", "steal cy purple", "Cy has no purple now"),
        ],
    )
    def test_a_plan_that_events_overtake_becomes_a_prompt(self, plan, move, why):
        party = Party().deal("QUICK")
        party.text("Bob", plan)
        [prompt] = party.text("Ann", move)["Bob"]
        assert prompt.startswith("Your turn")
        assert "Plan dropped" in prompt
        assert f"Plan dropped: {why}" in party.text("Bob", "LOG")["Bob"][0]

    def test_a_plan_outlives_the_loss_of_an_unrelated_card(self):
        party = Party().deal("QUICK")
        party.text("Bob", "discard valet")
        assert "As planned: You discarded Valet" in party.text("Ann", "steal bob blue")["Bob"][0]

    def test_a_certain_solve_drops_a_plan(self):
        party = Party().deal("QUICK", seen={"Bob": TRUTH}, Ann=HANDS["Cy"], Bob=HANDS["Ann"])
        party.text("Bob", "discard herring")
        assert "Plan dropped: you can solve" in party.text("Ann", "discard nanny")["Bob"][0]

    def test_a_digit_that_crosses_a_new_prompt_picks_nothing(self):
        Party().deal("QUICK").script("""
            Bob > search
            Bob < Search which spot? ...
            Ann > discard herring
            Ann < ...
            Bob < Your turn...
            ~ 10m
            Bob > 2
            Bob < No move made: this menu is new. / Your turn...
            Bob > 2
            Bob < You ...
            Cy < Your turn...
        """)


class TestDeputies:
    @pytest.mark.parametrize(
        ("pace", "reminder", "rest"), [("LIVE", 2, 1), ("DAY", 30, 15), ("SLOW", 360, 360)]
    )
    def test_each_pace_reminds_once_and_then_the_deputy_plays(self, pace, reminder, rest):
        party = Party(smsgame_quiet_hours="off").deal(f"{pace} QUICK", **TWO)
        party.script(f"""
            ~ {reminder * 60 - 1}s
            ~ 1s
            Ann < Still your turn! Your deputy will ...
            ~ {rest * 60 - 1}s
            ~ 1s
            Ann < Time ran out, so your deputy moved for you. You ...
            Bob < Your turn...
        """)

    def test_a_move_just_after_the_deputy_played_is_too_late_and_is_no_plan(self):
        party = Party().deal("QUICK")
        party.wait(45 * MINUTE)
        party.script("""
            Ann > discard cook
            Ann < Too late: that turn had run out. Send a move again to plan your next. ...
        """)
        assert party.table.seats[0].plan is None

    def test_after_two_missed_turns_a_player_is_told_once_and_then_hears_nothing(self):
        party = Party().deal("QUICK", **TWO)
        party.wait(45 * MINUTE)
        party.text("Bob", "discard nanny")
        assert "You're marked away" in party.wait(45 * MINUTE)["Ann"][-1]
        party.script("""
            ~ 1m
            Bob > 1
            Bob < Your turn...
            Ann > HAND
            Ann < ... Bob's turn until ... Hand, by colour: ...
            Bob > 1
            Bob < You ...
            Ann < Your turn...
        """)

    def test_with_every_person_away_the_game_sleeps_until_one_returns(self):
        party = Party().deal("QUICK", **TWO)
        party.script("""
            Bob > AWAY
            Bob < You're marked away: your deputy plays for you...
            Ann > away
            Ann < ... You're marked away: the game sleeps ...
            ~ 2d
        """)
        assert isinstance(party.table.wait, Dormant)
        party.script("""
            Ann > I'm back
            Ann < Your turn...
        """)

    def test_coming_back_with_a_look_up_still_brings_one_text(self):
        party = Party().deal("QUICK", **TWO)
        party.text("Bob", "AWAY")
        party.text("Ann", "AWAY")
        [text] = party.text("Ann", "SUSPECTS")["Ann"]
        assert text.startswith("Cook: ")
        assert "Your turn" in text

    def test_a_deputy_can_win_and_an_away_player_hears_the_ending(self):
        Party().deal("QUICK", seen={"Ann": TRUTH}, **TWO).script("""
            Ann > AWAY
            Ann < You win: Top Detective! ...
            Bob < Ann wins: ...
        """)

    def test_opting_out_hands_the_seat_to_the_deputy_until_start(self):
        Party().deal("QUICK").script("""
            Ann > Quit
            Bob < Your turn, ... Ann is away; a deputy stands in. ...
            Ann > HAND
            Ann > START
            Ann < Welcome back to Good Cop. ... Hand: ...
        """)

    def test_a_game_that_hears_from_no_one_for_a_week_closes(self):
        party = Party().deal("QUICK", **TWO)
        assert "no one has texted for a week" in party.wait(8 * 24 * HOUR)["Bob"][-1]


class TestPausing:
    def test_a_pause_stops_the_clock_and_anyone_may_resume_it_after_a_day(self):
        Party().deal().script("""
            Bob > PAUSE
            Bob < You paused the game. RESUME carries on. ...
            Ann < Bob paused the game. RESUME carries on. ...
            Cy < Bob paused the game. They or the host can RESUME, or anyone after a day. ...
            Ann > discard cook
            Ann < Nothing can be done during a pause. ...
            Cy > RESUME
            Cy < You can't resume it yet. ...
            ~ 1d
            Cy > RESUME
            Cy < You resumed the game. ...
            Ann < Your turn, by 9:45am. ... Cy resumed the game. ...
            Bob < Cy resumed the game. ...
        """)

    def test_a_pause_ends_when_the_pauser_leaves(self):
        party = Party().deal("QUICK")
        party.text("Ann", "pause")
        party.text("Ann", "leave")
        assert party.text("Ann", "sure")["Bob"][0].startswith("Your turn")


class TestQuietHours:
    def test_the_turn_clock_stands_still_overnight(self):
        party = at(Party(), 20).deal("QUICK", **TWO)
        at(party, 20, 40).script("""
            Ann > discard herring
            Ann < You discarded ...
            Bob < Your turn, by Tue 8:25am. ...
            ~ 11h
            Ann < Waiting for Bob, who is asleep until Tue 8am. ...
            ~ 30m
            Bob < Still your turn! ...
        """)

    def test_across_continents_the_others_are_told_once_and_the_sleeper_gets_one_fresh_text(self):
        party = Party(PHONES | {"Bob": "+61491570156"}, smsgame_countries="AU")
        party.lobby("Ann", "Bob", "Cy")
        party = party.deal("QUICK")
        assert party.table.seats[1].hours.zone == "Australia/Sydney"
        party.wait(31 * MINUTE)
        party.script("""
            Ann > steal bob blue
            Ann < You stole Bob's ... Waiting for Bob, who is asleep until 4pm...
            Cy < Ann stole Bob's blue. Waiting for Bob, who is asleep until 4pm...
            ~ 6h
            ~ 30m
            Bob < Your turn, by 8:45am. ... Ann stole your ...
        """)

    def test_a_sleeper_watches_nothing(self):
        party = at(Party(), 20).deal()
        party.text("Ann", "QUIET OFF")
        party.edit(waiting.unsettle)
        at(party, 21, 5).script("""
            Ann > steal bob green
            Ann < Bob blocked your steal. ... Waiting for Bob...
        """)

    def test_a_command_keeps_a_player_awake_for_half_an_hour(self):
        party = at(Party(), 23).deal("QUICK", **TWO)
        party.script("""
            Ann > discard herring
            Ann < You discarded ...
            Bob < Your turn, by Tue 8:15am. ...
        """)

    @pytest.mark.parametrize(("text", "awake"), [("BLOCK", False), ("PASS", False), ("HAND", True)])
    def test_block_and_pass_keep_no_one_awake(self, text, awake):
        party = at(Party(), 23).deal("QUICK", **TWO)
        party.wait(HOUR)
        party.text("Bob", text)
        assert party.table.asleep(1, party.offline.now) is not awake

    @pytest.mark.parametrize(("month", "day", "night"), [(3, 13, 10), (11, 6, 12), (1, 4, 11)])
    def test_quiet_hours_follow_the_wall_clock_across_daylight_saving(self, month, day, night):
        hours = Hours("America/New_York", (21, 8))
        start = datetime(2027, month, day, 20, 30, tzinfo=NEW_YORK).timestamp()
        deadline = hours.after(start, 45 * MINUTE)
        assert hours.local(deadline).strftime("%H:%M") == "08:15"
        assert deadline - start == 45 * MINUTE + night * HOUR

    @pytest.mark.parametrize("quiet", [(2, 9), (22, 2), (1, 2), (2, 3)])
    @pytest.mark.parametrize(("month", "day"), [(3, 13), (11, 6)])
    def test_quiet_hours_may_start_or_end_in_the_hour_that_moves(self, quiet, month, day):
        hours = Hours("America/New_York", quiet)
        start = datetime(2027, month, day, 20, tzinfo=NEW_YORK).timestamp()
        deadline = hours.after(start, 12 * HOUR)
        minutes = range(int(start), int(deadline), MINUTE)
        assert sum(not hours.asleep(moment) for moment in minutes) == 12 * 60
