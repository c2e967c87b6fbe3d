"""Stored tables, and the cases that they play."""

from hashlib import sha256

from msgspec import Struct, json
from sqlalchemy import bindparam, delete, func, select, update

from engine.case import Case
from smsgame.store import schema
from smsgame.store.errors import StoreError
from smsgame.store.statements import Queries, Statement, given
from smsgame.table.model import Table
from smsgame.table.waits import Lobby, Over

# Raise this, and write a migration, when a stored struct changes in more than a new default.
FORMAT = 1

_tables, _cases = schema.core(schema.GameTable), schema.core(schema.CaseFile)
_sittings = schema.core(schema.Sitting)
_c = _tables.c
_BY_ID = _c.id == bindparam("table_id")
_STATE = select(_c.format, _c.state).where(_c.fault.is_(None))
_COLUMNS = ("code", "due_at", "ended_at", "format", "state")

_LOCK = Statement(_STATE.where(_BY_ID).with_for_update(key_share=True))
_LOCK_IF_DUE = Statement(
    _STATE.where(_BY_ID, _c.due_at <= bindparam("now")).with_for_update(
        key_share=True, skip_locked=True
    )
)
_WITH_CODE = Statement(select(_c.id).where(_c.code == bindparam("code")))
_INSERT = Statement(
    lambda insert: insert(_tables).values(given("id", *_COLUMNS)).on_conflict_do_nothing()
)
_SAVE = Statement(update(_tables).where(_BY_ID).values(given(*_COLUMNS)))
_SAVE_MID_GAME = Statement(update(_tables).where(_BY_ID).values(given("due_at", "format", "state")))
_SET_ASIDE = Statement(
    update(_tables)
    .where(_BY_ID, _c.fault.is_(None))
    .values(code=None, due_at=None, **given("fault", "ended_at"))
)
_DUE = Statement(
    select(_c.id).where(_c.due_at <= bindparam("now")).order_by(_c.due_at).limit(bindparam("most"))
)
_NEXT_DUE = Statement(select(func.min(_c.due_at)).where(_c.due_at < bindparam("before")))
_SUMMARY = select(_c.id, _c.due_at, _c.fault, _c.format, _c.state).limit(bindparam("most"))
_OPEN = Statement(_SUMMARY.where(_c.due_at.is_not(None), _c.ended_at.is_(None)).order_by(_c.due_at))
_ASIDE = Statement(_SUMMARY.where(_c.fault.is_not(None)).order_by(_c.ended_at))
_COUNT_OPEN = Statement(select(func.count()).where(_c.due_at.is_not(None), _c.ended_at.is_(None)))
_PURGE = Statement(
    delete(_tables).where(
        _c.id.in_(select(_c.id).where(_c.ended_at < bindparam("before")).limit(bindparam("most")))
    )
)
_DELETE = Statement(delete(_tables).where(_BY_ID))
_SIT = Statement(
    lambda insert: insert(_sittings).values(given("player_id", "table_id")).on_conflict_do_nothing()
)
_SAT_AT = Statement(
    select(_sittings.c.table_id)
    .where(_sittings.c.player_id == bindparam("player_id"))
    .order_by(_sittings.c.table_id)
)
_UNSEAT = Statement(delete(_sittings).where(_sittings.c.player_id == bindparam("player_id")))
_DELETE_IF_ASIDE = Statement(delete(_tables).where(_BY_ID, _c.fault.is_not(None)))
_KEEP_CASE = Statement(
    lambda insert: insert(_cases).values(given("digest", "content")).on_conflict_do_nothing()
)
_CASE = Statement(select(_cases.c.content).where(_cases.c.digest == bindparam("digest")))

_decode = json.Decoder(Table).decode
_encode = json.Encoder().encode


class Summary(Struct, frozen=True):
    id: str
    due_at: float | None
    fault: str | None
    format: int
    state: bytes

    def table(self) -> Table:
        return _load(self.format, self.state)


class Tables(Queries):
    def lock(self, table_id: str) -> Table | None:
        row = self._one(_LOCK, table_id=table_id)
        return _load(*row) if row else None

    def lock_if_due(self, table_id: str, now: float) -> Table | None:
        """None if another server has it, or has already dealt with it."""
        row = self._one(_LOCK_IF_DUE, table_id=table_id, now=now)
        return _load(*row) if row else None

    def with_code(self, code: str) -> str | None:
        row = self._one(_WITH_CODE, code=code)
        return row[0] if row else None

    def add(self, table: Table) -> bool:
        """False if its code or id is taken."""
        return bool(self._run(_INSERT, id=table.id, due_at=None, **_columns(table)))

    def save(self, table: Table, due_at: float | None, *, mid_game: bool) -> None:
        """A step that neither starts nor ends a game leaves two indexes untouched."""
        statement = _SAVE_MID_GAME if mid_game else _SAVE
        self._run(statement, table_id=table.id, due_at=due_at, **_columns(table))

    def set_aside(self, table_id: str, fault: str, now: float) -> bool:
        return bool(self._run(_SET_ASIDE, table_id=table_id, fault=fault, ended_at=now))

    def delete(self, table_id: str, *, only_if_aside: bool = False) -> bool:
        return bool(self._run(_DELETE_IF_ASIDE if only_if_aside else _DELETE, table_id=table_id))

    def due(self, now: float, most: int) -> list[str]:
        return [row[0] for row in self._all(_DUE, now=now, most=most)]

    def next_due(self, before: float) -> float | None:
        due_at: float | None = self._one(_NEXT_DUE, before=before)[0]
        return due_at

    def open(self, most: int) -> list[Summary]:
        return [Summary(*row) for row in self._all(_OPEN, most=most)]

    def aside(self, most: int) -> list[Summary]:
        return [Summary(*row) for row in self._all(_ASIDE, most=most)]

    def count_open(self) -> int:
        return int(self._one(_COUNT_OPEN)[0])

    def purge(self, before: float, most: int) -> int:
        return self._run(_PURGE, before=before, most=most)

    def note_sitting(self, player_id: str, table_id: str) -> None:
        self._run(_SIT, player_id=player_id, table_id=table_id)

    def take_sittings(self, player_id: str) -> list[str]:
        """The tables that a player has sat at. The record of that is removed."""
        table_ids = [row[0] for row in self._all(_SAT_AT, player_id=player_id)]
        self._run(_UNSEAT, player_id=player_id)
        return table_ids

    def keep_case(self, case: Case) -> str:
        content = _encode(case)
        digest = sha256(content).hexdigest()[:16]
        self._run(_KEEP_CASE, digest=digest, content=content)
        return digest

    def case(self, digest: str) -> Case:
        return json.decode(self._one(_CASE, digest=digest)[0], type=Case)


def _load(format: int, state: bytes) -> Table:
    if format > FORMAT:  # mid-deploy: leave the game to a newer server, not set aside
        raise StoreError("This game was saved by a newer smsgame. Upgrade smsgame.")
    if format < FORMAT:
        raise ValueError(f"stored in format {format}, and this release reads {FORMAT}")
    return _decode(state)


def _columns(table: Table) -> dict[str, object]:
    return {
        "code": (table.wait.code or None) if isinstance(table.wait, Lobby) else None,
        "ended_at": table.wait.since if isinstance(table.wait, Over) else None,
        "format": FORMAT,
        "state": _encode(table),
    }
