"""Who a database knows, and who of them opted out: the part that a restore must not turn back."""

import sqlalchemy
from msgspec import Struct
from sqlalchemy import Engine
from sqlmodel import Session, col, select

from smsgame.store.schema import Player, Status


class Entry(Struct, frozen=True):
    phone: str | None
    opted_out: bool
    heard_at: float
    erased_at: float | None


class Roll(Struct, frozen=True):
    instance: str
    beat_at: float
    players: dict[str, Entry]  # by id, which is the same in every copy of one installation

    def last_used_at(self) -> float:
        times = (entry.erased_at or entry.heard_at for entry in self.players.values())
        return max(self.beat_at, max(times, default=0))


def read_roll(engine: Engine) -> Roll:
    """Names only columns that every release has, since this database may not be ours to migrate."""
    with Session(engine) as session:
        instance, beat_at = session.exec(select(Status.instance, Status.beat_at)).one()
        columns = Player.id, Player.phone, Player.opted_out, Player.heard_at, Player.erased_at
        rows = session.connection().execute(sqlalchemy.select(*map(col, columns)))
        entries = {
            row.id: Entry(row.phone, row.opted_out, row.heard_at, row.erased_at) for row in rows
        }
        return Roll(instance, beat_at, entries)


def read_beat(engine: Engine) -> float:
    with Session(engine) as session:
        return session.exec(select(Status.beat_at)).one()
