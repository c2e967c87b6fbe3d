"""Every statement on the path of a text, built once. All other queries use a SQLModel session."""

from typing import Any

from sqlalchemy import (
    ColumnElement,
    bindparam,
    delete,
    exists,
    false,
    func,
    insert,
    literal,
    literal_column,
    null,
    select,
    true,
    update,
)

from smsgame.carriers import Outcome
from smsgame.store import schema
from smsgame.store.compiled import Statement

_status, _usage = schema.core(schema.Status), schema.core(schema.Usage)
_cases, _tables = schema.core(schema.CaseFile), schema.core(schema.GameTable)
_journal, _players = schema.core(schema.Journal), schema.core(schema.Player)
_sittings, _inbound = schema.core(schema.Sitting), schema.core(schema.Inbound)
_outbox = schema.core(schema.Outbox)


def _given(*names: str) -> dict[str, Any]:
    """Columns set from the parameters of the same names."""
    return {name: bindparam(name) for name in names}


def _add_unless_there(table: Any, *names: str) -> Statement:
    return Statement(lambda insert: insert(table).values(_given(*names)).on_conflict_do_nothing())


# What all servers share

_STATUS = [name for name in schema.Status.model_fields if name not in ("id", "instance", "salt")]

STATUS = Statement(select(*(_status.c[name] for name in _STATUS)))
LOCK_STATUS = Statement(select(*(_status.c[name] for name in _STATUS)).with_for_update())
SAVE_STATUS = Statement(update(_status).values(_given(*_STATUS)))
SPENT = Statement(select(_usage.c.segments).where(_usage.c.day == bindparam("day")))
SPEND = Statement(
    lambda insert: (
        insert(_usage)
        .values(_given("day", "segments"))
        .on_conflict_do_update(
            index_elements=[_usage.c.day],
            set_={"segments": _usage.c.segments + bindparam("segments")},
        )
    )
)

# Tables

_THE_TABLE = _tables.c.id == bindparam("table_id")
_TABLE_IS_DUE = _tables.c.due_at <= bindparam("now")
_MID_GAME = ("due_at", "needs", "needs_a_second", "need_lapses_at", "format", "state")
_TABLE = ("code", "ended_at", *_MID_GAME)
_TABLE_IS_OPEN = _tables.c.due_at.is_not(None)
_STATE = select(_tables.c.format, _tables.c.state).where(_THE_TABLE, _tables.c.fault.is_(None))

LOCK_TABLE = Statement(_STATE.with_for_update(key_share=True))
LOCK_TABLE_IF_DUE = Statement(
    _STATE.where(_TABLE_IS_DUE).with_for_update(key_share=True, skip_locked=True)
)
TABLE_WITH_CODE = Statement(select(_tables.c.id).where(_tables.c.code == bindparam("code")))
DUE_TABLES = Statement(
    select(_tables.c.id).where(_TABLE_IS_DUE).order_by(_tables.c.due_at).limit(bindparam("most"))
)
ADD_TABLE = _add_unless_there(_tables, "id", *_TABLE)
SAVE_TABLE = Statement(update(_tables).where(_THE_TABLE).values(_given(*_TABLE)))
SAVE_TABLE_MID_GAME = Statement(update(_tables).where(_THE_TABLE).values(_given(*_MID_GAME)))
SET_TABLE_ASIDE = Statement(
    update(_tables)
    .where(_THE_TABLE, _tables.c.fault.is_(None))
    .values(code=None, due_at=None, **_given("fault", "ended_at"))
)
PUT_TABLE_BACK = Statement(
    update(_tables).where(_THE_TABLE, _tables.c.fault.is_not(None)).values(fault=None)
)
NEEDS = Statement(
    select(_tables.c.id, _tables.c.needs, _tables.c.needs_a_second).where(
        _TABLE_IS_OPEN, _tables.c.need_lapses_at > bindparam("now")
    )
)
MAKE_TABLES_DUE = Statement(update(_tables).where(_TABLE_IS_OPEN).values(_given("due_at")))
DELETE_TABLE = Statement(delete(_tables).where(_THE_TABLE))
DELETE_TABLE_IF_ASIDE = Statement(delete(_tables).where(_THE_TABLE, _tables.c.fault.is_not(None)))
ADD_TO_JOURNAL = Statement(insert(_journal).inline().values(_given("table_id", "step", "entries")))
KEEP_CASE = _add_unless_there(_cases, "digest", "content")
CASE = Statement(select(_cases.c.content).where(_cases.c.digest == bindparam("digest")))

# Players

_THE_PLAYER = _players.c.id == bindparam("player_id")
_PLAYER = ("phone", "table_id", "opted_out", "unreachable", "heard_at", "erased_at", "profile")


def _can_be_texted(purpose: ColumnElement[str]) -> ColumnElement[bool]:
    consents = ~_players.c.opted_out & ~_players.c.unreachable
    return _players.c.phone.is_not(None) & (consents | (purpose == literal_column("'farewell'")))


PLAYER = Statement(select(_players).where(_THE_PLAYER))
LOCK_PLAYER = Statement(select(_players).where(_THE_PLAYER).with_for_update(key_share=True))
ADD_PLAYER = _add_unless_there(_players, "id", *_PLAYER)
SAVE_PLAYER = Statement(update(_players).where(_THE_PLAYER).values(_given(*_PLAYER)))
PLAYERS_AT_TABLE = Statement(
    select(_players.c.id)
    .join(_sittings, _sittings.c.player_id == _players.c.id)
    .where(_sittings.c.table_id == bindparam("table_id"))
    .where(_players.c.table_id == _sittings.c.table_id)
    .order_by(_players.c.id)
)
ADD_SITTING = _add_unless_there(_sittings, "player_id", "table_id")
TAKE_SITTINGS = Statement(
    delete(_sittings)
    .where(_sittings.c.player_id == bindparam("player_id"))
    .returning(_sittings.c.table_id)
)
ADD_INBOUND = _add_unless_there(_inbound, "sid", "received_at")

# Links to boards. These lock no table, so no page holds up a move.

_THE_SITTING = (_sittings.c.player_id == bindparam("player")) & (
    _sittings.c.table_id == bindparam("table")
)

PEEK_AT_TABLE = Statement(_STATE)
OPEN_TABLES_OF_PLAYER = Statement(
    select(_tables.c.format, _tables.c.state)
    .join(_sittings, _sittings.c.table_id == _tables.c.id)
    .where(_sittings.c.player_id == bindparam("player"), _tables.c.ended_at.is_(None))
    .order_by(_tables.c.id)
)
BOARD_KEY = Statement(select(_sittings.c.board_key).where(_THE_SITTING))
GIVE_BOARD_KEY = Statement(
    update(_sittings)
    .where(_THE_SITTING)
    .values(board_key=func.coalesce(_sittings.c.board_key, bindparam("key")))
    .returning(_sittings.c.board_key)
)
DROP_BOARD_KEY = Statement(update(_sittings).where(_THE_SITTING).values(board_key=null()))
DROP_BOARD_KEYS = Statement(
    update(_sittings).where(_sittings.c.board_key.is_not(None)).values(board_key=null())
)
SITTING_WITH_KEY = Statement(
    select(_sittings.c.player_id, _sittings.c.table_id).where(
        _sittings.c.board_key == bindparam("key")
    )
)

# The outbox

_text, _other = _outbox.c, _outbox.alias("other").c
_THE_TEXT = _text.id == bindparam("text_id")
_TO_PLAYER = _text.player_id == bindparam("player_id")
_NEW_TEXT = (
    *("player_id", "table_id", "news_from", "reply", "body", "purpose", "asks", "opens_turn"),
    *("segments", "rate_cost", "priority", "keeps_quiet_hours", "resent"),
    *("created_at", "stale_at", "expires_at"),
)
_TEXT = [_text[name] for name in (*_NEW_TEXT, "id", "attempts")]
_NOW = bindparam("now", type_=_text.done_at.type)
# Not IS NULL, which lets PostgreSQL seek one phone's texts in the index of all that wait. That is
# empty whenever it is sampled, so it looks free, and a backlog then takes seconds to read.
_OWED_TO_PLAYER = _TO_PLAYER & (func.coalesce(_text.done_at, -1) == -1)
_SAME_PHONE = exists().where(
    _other.player_id == _text.player_id, func.coalesce(_other.done_at, -1) == -1
)
_BEHIND_ANOTHER = _SAME_PHONE.where(
    _other.id < _text.id,
    ~_other.parked | (_other.not_before <= _NOW),
    (_other.priority < bindparam("passable")) | (_other.priority <= _text.priority),
)
_OWED_BY_TABLE = _OWED_TO_PLAYER & (_text.table_id == bindparam("table_id"))
_HAS_FAILED = _text.done_at.is_(None) & ((_text.attempts > 0) | (_text.resent > 0))
_ACCEPTED = _text.done_at.is_not(None) & ~_text.bounced

ADD_TEXT = Statement(
    insert(_outbox)
    .inline()
    .from_select(
        [*_NEW_TEXT, "not_before", "parked", "attempts", "bounced"],
        select(
            *(bindparam(n, type_=_text[n].type) for n in (*_NEW_TEXT, "not_before", "parked")),
            literal(0),
            false(),
        ).where(_THE_PLAYER, _can_be_texted(bindparam("purpose"))),
    )
)
READY_TEXTS = Statement(
    select(
        *_TEXT,
        _players.c.phone,
        _players.c.profile,
        _SAME_PHONE.where(_other.id > _text.id).label("overtaken"),
    )
    .join(_players, _players.c.id == _text.player_id)
    .where(_text.done_at.is_(None), _text.not_before <= _NOW)
    .where(~_BEHIND_ANOTHER, _can_be_texted(_text.purpose))
    .where(_text.left_at.is_(None) | bindparam("in_doubt_too", type_=_text.parked.type))
    .order_by(_text.priority, _text.id)
    .limit(bindparam("most"))
    .with_for_update(of=_outbox, skip_locked=True)
)
TEXT = Statement(select(*_TEXT).where(_THE_TEXT))
PUT_TEXT_OFF = Statement(update(_outbox).where(_THE_TEXT).values(_given("not_before", "parked")))
LEASE_TEXT = Statement(
    update(_outbox).where(_THE_TEXT).values(_given("left_at", "not_before", "parked"))
)
HURRY_TEXTS = Statement(
    update(_outbox)
    .where(
        _OWED_TO_PLAYER, _text.priority > bindparam("to"), _text.priority <= bindparam("slowest")
    )
    .values(priority=bindparam("to"))
)
REWRITE_TEXT = Statement(
    update(_outbox)
    .where(_THE_TEXT)
    .values(_given("body", "purpose", "asks", "opens_turn", "segments", "priority"))
    .values(_given("news_from", "stale_at", "expires_at"))
)
LATER_TEXTS = Statement(
    select(_text.id, _text.news_from, _text.reply, _text.segments, _text.opens_turn).where(
        _OWED_BY_TABLE, _text.id > bindparam("text_id"), _text.left_at.is_(None)
    )
)
MARK_TEXT_STALE = Statement(
    update(_outbox).where(_THE_TEXT).values(stale_at=0, **_given("news_from"))
)
UNSENT_QUESTION = Statement(
    select(_text.id)
    .where(_OWED_TO_PLAYER, _text.left_at.is_(None), _text.asks | _text.opens_turn)
    .where(_text.created_at <= bindparam("written_by"))
)
FIRST_ASKED = Statement(
    select(func.min(_text.left_at).label("at")).where(
        _TO_PLAYER, _text.asks | _text.opens_turn, _text.created_at >= bindparam("since")
    )
)
UNSENT_PROMPT = Statement(select(_text.id).where(_OWED_BY_TABLE, _text.opens_turn | _HAS_FAILED))
UNTRIED_ALERT = Statement(
    select(_text.id)
    .where(_OWED_BY_TABLE, _text.priority == bindparam("alert"), _text.left_at.is_(None))
    .where(~_HAS_FAILED, ~_text.parked, ~_SAME_PHONE.where(_other.attempts > 0))
)
TEXT_DONE = Statement(
    update(_outbox).where(_THE_TEXT, ~_text.bounced).values(failed_at=None, **_given("done_at"))
)
RETRY_TEXT = Statement(
    update(_outbox)
    .where(_THE_TEXT)
    .values(attempts=_text.attempts + 1)
    .values(_given("not_before", "left_at", "failed_at", "outcome", "error_code"))
)
TEXT_BOUNCED = Statement(
    update(_outbox)
    .where(_THE_TEXT, ~_text.bounced)
    .values(bounced=true(), done_at=_NOW, failed_at=func.coalesce(_text.done_at, _NOW))
    .values(_given("outcome", "error_code"))
)
_RETRY_NOW = update(_outbox).where(_HAS_FAILED, _text.left_at.is_(None)).values(not_before=_NOW)
RETRY_ALL_TEXTS = Statement(_RETRY_NOW)
# No longer counted as resent, or in a stall they would await a test, and our answer behind them.
RETRY_PLAYERS_TEXTS = Statement(_RETRY_NOW.where(_TO_PLAYER).values(resent=0))
UNSTAMP_TEXTS = Statement(
    update(_outbox)
    .where(_text.done_at.is_(None), _text.not_before > _NOW)
    .values(not_before=_NOW, stale_at=0)
)
WITHDRAW_TEXTS = Statement(delete(_outbox).where(_OWED_BY_TABLE).returning(_text.news_from))
DELETE_TEXT = Statement(delete(_outbox).where(_THE_TEXT))
DELETE_OWED_TEXTS = Statement(delete(_outbox).where(_OWED_TO_PLAYER))
DELETE_ALL_TEXTS = Statement(delete(_outbox).where(_TO_PLAYER))

# Whether texts are getting through

_SINCE_UNTIL = _text.done_at.between(bindparam("since"), bindparam("until"))
_OPTED_OUT = _text.outcome == Outcome.OPTED_OUT.value
# Anyone can ask for a text to a number that takes none.
_DEAD_STRANGER = (_text.outcome == Outcome.UNREACHABLE.value) & (
    _text.priority >= bindparam("extra")
)
_STOPS_ALL = _text.outcome == Outcome.NOTHING_GETS_THROUGH.value
# Its calls were failing while the last text to get through was on its way.
_LONG_REFUSED = (_text.created_at < bindparam("since")) & (
    (_text.attempts >= bindparam("tries")) | ((_text.attempts > 0) & (_text.resent > 0))
)

LATEST_ACCEPTED = Statement(
    select(_text.done_at).where(_ACCEPTED, _SINCE_UNTIL).order_by(_text.done_at.desc()).limit(1)
)
COUNT_ACCEPTED = Statement(select(func.count().label("texts")).where(_ACCEPTED, _SINCE_UNTIL))
DELIVERED_TO_ANOTHER = Statement(
    select(_text.id)
    .where(_ACCEPTED, _SINCE_UNTIL, _text.player_id != bindparam("player_id"))
    .limit(1)
)
FAILING = Statement(
    select(
        func.count(_text.player_id.distinct()).label("phones"),
        func.count().filter(_STOPS_ALL).label("said_to_stop_all"),
    )
    .where(_text.failed_at > bindparam("since"), _text.failed_at <= _NOW)
    .where(~_OPTED_OUT, ~_DEAD_STRANGER, ~_LONG_REFUSED)
)
