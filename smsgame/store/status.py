"""What every server shares: the heartbeat, the carrier's health, the sending rate and the spend."""

from msgspec import Struct
from msgspec.structs import asdict

from smsgame.store import statements as sql
from smsgame.store.compiled import Queries
from smsgame.table.pace import DAY


class Status(Struct):
    """See `schema.Status`."""

    beat_at: float
    healthy_at: float
    resumed_at: float
    carrier_down_until: float
    send_clock: float
    gap_ended_at: float
    stalled_since: float
    retry_at: float
    read_to: float
    read_due_at: float
    read_from: float
    held: float
    held_at: float


class SharedStatus(Queries):
    def get(self) -> Status:
        [row] = self._all(sql.STATUS)
        return Status(**row)

    def lock(self) -> Status:
        [row] = self._all(sql.LOCK_STATUS)
        return Status(**row)

    def save(self, status: Status) -> None:
        self._run(sql.SAVE_STATUS, **asdict(status))

    def spent_today(self, now: float) -> int:
        """Segments handed to the carrier since midnight UTC."""
        row = self._one(sql.SPENT, day=int(now // DAY))
        return row["segments"] if row else 0

    def spend(self, segments: int, now: float) -> None:
        self._run(sql.SPEND, day=int(now // DAY), segments=segments)
