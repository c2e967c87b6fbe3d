"""The database's tables. A change here needs a migration in `migrations/versions`.

Times are seconds since the epoch. Columns of bytes are JSON, written whole.
"""

from typing import Any

from sqlalchemy import BigInteger, Double, Index, Integer, Table, text
from sqlmodel import Field, SQLModel


def _time(**options: Any) -> Any:
    return Field(sa_type=Double, **options)


def _partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


class Status(SQLModel, table=True):
    """One row, shared by every server."""

    id: int = Field(primary_key=True)
    instance: str
    salt: str  # of the hashes that stand for phone numbers
    beat_at: float = _time()  # the last sweep
    healthy_at: float = _time()  # the last sweep at which the carrier answered too
    resumed_at: float = _time()  # the end of the last outage
    carrier_down_until: float = _time()
    send_clock: float = _time()  # when the number's rate allows the next segment
    gap_ended_at: float = _time()  # the end of the last gap, however short
    stalled_since: float = _time()  # 0 while texts are getting through
    retry_at: float = _time()  # in a stall, when the next text may test the way
    read_to: float = _time()  # the carrier has been asked for all texts until then
    read_due_at: float = _time()
    read_from: float = _time()  # a polled carrier's earlier texts are not ours; 0 until it answers
    held: float = _time()  # segments of today's budget, for games in play
    held_at: float = _time()


class Usage(SQLModel, table=True):
    day: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})  # UTC
    segments: int


class CaseFile(SQLModel, table=True):
    """A game keeps its case even if the file changes."""

    __tablename__ = "case_file"

    digest: str = Field(primary_key=True)
    content: bytes


class GameTable(SQLModel, table=True):
    __tablename__ = "game_table"
    __table_args__ = (
        _partial_index("game_table_due", "due_at", where="due_at IS NOT NULL"),
        _partial_index("game_table_ended", "ended_at", where="ended_at IS NOT NULL"),
        _partial_index("game_table_aside", "ended_at", where="fault IS NOT NULL"),
    )

    id: str = Field(primary_key=True)
    code: str | None = Field(unique=True)  # until the game is over
    due_at: float | None = _time()
    ended_at: float | None = _time()
    fault: str | None  # why it was set aside
    needs: float = _time()  # segments, to its end
    needs_a_second: float = _time()
    need_lapses_at: float = _time()
    format: int
    state: bytes


class Journal(SQLModel, table=True):
    """A game's deal and moves. Each row holds those of one transaction."""

    __table_args__ = ({"sqlite_with_rowid": False},)

    table_id: str = Field(primary_key=True, foreign_key="game_table.id", ondelete="CASCADE")
    step: int = Field(primary_key=True)  # of the game, after these entries
    entries: bytes


class Player(SQLModel, table=True):
    __table_args__ = (_partial_index("player_erased", "erased_at", where="erased_at IS NOT NULL"),)

    id: str = Field(primary_key=True)  # a salted hash of the number, so an opt-out outlives it
    phone: str | None
    table_id: str | None
    opted_out: bool
    unreachable: bool
    heard_at: float = _time()
    erased_at: float | None = _time()
    profile: bytes


class Sitting(SQLModel, table=True):
    """Every table that may still hold a player's name."""

    __table_args__ = (_partial_index("sitting_board", "board_key", where="board_key IS NOT NULL"),)

    player_id: str = Field(primary_key=True, foreign_key="player.id", ondelete="CASCADE")
    table_id: str = Field(
        primary_key=True, foreign_key="game_table.id", ondelete="CASCADE", index=True
    )
    board_key: str | None  # the secret in their link to this table, once they have asked for it


class Inbound(SQLModel, table=True):
    """Texts already acted on. Their bodies are never stored."""

    __table_args__ = ({"sqlite_with_rowid": False},)

    sid: str = Field(primary_key=True)
    received_at: float = _time(index=True)


class Outbox(SQLModel, table=True):
    __table_args__ = (
        Index("outbox_player", "player_id", "done_at", "priority"),
        _partial_index("outbox_waiting", "priority", "id", where="done_at IS NULL"),
        _partial_index("outbox_done", "done_at", where="done_at IS NOT NULL"),
        _partial_index("outbox_failed", "created_at", where="error_code IS NOT NULL"),
        _partial_index("outbox_failing", "failed_at", where="failed_at IS NOT NULL"),
        {"sqlite_autoincrement": True},  # callbacks name a text by id, so none is used twice
    )

    id: int = Field(primary_key=True, sa_type=BigInteger().with_variant(Integer, "sqlite"))
    player_id: str = Field(foreign_key="player.id", ondelete="CASCADE")
    table_id: str | None  # set if the table can write this text afresh
    news_from: int  # where in the table's log its news begins
    reply: bytes | None  # the messages that answer its reader's text, if it does
    body: str  # empty until worded, or for a blank, which only takes an alert's place in the queue
    purpose: str
    asks: bool  # it puts a question
    opens_turn: bool  # it is a turn's first prompt, whose clock runs from when it leaves
    segments: int
    rate_cost: int
    priority: int
    keeps_quiet_hours: bool
    resent: int  # how many copies have bounced before it
    created_at: float = _time()
    stale_at: float = _time()  # after this it is written afresh as it leaves
    expires_at: float = _time()  # after this the carrier is to drop it
    not_before: float = _time()  # a backoff, a lease, or the morning
    parked: bool  # put off for so long that newer texts may pass it
    left_at: float | None = _time()  # set once it may have reached the phone
    done_at: float | None = _time()
    attempts: int
    failed_at: float | None = _time()  # when it was tried, if its latest try failed
    outcome: str | None
    error_code: int | None
    bounced: bool


def core(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]
