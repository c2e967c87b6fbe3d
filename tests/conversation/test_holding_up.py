"""One player cannot hold up a table."""

from smsgame.table.pace import MINUTE
from tests.conversation.party import Party


def test_a_player_has_three_pauses_and_none_refills_the_clock():
    party = Party().deal("QUICK")
    deadline = party.table.wait.deadline
    for _ in range(3):
        party.wait(10 * MINUTE)
        party.text("Ann", "PAUSE")
        party.text("Ann", "RESUME")
    assert party.table.wait.deadline == deadline + 3 * 2
    party.script("""
        Ann > PAUSE
        Ann < You've used your 3 pauses. ...
        Bob > PAUSE
        Bob < You paused the game. ...
        Ann < Bob paused ...
        Cy < ... Bob paused ...
    """)


def test_the_host_hands_a_bot_the_seat_of_someone_who_keeps_pausing():
    party = Party().deal("QUICK")
    for name, text in [("Bob", "PAUSE"), ("Ann", "RESUME")]:
        party.text(name, text)
    assert "KICK only gives a bot" in party.text("Ann", "KICK Bob")["Ann"][0]
    party.text("Bob", "PAUSE")
    party.script("""
        Cy > KICK Bob
        Cy < Only the host can do that. ...
        Ann > KICK Bob
        Ann < Your turn... Bob left; a bot has the seat. ...
        Bob < The host gave your seat to a bot...
        Bob > PAUSE
        Bob < You're not in a game. ...
    """)


def test_or_of_someone_who_is_away_or_keeps_going_to_bed_early():
    party = Party().deal("QUICK")
    party.text("Cy", "AWAY")
    for quiet in ("QUIET 10-20", "QUIET OFF", "QUIET 9-20"):
        party.text("Bob", quiet)
    party.text("Ann", "KICK Cy")
    party.text("Ann", "KICK Bob")
    assert [seat.player is None for seat in party.table.seats] == [False, True, True]
