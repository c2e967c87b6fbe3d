"""When very many tables fall due together, their texts are worded as they leave."""

import pytest

from smsgame.sandbox.offline import Delivered, Offline
from smsgame.sandbox.simulation import Scenario, simulate
from smsgame.service import deadlines
from smsgame.table.pace import MINUTE, Pace
from tests.service.rig import ANN, BOB, to


@pytest.mark.parametrize(
    "scenario",
    [Scenario(4, 2), Scenario(5, 3, bad=True), Scenario(pace=Pace.LIVE, median_delay=60)],
)
def test_players_get_the_very_same_texts(scenario, monkeypatch):
    def texts():
        lines = (line for game in simulate(Offline(2), scenario, 2, 2) for line in game.transcript)
        return [(it.phone, it.body, it.purpose) for it in lines if isinstance(it, Delivered)]

    usual = texts()
    monkeypatch.setattr(deadlines, "BACKLOG", 1)
    assert texts() == usual


@pytest.fixture
def timed_out(stored, monkeypatch):
    """Ann's deputy has moved, and no one has been told."""
    monkeypatch.setattr(deadlines, "BACKLOG", 1)
    table_id = stored.game("QUICK")
    stored.wait(44 * MINUTE)
    stored.now += MINUTE
    stored.service.sweep()
    assert set(stored.rows("SELECT body FROM outbox WHERE done_at IS NULL")) == {("",)}
    return table_id


def test_a_turn_waits_for_its_prompt_and_the_budget_counts_what_was_sent(stored, timed_out):
    spent = stored.spent()
    stored.now += 50 * MINUTE
    stored.service.sweep()
    texts = stored.drain()
    assert to(ANN, texts)[0].startswith("Time ran out")
    assert to(BOB, texts)[0].startswith("Your turn, by 11:20am")
    assert stored.table(timed_out).game.turns_played == 1
    assert stored.spent() - spent == sum(text.segments for text in texts)


def test_a_digit_picks_nothing_until_the_menu_has_left(stored, timed_out):
    stored.receive(BOB, "1")
    assert "Your turn" in to(BOB, stored.drain())[0]
    assert stored.table(timed_out).game.turns_played == 1
    stored.now += 2 * MINUTE
    stored.text(BOB, "1")
    assert stored.table(timed_out).game.turns_played == 2
