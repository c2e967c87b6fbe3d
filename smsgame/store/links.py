"""The keys in links to boards, and the tables behind them, read without a lock."""

from base64 import b32encode
from secrets import token_bytes

from smsgame.store import statements as sql
from smsgame.store.compiled import Queries
from smsgame.store.tables import decode_table
from smsgame.table.model import Table

_KEY_BYTES = 15  # 24 letters and digits, which every phone takes as part of a link


class Links(Queries):
    def key(self, player_id: str, table_id: str) -> str | None:
        row = self._one(sql.BOARD_KEY, player=player_id, table=table_id)
        return row["board_key"] if row else None

    def give_key(self, player_id: str, table_id: str) -> str | None:
        """The one that they have, or else a new one. None if they were never at that table."""
        key = b32encode(token_bytes(_KEY_BYTES)).decode().lower()
        row = self._one(sql.GIVE_BOARD_KEY, player=player_id, table=table_id, key=key)
        return row["board_key"] if row else None

    def drop(self, player_id: str, table_id: str) -> None:
        self._run(sql.DROP_BOARD_KEY, player=player_id, table=table_id)

    def drop_all(self) -> None:
        self._run(sql.DROP_BOARD_KEYS)

    def follow(self, key: str) -> tuple[str, Table] | None:
        """The player and the table that a key was given for."""
        row = self._one(sql.SITTING_WITH_KEY, key=key)
        table = self.table(row["table_id"]) if row else None
        return (row["player_id"], table) if row and table else None

    def table(self, table_id: str | None) -> Table | None:
        row = self._one(sql.PEEK_AT_TABLE, table_id=table_id) if table_id else None
        return decode_table(**row) if row else None

    def open_tables(self, player_id: str) -> list[Table]:
        """Those that this player has sat at, or asked to."""
        rows = self._all(sql.OPEN_TABLES_OF_PLAYER, player=player_id)
        return [decode_table(**row) for row in rows]
