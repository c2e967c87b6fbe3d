"""Stored players, and the record of which of their texts have been acted on."""

from msgspec import json
from msgspec.structs import asdict

from smsgame.players import Player, Profile
from smsgame.store import statements as sql
from smsgame.store.compiled import Queries, Row

decode_profile = json.Decoder(Profile).decode
_encode = json.Encoder().encode


class Players(Queries):
    def get(self, player_id: str) -> Player | None:
        return _player(self._one(sql.PLAYER, player_id=player_id))

    def lock(self, player_id: str) -> Player | None:
        return _player(self._one(sql.LOCK_PLAYER, player_id=player_id))

    def add(self, player: Player) -> bool:
        """False if another request has just added them."""
        return bool(self._run(sql.ADD_PLAYER, **_row(player)))

    def save(self, player: Player) -> None:
        self._run(sql.SAVE_PLAYER, player_id=player.id, **_row(player))

    def at_table(self, table_id: str) -> list[str]:
        return [row["id"] for row in self._all(sql.PLAYERS_AT_TABLE, table_id=table_id)]


class Inbox(Queries):
    def record(self, sid: str, now: float) -> bool:
        """False if this text has been seen. A twin still in flight makes us wait for its fate."""
        return bool(self._run(sql.ADD_INBOUND, sid=sid, received_at=now))


def _player(row: Row | None) -> Player | None:
    if row is None:
        return None
    row.update({flag: bool(row[flag]) for flag in ("opted_out", "unreachable")})  # for SQLite
    row["profile"] = decode_profile(row["profile"])
    return Player(**row)


def _row(player: Player) -> Row:
    return asdict(player) | {"profile": _encode(player.profile)}
