"""What a case costs, measured by playing it."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from smsgame.casefile import DEFAULT_CASE
from smsgame.sandbox.offline import UNLIMITED, Offline
from smsgame.writing.compose import Purpose

GAMES = 10


def segments_a_game(case_file: Path | None) -> float:
    """The mean over SOLO games, of the default case if no file is given. The deals never vary."""
    with TemporaryDirectory() as folder:
        if case_file:
            shutil.copy(case_file, Path(folder, f"{DEFAULT_CASE}.toml"))
        world = Offline(seed=0, smsgame_cases=folder, smsgame_texts_per_minute=UNLIMITED)
    with closing(world.store):
        return sum(_play(world, f"+1202555{101 + game:04}") for game in range(GAMES)) / GAMES


def _play(world: Offline, phone: str) -> int:
    """Take the first line of each menu, and block nothing, until the game asks nothing more."""
    spent, answer = 0, "SOLO Xq"  # a name that no suspect is likely to have
    while texts := world.text(phone, answer):
        spent += sum(text.segments for text in texts)
        if texts[-1].purpose is Purpose.ENDING:
            break
        answer = "PASS" if texts[-1].purpose is Purpose.ALERT else "1"
    return spent
