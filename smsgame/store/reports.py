"""What operators, monitors and the sandbox ask of the database. Nothing here changes it."""

from collections.abc import Sequence

from msgspec import json
from sqlmodel import Session, col, func, select

from smsgame.store.schema import GameTable, Inbound, Journal, Outbox, Player, Status, Usage
from smsgame.table.journal import Entry
from smsgame.table.pace import DAY

_IS_OPEN = col(GameTable.due_at).is_not(None) & col(GameTable.ended_at).is_(None)
_IS_ASIDE = col(GameTable.fault).is_not(None)
_WAITS = col(Outbox.done_at).is_(None)


def status(session: Session) -> Status:
    return session.exec(select(Status)).one()


def segments_today(session: Session, now: float) -> int:
    usage = session.get(Usage, int(now // DAY))
    return usage.segments if usage else 0


def texts_received_today(session: Session, now: float) -> int:
    return session.exec(select(func.count()).where(Inbound.received_at >= now - now % DAY)).one()


def open_tables(session: Session, most: int) -> Sequence[GameTable]:
    query = select(GameTable).where(_IS_OPEN).order_by(col(GameTable.due_at))
    return session.exec(query.limit(most)).all()


def count_open_tables(session: Session) -> int:
    return session.exec(select(func.count()).where(_IS_OPEN)).one()


def tables_aside(session: Session, most: int) -> Sequence[GameTable]:
    query = select(GameTable).where(_IS_ASIDE).order_by(col(GameTable.ended_at))
    return session.exec(query.limit(most)).all()


def count_tables_aside(session: Session) -> int:
    return session.exec(select(func.count()).where(_IS_ASIDE)).one()


def next_due(session: Session, before: float) -> float | None:
    query = select(func.min(GameTable.due_at)).where(col(GameTable.due_at) < before)
    return session.exec(query).one()


def journal(session: Session, table_id: str) -> list[Entry]:
    query = select(Journal.entries).where(Journal.table_id == table_id).order_by(col(Journal.step))
    return [entry for row in session.exec(query) for entry in json.decode(row, type=list[Entry])]


def phone_of(session: Session, player_id: str) -> str | None:
    return session.exec(select(Player.phone).where(Player.id == player_id)).first()


def texts_waiting(session: Session) -> int:
    return session.exec(select(func.count()).where(_WAITS)).one()


def outbox_lag(session: Session, now: float) -> float:
    """How long the oldest text that could go has waited."""
    ready_since = session.exec(select(func.min(Outbox.not_before)).where(_WAITS)).one()
    return max(0, now - (ready_since or now))


def recent_errors(session: Session, since: float) -> dict[int, int]:
    """How many texts met each of the carrier's codes."""
    query = select(Outbox.error_code, func.count()).group_by(col(Outbox.error_code))
    query = query.where(col(Outbox.error_code).is_not(None), Outbox.created_at >= since)
    return {code: count for code, count in session.exec(query) if code is not None}


def latest_error(session: Session) -> int | None:
    query = select(Outbox.error_code).where(col(Outbox.failed_at).is_not(None))
    return session.exec(query.order_by(col(Outbox.failed_at).desc()).limit(1)).first()


def known_texts(session: Session, ids: list[str]) -> set[str]:
    batches = (ids[start : start + 500] for start in range(0, len(ids), 500))
    queries = (select(Inbound.sid).where(col(Inbound.sid).in_(batch)) for batch in batches)
    return {sid for query in queries for sid in session.exec(query)}
