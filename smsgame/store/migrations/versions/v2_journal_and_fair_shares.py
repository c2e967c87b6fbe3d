"""Format 2: a journal for each game, questions without their words, and a shared-out budget."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_NEW_COLUMNS: list[tuple[str, Any, Any, str]] = [
    (
        "status",
        sa.Double,
        "0",
        "gap_ended_at stalled_since retry_at read_to read_due_at read_from held held_at",
    ),
    ("game_table", sa.Double, "0", "needs needs_a_second need_lapses_at"),
    ("outbox", sa.String, "aside", "purpose"),
    ("outbox", sa.Boolean, sa.false(), "asks opens_turn"),
    ("outbox", sa.Integer, "0", "rate_cost resent"),
    ("outbox", sa.Double, "0", "stale_at"),
    ("outbox", sa.Double, None, "left_at failed_at"),
    ("outbox", sa.String, None, "outcome"),
    ("outbox", sa.LargeBinary, None, "reply"),
    ("sitting", sa.String, None, "board_key"),
]
_BATCH = 1000
_player = sa.table(
    "player", sa.column("id"), sa.column("table_id"), sa.column("profile", sa.LargeBinary)
)


def upgrade() -> None:
    op.create_table(
        "journal",
        sa.Column(
            "table_id",
            sa.String,
            sa.ForeignKey("game_table.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("step", sa.Integer, primary_key=True),
        sa.Column("entries", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    for table, kind, default, names in _NEW_COLUMNS:
        for name in names.split():
            op.add_column(
                table, sa.Column(name, kind, nullable=default is None, server_default=default)
            )
    failing = sa.text("failed_at IS NOT NULL")
    op.create_index(
        "outbox_failing", "outbox", ["failed_at"], sqlite_where=failing, postgresql_where=failing
    )
    op.drop_index("outbox_player", "outbox")
    op.create_index("outbox_player", "outbox", ["player_id", "done_at", "priority"])
    linked = sa.text("board_key IS NOT NULL")
    op.create_index(
        "sitting_board", "sitting", ["board_key"], sqlite_where=linked, postgresql_where=linked
    )
    op.execute("UPDATE outbox SET rate_cost = segments, stale_at = expires_at")
    op.execute("UPDATE status SET read_to = beat_at")
    # A table only gains fields with defaults. The new number stops older servers dropping them.
    op.execute("UPDATE game_table SET format = 2")
    _rewrite_profiles(op.get_bind())


def _rewrite_profiles(connection: sa.Connection) -> None:
    batch, last = sa.select(_player).order_by(_player.c.id).limit(_BATCH), ""
    save = sa.update(_player).where(_player.c.id == sa.bindparam("key"))
    save = save.values(profile=sa.bindparam("upgraded"))
    while rows := connection.execute(batch.where(_player.c.id > last)).all():
        connection.execute(save, [{"key": row.id, "upgraded": _upgraded(row)} for row in rows])
        last = rows[-1].id


def _upgraded(row: sa.Row[Any]) -> bytes:
    profile = json.loads(row.profile)
    del profile.get("limits", [])[3:]  # counts of our last few answers, now kept another way
    if games := profile.get("games"):
        profile["record"] = {"cases": {"pumpkin": games}}  # the only built-in case in format 1
    if question := profile.get("question"):
        _upgrade_question(question, row.table_id)
    return json.dumps(profile).encode()


def _upgrade_question(question: dict[str, Any], table_id: str | None) -> None:
    del question["text"]
    question["table"] = table_id
    about = question["about"]
    if isinstance(about, dict):
        if "verb" in about:
            about["way" if about["type"] == "Enter" else "setting"] = about.pop("verb")
        if question.get("awaits") == "name":  # it was refused, perhaps as someone else's
            about["name"] = ""
