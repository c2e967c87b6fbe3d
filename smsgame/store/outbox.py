"""Texts that we owe, and for a day, those that we sent."""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import bindparam, delete, exists, false, func, insert, literal, select, true, update

from smsgame.store import schema
from smsgame.store.statements import Queries, Statement, given


class Priority(IntEnum):
    ALERT = 0
    REPLY = 1
    OTHER = 2


class NewText(Struct, frozen=True):
    player_id: str
    table_id: str | None
    news_from: int
    body: str
    segments: int
    priority: int
    keeps_quiet_hours: bool
    created_at: float
    expires_at: float


class Text(NewText, frozen=True):
    id: int
    attempts: int


class Claimed(Text, frozen=True):
    phone: str
    profile: bytes
    overtaken: bool  # a newer text to the same phone waits behind it


_outbox, _players = schema.core(schema.Outbox), schema.core(schema.Player)
_c, _other = _outbox.c, _outbox.alias("other").c
_BY_ID = _c.id == bindparam("text_id")
_WAITING = _c.done_at.is_(None)
_TO_PLAYER = _c.player_id == bindparam("player_id")
_NEW = NewText.__struct_fields__
_TEXT = [_c[name] for name in Text.__struct_fields__]
# Not IS NULL, which lets PostgreSQL seek one phone's texts in the index of all that wait. That is
# empty whenever it is sampled, so it looks free, and a backlog then takes seconds to read.
_OWED_TO_PLAYER = _TO_PLAYER & (func.coalesce(_c.done_at, -1) == -1)
_SAME_PHONE = exists().where(
    _other.player_id == _c.player_id, func.coalesce(_other.done_at, -1) == -1
)

_ADD = Statement(
    insert(_outbox)
    .inline()
    .from_select(
        [*_NEW, "not_before", "parked", "attempts", "bounced"],
        select(
            *(bindparam(name, type_=_c[name].type) for name in (*_NEW, "not_before", "parked")),
            literal(0),
            false(),
        ).where(
            _players.c.id == bindparam("player_id"),
            _players.c.phone.is_not(None),
            ~_players.c.opted_out,
            ~_players.c.unreachable,
        ),
    )
)
_READY = Statement(
    select(*_TEXT, _players.c.phone, _players.c.profile, _SAME_PHONE.where(_other.id > _c.id))
    .join(_players, _players.c.id == _c.player_id)
    .where(_WAITING, _c.not_before <= bindparam("now"))
    .where(
        ~_SAME_PHONE.where(
            _other.id < _c.id, ~_other.parked | (_other.not_before <= bindparam("now"))
        )
    )
    .where(_players.c.phone.is_not(None), ~_players.c.opted_out, ~_players.c.unreachable)
    .order_by(_c.priority, _c.id)
    .limit(bindparam("most"))
    .with_for_update(of=_outbox, skip_locked=True)
)
_PUT_OFF = Statement(update(_outbox).where(_BY_ID).values(given("not_before", "parked")))
_HURRY = Statement(update(_outbox).where(_OWED_TO_PLAYER).values(given("priority")))
_RETRY = Statement(
    update(_outbox)
    .where(_BY_ID)
    .values(attempts=_c.attempts + 1, **given("not_before", "error_code"))
)
_DONE = Statement(update(_outbox).where(_BY_ID).values(given("done_at")))
_GET = Statement(select(*_TEXT).where(_BY_ID))
_BOUNCE = Statement(
    update(_outbox)
    .where(_BY_ID, ~_c.bounced)
    .values(bounced=true(), **given("error_code", "done_at"))
)
_WITHDRAW = Statement(
    delete(_outbox)
    .where(_OWED_TO_PLAYER, _c.table_id == bindparam("table_id"))
    .returning(_c.news_from)
)
_DELETE = Statement(delete(_outbox).where(_BY_ID))
_DELETE_WAITING = Statement(delete(_outbox).where(_OWED_TO_PLAYER))
_DELETE_ALL = Statement(delete(_outbox).where(_TO_PLAYER))
_BACKLOG = Statement(select(func.count(), func.min(_c.not_before)).where(_WAITING))
_ERRORS = Statement(
    select(_c.error_code, func.count())
    .where(_c.error_code.is_not(None), _c.created_at >= bindparam("since"))
    .group_by(_c.error_code)
)
_ACCEPTED = Statement(select(exists().where(_c.done_at >= bindparam("since"), ~_c.bounced)))
_FAILING = Statement(
    select(func.count(_c.player_id.distinct())).where(
        _WAITING, ~_c.parked, _c.error_code != bindparam("except_code")
    )
)
_OLD = select(_c.id).where(_c.done_at < bindparam("before")).limit(bindparam("most"))
_PURGE = Statement(delete(_outbox).where(_c.id.in_(_OLD)))
_PURGE_UNSENT = Statement(delete(_outbox).where(_WAITING, _c.created_at < bindparam("before")))


class Outbox(Queries):
    def add(self, text: NewText, not_before: float) -> bool:
        """False, and nothing is queued, if the player has opted out or cannot be reached."""
        if text.priority == Priority.ALERT:  # it goes only after this phone's older texts
            self._run(_HURRY, player_id=text.player_id, priority=int(Priority.ALERT))
        parked = not_before > text.created_at
        return bool(self._run(_ADD, not_before=not_before, parked=parked, **asdict(text)))

    def ready(self, now: float, most: int) -> list[Claimed]:
        """Lock each phone's oldest text, alerts first."""
        rows = self._all(_READY, now=now, most=most)
        return [Claimed(*row) for row in rows]

    def lease(self, text_id: int, until: float) -> None:
        self._run(_PUT_OFF, text_id=text_id, not_before=until, parked=False)

    def park(self, text_id: int, until: float) -> None:
        self._run(_PUT_OFF, text_id=text_id, not_before=until, parked=True)

    def retry(self, text_id: int, at: float, error_code: int) -> None:
        self._run(_RETRY, text_id=text_id, not_before=at, error_code=error_code)

    def done(self, text_id: int, now: float) -> None:
        self._run(_DONE, text_id=text_id, done_at=now)

    def get(self, text_id: int) -> Text | None:
        row = self._one(_GET, text_id=text_id)
        return Text(*row) if row else None

    def bounce(self, text_id: int, error_code: int, now: float) -> bool:
        """False if we knew already: callbacks repeat."""
        return bool(self._run(_BOUNCE, text_id=text_id, error_code=error_code, done_at=now))

    def withdraw(self, player_id: str, table_id: str) -> int | None:
        """Take back a table's waiting texts to a player. Returns where their news began."""
        rows = self._all(_WITHDRAW, player_id=player_id, table_id=table_id)
        return min((row[0] for row in rows), default=None)

    def delete(self, text_id: int) -> None:
        self._run(_DELETE, text_id=text_id)

    def clear(self, player_id: str, *, sent_too: bool = False) -> None:
        self._run(_DELETE_ALL if sent_too else _DELETE_WAITING, player_id=player_id)

    def backlog(self) -> tuple[int, float | None]:
        """How many texts wait, and the earliest moment that one of them could go."""
        count, since = self._one(_BACKLOG)
        return count, since

    def recent_errors(self, since: float) -> dict[int, int]:
        return dict(self._all(_ERRORS, since=since))

    def accepted_since(self, since: float) -> bool:
        return bool(self._one(_ACCEPTED, since=since)[0])

    def phones_failing(self, except_code: int) -> int:
        """How many phones have a text that Twilio refused, and that is still being retried."""
        return int(self._one(_FAILING, except_code=except_code)[0])

    def purge(self, before: float, most: int) -> int:
        return self._run(_PURGE, before=before, most=most)

    def purge_unsent(self, before: float) -> int:
        return self._run(_PURGE_UNSENT, before=before)
