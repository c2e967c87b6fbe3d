"""The recorded games, and the small and the large database that they are replayed into."""

import shutil
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bench.speed.cloning import Cloner
from bench.speed.recording import Script, Studio

# Both modes, and both paces: at LIVE, everyone is told of each play and can block it by hand.
_OPTIONS = ("", "live", "bad", "bad live")
_TIMED, _WARM_UP, _SOLO = 48, 4, 12
_MID_GAME_TURN = 10


@dataclass(frozen=True)
class Database:
    name: str
    path: Path
    live: list[Script]  # games under way, each with its next turn


class Data:
    """Each database holds the recorded games as they were dealt, among copies of others."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        studio = Studio()
        tables = [deal_variously(studio, number) for number in range(_WARM_UP + _TIMED)]
        solo = [studio.deal(1, "quick") for _ in range(_SOLO)]
        self._dealt = studio.save(folder / "dealt.db")
        self.solo_games = [studio.play(table_id) for table_id in solo]
        scripts = [studio.play(table_id) for table_id in tables]
        self.warm_up, self.games = scripts[:_WARM_UP], scripts[_WARM_UP:]

        under_way = [deal_variously(studio, number) for number in range(16)]
        begun = [studio.play(table_id, _MID_GAME_TURN, stalling=True) for table_id in under_way]
        self._originals = studio.save(folder / "originals.db")
        self._next_turns = [studio.play(s.table_id, 1) for s in begun if not s.leads_to.outcome]
        self.unused_phones = studio.unused_phones

    @cached_property
    def small(self) -> Database:
        return self._build("small", stored=100, live=96)

    @cached_property
    def large(self) -> Database:
        return self._build("large", stored=100_000, live=20_000)

    def _build(self, name: str, *, stored: int, live: int) -> Database:
        path = Path(shutil.copy(self._dealt, self.folder / f"{name}.db"))
        with closing(Cloner(self._originals, path)) as cloner:
            copies = cloner.add_live(self._next_turns, live - _WARM_UP - _TIMED - _SOLO)
            cloner.add_finished([script.table_id for script in self.games], stored - live)
            cloner.add_traffic(stored)
        return Database(name, path, copies)


def deal_variously(studio: Studio, number: int) -> str:
    """Any sixteen in a row cover two to five seats with each of the options."""
    return studio.deal(2 + number % 4, _OPTIONS[number // 4 % 4])
