"""What every server shares: the heartbeat, Twilio's health, the sending rate and today's spend."""

from msgspec import Struct
from sqlalchemy import bindparam, select, update

from smsgame.store import schema
from smsgame.store.statements import Queries, Statement, given
from smsgame.table.pace import DAY


class Status(Struct):
    beat_at: float
    healthy_at: float
    resumed_at: float
    carrier_down_until: float
    send_clock: float

    def carrier_is_up(self, wall: float) -> bool:
        return self.carrier_down_until <= wall


_status, _usage = schema.core(schema.Status), schema.core(schema.Usage)
_STATUS = select(*(_status.c[name] for name in Status.__struct_fields__))

_GET = Statement(_STATUS)
_LOCK = Statement(_STATUS.with_for_update())
_SAVE = Statement(update(_status).values(given(*Status.__struct_fields__)))
_IDENTITY = Statement(select(_status.c.instance, _status.c.salt))
_SPENT = Statement(select(_usage.c.segments).where(_usage.c.day == bindparam("day")))
_SPEND = Statement(
    lambda insert: (
        insert(_usage)
        .values(given("day", "segments"))
        .on_conflict_do_update(
            index_elements=[_usage.c.day],
            set_={"segments": _usage.c.segments + bindparam("segments")},
        )
    )
)


class SharedStatus(Queries):
    def get(self) -> Status:
        return Status(*self._one(_GET))

    def lock(self) -> Status:
        return Status(*self._one(_LOCK))

    def save(self, status: Status) -> None:
        self._run(_SAVE, **{name: getattr(status, name) for name in Status.__struct_fields__})

    def identity(self) -> tuple[str, str]:
        instance, salt = self._one(_IDENTITY)
        return instance, salt

    def spent_today(self, now: float) -> int:
        """Segments handed to Twilio since midnight UTC."""
        row = self._one(_SPENT, day=int(now // DAY))
        return row[0] if row else 0

    def spend(self, segments: int, now: float) -> None:
        self._run(_SPEND, day=int(now // DAY), segments=segments)
