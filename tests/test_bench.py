"""The benchmark times real moves: its recordings replay, and it notices when they do not."""

import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from bench.speed.cloning import Cloner
from bench.speed.recording import Studio
from bench.speed.rig import serving


def test_recorded_games_and_their_copies_replay_through_a_real_server(tmp_path):
    studio = Studio()
    tables = [studio.deal(3), studio.deal(4, "live")]
    dealt = studio.save(tmp_path / "dealt.db")
    games = [studio.play(table_id) for table_id in tables]
    crowded = tmp_path / "crowded.db"
    shutil.copy(dealt, crowded)
    with closing(Cloner(dealt, crowded)) as cloner:
        copy, spoiled = cloner.add_live(games[:1], 2)

    assert all(game.leads_to.outcome for game in games)
    assert {text.sort for game in games for text in game.texts} >= {"digit", "typed", "plan"}
    with serving(crowded) as rig:
        rig.replay([*games, copy])
        look_ups = [replace(text, body="HAND") for text in spoiled.texts[:3]]
        with pytest.raises(RuntimeError, match="did not go as recorded"):
            rig.replay([replace(spoiled, texts=look_ups)])
