"""Makes a large database in seconds, by copying stored rows under new ids."""

import sqlite3
import time
from collections.abc import Iterable
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from secrets import token_hex
from typing import Any

from bench.speed.recording import Script, fictional_number
from smsgame.store import Store
from smsgame.table.pace import DAY

FINISHED_WITHIN = 6 * DAY  # so that none is due for the purge that a server starts with
_MESSAGE_IDS_A_GAME = 3

Row = dict[str, Any]


class Cloner:
    """Adds copies of the games in `source` to `target`, which came from the same studio."""

    def __init__(self, source: Path, target: Path) -> None:
        self._source, self._target = sqlite3.connect(source), sqlite3.connect(target)
        self._source.row_factory = sqlite3.Row
        self._target.executescript("PRAGMA synchronous=OFF; PRAGMA cache_size=-500000")
        self._store = Store(f"sqlite:///{source}")
        self._phones = map(fictional_number, range(79_999, 9000, -1))  # the studio's lie below
        self._player_ids: list[str] = []

    def add_live(self, originals: list[Script], count: int) -> list[Script]:
        """Each copy gets players of its own. Returns the scripts that carry the copies on."""
        copies = []
        stored = [(script, *self._game(script.table_id)) for script in originals]
        for script, table, players in islice(cycle(stored), count):
            phones = {player["phone"]: next(self._phones) for player in players}
            ids = {p["id"]: self._store.player_id(phones[p["phone"]]) for p in players}
            table_id = self._add_table(table, ids)
            for player in players:
                own = {"id": ids[player["id"]], "phone": phones[player["phone"]]}
                self._insert("player", [player | own | {"table_id": table_id}])
            self._player_ids += ids.values()
            texts = [replace(text, phone=phones[text.phone]) for text in script.texts]
            copies.append(Script(table_id, texts, script.leads_to))
        return copies

    def add_finished(self, originals: list[str], count: int) -> None:
        """Earlier games of the players that `add_live` made."""
        now, regulars = time.time(), cycle(self._player_ids)
        stored = [self._game(table_id) for table_id in originals]
        for number, (table, players) in enumerate(islice(cycle(stored), count)):
            ids = {player["id"]: next(regulars) for player in players}
            self._add_table(table | {"ended_at": now - FINISHED_WITHIN * number / count}, ids)

    def add_traffic(self, games: int) -> None:
        """A sent text and a few message ids for each game, so that no table is small."""
        texts = cycle(self._select("outbox ORDER BY id DESC LIMIT 100"))
        recipients = islice(cycle(self._player_ids), games)
        self._insert("outbox", (next(texts) | {"id": None, "player_id": to} for to in recipients))
        sids = sorted(f"SM{token_hex(16)}" for _ in range(games * _MESSAGE_IDS_A_GAME))
        self._insert("inbound", ({"sid": sid, "received_at": time.time()} for sid in sids))

    def close(self) -> None:
        self._target.commit()
        for database in (self._source, self._target, self._store):
            database.close()

    def _game(self, table_id: str) -> tuple[Row, list[Row]]:
        seated = "player WHERE id IN (SELECT player_id FROM sitting WHERE table_id = ?)"
        return self._select("game_table WHERE id = ?", table_id)[0], self._select(seated, table_id)

    def _add_table(self, table: Row, player_ids: dict[str, str]) -> str:
        table_id, state = token_hex(6), table["state"]
        for old, new in {table["id"]: table_id, **player_ids}.items():
            state = state.replace(old.encode(), new.encode())
        self._insert("game_table", [table | {"id": table_id, "state": state, "code": None}])
        at_table = {"table_id": table_id, "board_key": None}
        self._insert("sitting", [{"player_id": it} | at_table for it in player_ids.values()])
        return table_id

    def _select(self, rows: str, *values: str) -> list[Row]:
        return [dict(row) for row in self._source.execute(f"SELECT * FROM {rows}", values)]

    def _insert(self, table: str, rows: Iterable[Row]) -> None:
        """Each row must have all of the table's columns, in their stored order."""
        values = [tuple(row.values()) for row in rows]
        marks = ",".join("?" * len(values[0]))
        self._target.executemany(f"INSERT INTO {table} VALUES ({marks})", values)
