"""Finding and deleting what has been kept long enough."""

from collections.abc import Sequence
from typing import Any

from sqlmodel import Session, SQLModel, col, delete, select

from smsgame.store.schema import GameTable, Inbound, Outbox, Player

BATCH = 200  # rows to a transaction, so that no move waits long behind a purge


def purge_sent_texts(session: Session, before: float) -> int:
    return _purge(session, Outbox, Outbox.id, col(Outbox.done_at) < before)


def purge_unsent_texts(session: Session, before: float) -> int:
    unsent = col(Outbox.done_at).is_(None)
    return _purge(session, Outbox, Outbox.id, unsent & (col(Outbox.created_at) < before))


def purge_message_ids(session: Session, before: float) -> int:
    return _purge(session, Inbound, Inbound.sid, col(Inbound.received_at) < before)


def purge_ended_tables(session: Session, before: float) -> int:
    return _purge(session, GameTable, GameTable.id, col(GameTable.ended_at) < before)


def purge_erased_players(session: Session, before: float) -> int:
    erased = col(Player.erased_at) < before
    return _purge(session, Player, Player.id, erased & ~col(Player.opted_out))


def silent_players(session: Session, before: float, most: int) -> Sequence[str]:
    known = col(Player.phone).is_not(None), col(Player.erased_at).is_(None)
    return session.exec(select(Player.id).where(Player.heard_at < before, *known).limit(most)).all()


def erased_but_for_number(session: Session, give_up_before: float) -> Sequence[str]:
    """Those whose number was kept only for a farewell text, which has now gone."""
    owed = select(Outbox.id).where(Outbox.player_id == Player.id, col(Outbox.done_at).is_(None))
    query = select(Player.id).where(
        col(Player.erased_at).is_not(None), col(Player.phone).is_not(None)
    )
    return session.exec(
        query.where(~owed.exists() | (col(Player.erased_at) < give_up_before))
    ).all()


def _purge(session: Session, model: type[SQLModel], key: Any, condition: Any) -> int:
    """One batch. Returns how many rows went."""
    batch = delete(model).where(col(key).in_(select(key).where(condition).limit(BATCH)))
    return session.connection().execute(batch).rowcount
