"""Stored tables, their journals, and the cases that they play."""

from hashlib import sha256

from msgspec import json
from sqlalchemy.engine.interfaces import DBAPICursor

from engine.case import Case
from smsgame.budget import Need
from smsgame.store import statements as sql
from smsgame.store.compiled import Queries
from smsgame.store.errors import StoreError
from smsgame.table.model import Table
from smsgame.table.waits import Lobby, Over

# Raise this, and write a migration, when a stored struct changes in more than a new default.
FORMAT = 2

_decode = json.Decoder(Table).decode
_encode = json.Encoder().encode


def decode_table(format: int, state: bytes) -> Table:
    if format > FORMAT:  # mid-deploy: leave the game to a newer server, not set aside
        raise StoreError("This game was saved by a newer smsgame. Upgrade smsgame.")
    if format < FORMAT:
        raise ValueError(f"stored in format {format}, and this release reads {FORMAT}")
    return _decode(state)


class Tables(Queries):
    def __init__(self, cursor: DBAPICursor, dialect: str, cases: dict[str, Case]) -> None:
        super().__init__(cursor, dialect)
        self._cases = cases

    def lock(self, table_id: str) -> Table | None:
        row = self._one(sql.LOCK_TABLE, table_id=table_id)
        return decode_table(**row) if row else None

    def lock_if_due(self, table_id: str, now: float) -> Table | None:
        """None if another server has it, or has already dealt with it."""
        row = self._one(sql.LOCK_TABLE_IF_DUE, table_id=table_id, now=now)
        return decode_table(**row) if row else None

    def with_code(self, code: str) -> str | None:
        row = self._one(sql.TABLE_WITH_CODE, code=code)
        return row["id"] if row else None

    def due(self, now: float, most: int) -> list[str]:
        return [row["id"] for row in self._all(sql.DUE_TABLES, now=now, most=most)]

    def add(self, table: Table) -> bool:
        """False if its code or id is taken."""
        return bool(self._run(sql.ADD_TABLE, id=table.id, due_at=None, **_columns(table, Need())))

    def save(self, table: Table, due_at: float | None, need: Need, *, mid_game: bool) -> None:
        """A change that neither starts nor ends a game leaves two indexes untouched."""
        if table.unsaved:
            entries, table.unsaved = _encode(table.unsaved), []
            self._run(sql.ADD_TO_JOURNAL, table_id=table.id, step=table.dealt.step, entries=entries)
        statement = sql.SAVE_TABLE_MID_GAME if mid_game else sql.SAVE_TABLE
        self._run(statement, table_id=table.id, due_at=due_at, **_columns(table, need))

    def set_aside(self, table_id: str, fault: str, now: float) -> bool:
        return bool(self._run(sql.SET_TABLE_ASIDE, table_id=table_id, fault=fault, ended_at=now))

    def put_back(self, table_id: str) -> bool:
        return bool(self._run(sql.PUT_TABLE_BACK, table_id=table_id))

    def needs(self, now: float, besides: str | None = None) -> list[Need]:
        rows = self._all(sql.NEEDS, now=now)
        return [Need(row["needs"], row["needs_a_second"]) for row in rows if row["id"] != besides]

    def look_again_at_all(self, now: float) -> None:
        self._run(sql.MAKE_TABLES_DUE, due_at=now)

    def delete(self, table_id: str, *, only_if_aside: bool = False) -> bool:
        statement = sql.DELETE_TABLE_IF_ASIDE if only_if_aside else sql.DELETE_TABLE
        return bool(self._run(statement, table_id=table_id))

    def note_sitting(self, player_id: str, table_id: str) -> None:
        self._run(sql.ADD_SITTING, player_id=player_id, table_id=table_id)

    def take_sittings(self, player_id: str) -> list[str]:
        """The tables that a player has sat at. The record of that is removed."""
        return sorted(row["table_id"] for row in self._all(sql.TAKE_SITTINGS, player_id=player_id))

    def keep_case(self, case: Case) -> str:
        content = _encode(case)
        digest = sha256(content).hexdigest()[:16]
        self._run(sql.KEEP_CASE, digest=digest, content=content)
        return digest

    def case(self, digest: str) -> Case:
        if digest not in self._cases:
            [row] = self._all(sql.CASE, digest=digest)
            self._cases[digest] = json.decode(row["content"], type=Case)
        return self._cases[digest]


def _code(table: Table) -> str:
    if isinstance(table.wait, Lobby):
        return table.wait.code
    return table.code if table.mid_game else ""


def _columns(table: Table, need: Need) -> dict[str, object]:
    return {
        "code": _code(table) or None,
        "ended_at": table.wait.since if isinstance(table.wait, Over) else None,
        "needs": need.segments,
        "needs_a_second": need.a_second,
        "need_lapses_at": need.lapses_at,
        "format": FORMAT,
        "state": _encode(table),
    }
