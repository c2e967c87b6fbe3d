"""The first tables."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _required(name: str, kind: Any, *more: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *more, nullable=False, **options)


def _partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(
        name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where)
    )


def upgrade() -> None:
    clocks = ("beat_at", "healthy_at", "resumed_at", "carrier_down_until", "send_clock")
    status = op.create_table(
        "status",
        sa.Column("id", sa.Integer, primary_key=True),
        _required("instance", sa.String),
        _required("salt", sa.String),
        *(_required(name, sa.Double) for name in clocks),
    )
    identity = {"id": 1, "instance": secrets.token_hex(8), "salt": secrets.token_hex(32)}
    op.bulk_insert(status, [identity | dict.fromkeys(clocks, 0)])
    op.create_table(
        "usage",
        sa.Column("day", sa.Integer, primary_key=True, autoincrement=False),
        _required("segments", sa.Integer),
    )
    op.create_table(
        "case_file",
        sa.Column("digest", sa.String, primary_key=True),
        _required("content", sa.LargeBinary),
    )
    op.create_table(
        "game_table",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("code", sa.String, unique=True),
        sa.Column("due_at", sa.Double),
        sa.Column("ended_at", sa.Double),
        sa.Column("fault", sa.String),
        _required("format", sa.Integer),
        _required("state", sa.LargeBinary),
    )
    _partial_index("game_table_due", "game_table", ["due_at"], "due_at IS NOT NULL")
    _partial_index("game_table_ended", "game_table", ["ended_at"], "ended_at IS NOT NULL")
    _partial_index("game_table_aside", "game_table", ["ended_at"], "fault IS NOT NULL")
    op.create_table(
        "player",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("phone", sa.String),
        sa.Column("table_id", sa.String),
        _required("opted_out", sa.Boolean),
        _required("unreachable", sa.Boolean),
        _required("heard_at", sa.Double),
        sa.Column("erased_at", sa.Double),
        _required("profile", sa.LargeBinary),
    )
    _partial_index("player_erased", "player", ["erased_at"], "erased_at IS NOT NULL")
    op.create_table(
        "sitting",
        *(
            sa.Column(name, sa.String, sa.ForeignKey(target, ondelete="CASCADE"), primary_key=True)
            for name, target in (("player_id", "player.id"), ("table_id", "game_table.id"))
        ),
    )
    op.create_index("ix_sitting_table_id", "sitting", ["table_id"])
    op.create_table(
        "inbound",
        sa.Column("sid", sa.String, primary_key=True),
        _required("received_at", sa.Double, index=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        _required("player_id", sa.String, sa.ForeignKey("player.id", ondelete="CASCADE")),
        sa.Column("table_id", sa.String),
        _required("news_from", sa.Integer),
        _required("body", sa.String),
        _required("segments", sa.Integer),
        _required("priority", sa.Integer),
        _required("keeps_quiet_hours", sa.Boolean),
        *(_required(name, sa.Double) for name in ("created_at", "expires_at", "not_before")),
        _required("parked", sa.Boolean),
        sa.Column("done_at", sa.Double),
        _required("attempts", sa.Integer),
        sa.Column("error_code", sa.Integer),
        _required("bounced", sa.Boolean),
        sqlite_autoincrement=True,
    )
    op.create_index("outbox_player", "outbox", ["player_id", "done_at"])
    _partial_index("outbox_waiting", "outbox", ["priority", "id"], "done_at IS NULL")
    _partial_index("outbox_done", "outbox", ["done_at"], "done_at IS NOT NULL")
    _partial_index("outbox_failed", "outbox", ["created_at"], "error_code IS NOT NULL")
