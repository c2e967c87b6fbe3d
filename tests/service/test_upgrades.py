import sqlite3
from contextlib import closing
from typing import get_args

import pytest

from smsgame.store.tables import FORMAT
from smsgame.table.waits import Closure, Dormant, Lobby, Over, Paused, Wait
from tests.service.make_stored_games import FOLDER

WAKING_WORDS = {Lobby: "DEAL", Paused: "RESUME", Dormant: "HAND"}


@pytest.mark.parametrize("stored_format", range(1, FORMAT + 1))
def test_games_stored_in_every_phase_are_migrated_and_played_out(make_rig, tmp_path, stored_format):
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript((FOLDER / f"format{stored_format}.sql").read_text())
    rig = make_rig(database_url=f"sqlite:///{tmp_path}/old.db")
    ((rig.now,),) = rig.rows("SELECT max(heard_at) FROM player")
    tables = [rig.table(table_id) for (table_id,) in rig.rows("SELECT id FROM game_table")]
    assert {type(table.wait) for table in tables} == set(get_args(Wait))

    (owed,) = rig.drain()
    assert "Hand:" in owed.body
    for table in tables:
        if words := WAKING_WORDS.get(type(table.wait)):
            rig.text(rig.player_by_id(table.seats[0].player).phone, words)
    for table in tables:
        for seat in rig.table(table.id).seats:
            if seat.bound:  # their turns may have run out while the other games were played
                rig.text(rig.player_by_id(seat.player).phone, "HAND")
        rig.play_out(table.id)
        ended = rig.table(table.id)
        assert (type(ended.wait), ended.wait.closure) == (Over, Closure.PLAYED)
