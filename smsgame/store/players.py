"""Stored players, and the record of which of their texts have been acted on."""

from msgspec import json
from sqlalchemy import bindparam, delete, exists, func, select, update

from smsgame.players import Player, Profile
from smsgame.store import schema
from smsgame.store.statements import Queries, Statement, given

_players, _inbound = schema.core(schema.Player), schema.core(schema.Inbound)
_outbox, _sittings = schema.core(schema.Outbox), schema.core(schema.Sitting)
_c = _players.c
_BY_ID = _c.id == bindparam("player_id")
_COLUMNS = ("phone", "table_id", "opted_out", "unreachable", "heard_at", "erased_at", "profile")
_PLAYER = select(_c.id, *(_c[name] for name in _COLUMNS))

_GET = Statement(_PLAYER.where(_BY_ID))
_LOCK = Statement(_PLAYER.where(_BY_ID).with_for_update(key_share=True))
_ADD = Statement(
    lambda insert: insert(_players).values(given("id", *_COLUMNS)).on_conflict_do_nothing()
)
_SAVE = Statement(update(_players).where(_BY_ID).values(given(*_COLUMNS)))
_AT_TABLE = Statement(
    select(_c.id)
    .join(_sittings, _sittings.c.player_id == _c.id)
    .where(_sittings.c.table_id == bindparam("table_id"), _c.table_id == _sittings.c.table_id)
    .order_by(_c.id)
)
_SILENT = Statement(
    select(_c.id)
    .where(_c.heard_at < bindparam("before"), _c.phone.is_not(None), _c.erased_at.is_(None))
    .limit(bindparam("most"))
)
_OWED_A_TEXT = exists().where(_outbox.c.player_id == _c.id, _outbox.c.done_at.is_(None))
_ERASED = Statement(
    select(_c.id)
    .where(_c.erased_at.is_not(None), _c.phone.is_not(None))
    .where(~_OWED_A_TEXT | (_c.erased_at < bindparam("give_up_before")))
)
_PURGE_ERASED = Statement(delete(_players).where(_c.erased_at < bindparam("before"), ~_c.opted_out))
_RECORD = Statement(
    lambda insert: insert(_inbound).values(given("sid", "received_at")).on_conflict_do_nothing()
)
_RECEIVED = Statement(select(func.count()).where(_inbound.c.received_at >= bindparam("since")))
_PURGE_INBOUND = Statement(
    delete(_inbound).where(
        _inbound.c.sid.in_(
            select(_inbound.c.sid)
            .where(_inbound.c.received_at < bindparam("before"))
            .limit(bindparam("most"))
        )
    )
)

decode_profile = json.Decoder(Profile).decode
_encode = json.Encoder().encode


class Players(Queries):
    def get(self, player_id: str) -> Player | None:
        return self._load(_GET, player_id)

    def lock(self, player_id: str) -> Player | None:
        return self._load(_LOCK, player_id)

    def add(self, player: Player) -> None:
        """Does nothing if another request has just added them."""
        self._run(_ADD, id=player.id, **_columns(player))

    def save(self, player: Player) -> None:
        self._run(_SAVE, player_id=player.id, **_columns(player))

    def at_table(self, table_id: str) -> list[str]:
        return [row[0] for row in self._all(_AT_TABLE, table_id=table_id)]

    def silent_since(self, before: float, most: int) -> list[str]:
        return [row[0] for row in self._all(_SILENT, before=before, most=most)]

    def erased_but_for_number(self, give_up_before: float) -> list[str]:
        """Those whose number was kept only for a farewell text, which has now gone."""
        return [row[0] for row in self._all(_ERASED, give_up_before=give_up_before)]

    def purge_erased(self, before: float) -> int:
        return self._run(_PURGE_ERASED, before=before)

    def _load(self, statement: Statement, player_id: str) -> Player | None:
        if (row := self._one(statement, player_id=player_id)) is None:
            return None
        key, phone, table_id, opted_out, unreachable, heard_at, erased_at, profile = row
        flags = bool(opted_out), bool(unreachable)
        return Player(key, phone, decode_profile(profile), heard_at, table_id, *flags, erased_at)


class Inbox(Queries):
    def record(self, sid: str, now: float) -> bool:
        """False if this text has been seen. A twin still in flight makes us wait for its fate."""
        return bool(self._run(_RECORD, sid=sid, received_at=now))

    def count_since(self, since: float) -> int:
        return int(self._one(_RECEIVED, since=since)[0])

    def purge(self, before: float, most: int) -> int:
        return self._run(_PURGE_INBOUND, before=before, most=most)


def _columns(player: Player) -> dict[str, object]:
    return {
        "phone": player.phone,
        "table_id": player.table_id,
        "opted_out": player.opted_out,
        "unreachable": player.unreachable,
        "heard_at": player.heard_at,
        "erased_at": player.erased_at,
        "profile": _encode(player.profile),
    }
