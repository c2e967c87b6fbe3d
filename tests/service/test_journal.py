import pytest

from smsgame.sandbox.simulation import Scenario, simulate
from smsgame.store import reports
from smsgame.table import journal
from smsgame.table.journal import By
from smsgame.table.pace import DAY, Pace
from tests.service.rig import ANN, BOB


def entries_of(rig, table_id):
    with rig.store.session() as session:
        return reports.journal(session, table_id)


def replayed(rig, table_id):
    game = rig.table(table_id).game
    *_, (state, _) = journal.replay(entries_of(rig, table_id), game.puzzle)
    return state


@pytest.mark.parametrize(
    "scenario",
    [
        Scenario(4, 2),
        Scenario(5, 1, bad=True, quick=True),
        Scenario(3, pace=Pace.LIVE, median_delay=40),
    ],
)
def test_a_whole_game_replays_exactly_though_its_players_have_been_erased(stored, scenario):
    [played] = simulate(stored, scenario, games=1, seed=3)
    [(table_id,)] = stored.rows("SELECT id FROM game_table")
    assert replayed(stored, table_id) == stored.table(table_id).game
    times = [entry.at for entry in entries_of(stored, table_id)]
    assert times == sorted(times)
    assert len(times) > played.turns


def test_it_says_who_made_each_move_and_goes_with_its_game(stored):
    stored.lobby([ANN, BOB], "QUICK")
    for phone, body in [(ANN, "BOT"), (ANN, "DEAL"), (BOB, "AWAY"), *[(ANN, "1")] * 3]:
        stored.text(phone, body)
    table_id = stored.table_of(ANN).id
    stored.service.close_table(table_id)
    assert replayed(stored, table_id) == stored.table(table_id).game
    makers = {(e.seat, e.by) for e in entries_of(stored, table_id)[1:] if e.by is not By.CLOCK}
    assert makers >= {(0, By.PLAYER), (1, By.DEPUTY), (2, By.BOT)}
    stored.now += 8 * DAY
    stored.service.purge()
    assert entries_of(stored, table_id) == []
