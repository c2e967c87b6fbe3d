"""Texts that have been handed to a carrier which must be asked what became of them."""

from msgspec import Struct
from sqlmodel import Session, col, select, update

from smsgame.store.schema import Outbox


class Left(Struct, frozen=True):
    id: int
    created_at: float
    left_at: float


def in_doubt(session: Session) -> list[Left]:
    return _left(session, sent=False, most=None)


def lately_sent(session: Session, most: int) -> list[Left]:
    return _left(session, sent=True, most=most)


def take_back(session: Session, text: Left, now: float) -> None:
    """It may be written afresh and claimed again, unless another server has got there first."""
    same = col(Outbox.id) == text.id, col(Outbox.left_at) == text.left_at
    query = update(Outbox).where(*same, col(Outbox.done_at).is_(None))
    session.connection().execute(query.values(left_at=None, not_before=now))


def _left(session: Session, *, sent: bool, most: int | None) -> list[Left]:
    done_at = col(Outbox.done_at)
    query = select(Outbox.id, Outbox.created_at, Outbox.left_at).where(~col(Outbox.bounced))
    query = query.where(done_at.is_not(None) if sent else done_at.is_(None))
    query = query.where(col(Outbox.left_at).is_not(None))
    rows = session.exec(query.order_by(done_at.desc() if sent else col(Outbox.id)).limit(most))
    return [Left(text_id, created_at, left_at or 0) for text_id, created_at, left_at in rows]
