"""Texts that we owe, and for a day, those that we sent."""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import asdict

from smsgame.carriers import Fate
from smsgame.store import statements as sql
from smsgame.store.compiled import Queries, Row

NO_NEWS = 2**31 - 1  # as `news_from`, beyond any log
TRIES = 10  # calls while others' texts go, after which the trouble is taken to be this phone's


class Priority(IntEnum):
    ALERT = 0
    GAME = 1
    EXTRA = 2  # look-ups, newcomers, and games against bots
    BUSY_PHONE = 3  # more of those than its share of the rate; its other texts may pass these


class NewText(Struct, frozen=True, kw_only=True):
    """See `schema.Outbox`."""

    player_id: str
    table_id: str | None = None
    news_from: int = 0
    reply: bytes | None = None
    body: str
    purpose: str
    asks: bool = False
    opens_turn: bool = False
    segments: int
    rate_cost: int
    priority: int
    keeps_quiet_hours: bool = False
    resent: int = 0
    created_at: float
    stale_at: float
    expires_at: float


class Text(NewText, frozen=True, kw_only=True):
    id: int
    attempts: int


class Claimed(Text, frozen=True, kw_only=True):
    phone: str
    profile: bytes
    overtaken: bool  # a newer text to the same phone waits behind it


class Later(Struct, frozen=True):
    """What a table had queued for a phone behind the text that is being written afresh."""

    news_from: list[int]
    absorbed: bool
    opened_turn: bool


class Evidence(Struct, frozen=True):
    accepted_at: float  # the latest text that the carrier took, and that has not bounced
    got_through_at: float  # the latest such that has had time to bounce
    undecided: int  # how many have not had that time
    phones_failing: int  # since the latest that got through
    said_to_stop_all: bool


class Outbox(Queries):
    def add(self, text: NewText, not_before: float, *, parked: bool = False) -> bool:
        """False, and nothing is queued, if the player has opted out or cannot be reached."""
        # It goes only after this phone's older texts. A resent alert has no blank to do likewise.
        if text.priority < Priority.EXTRA and not text.resent:
            ranks = {"to": int(text.priority), "slowest": int(Priority.EXTRA)}
            self._run(sql.HURRY_TEXTS, player_id=text.player_id, **ranks)
        return bool(self._run(sql.ADD_TEXT, not_before=not_before, parked=parked, **_row(text)))

    def ready(self, now: float, most: int, *, in_doubt_too: bool = True) -> list[Claimed]:
        """Lock each phone's oldest text, by priority. One that may have left is in doubt."""
        which = {"passable": int(Priority.BUSY_PHONE), "in_doubt_too": in_doubt_too}
        rows = self._all(sql.READY_TEXTS, now=now, most=most, **which)
        return [Claimed(**row) for row in rows]

    def get(self, text_id: int) -> Text | None:
        row = self._one(sql.TEXT, text_id=text_id)
        return Text(**row) if row else None

    def holds_a_question(self, player_id: str, written_by: float) -> bool:
        """Whether a question or a new menu has yet to leave for this phone."""
        return bool(self._one(sql.UNSENT_QUESTION, player_id=player_id, written_by=written_by))

    def first_asked_at(self, player_id: str, since: float) -> float:
        """When the first question or menu written since then left for this phone, or 0."""
        [row] = self._all(sql.FIRST_ASKED, player_id=player_id, since=since)
        return row["at"] or 0

    def holds_up_turn(self, player_id: str, table_id: str) -> bool:
        """Whether a turn's prompt has yet to go, or its player's texts are failing."""
        return bool(self._one(sql.UNSENT_PROMPT, player_id=player_id, table_id=table_id))

    def holds_an_alert(self, player_id: str, table_id: str) -> bool:
        """Or its blank, untried. Not once it has failed, since no blank can; nor behind a text
        that has, or one phone would hold up its table."""
        which = {"player_id": player_id, "table_id": table_id, "alert": int(Priority.ALERT)}
        return bool(self._one(sql.UNTRIED_ALERT, **which))

    def got_through_to_another(self, text: Text, settled_by: float) -> bool:
        """Since this text's `created_at`."""
        about = {"player_id": text.player_id, "since": text.created_at, "until": settled_by}
        return bool(self._one(sql.DELIVERED_TO_ANOTHER, **about))

    def evidence(self, now: float, settled_by: float, margin: float) -> Evidence:
        """Failures within `margin` of a text that got through are their phones' own."""

        def latest(until: float) -> float:
            row = self._one(sql.LATEST_ACCEPTED, since=0, until=until)
            return row["done_at"] if row else 0

        got_through_at = latest(settled_by)
        counted = {"since": got_through_at + margin, "tries": TRIES, "extra": int(Priority.EXTRA)}
        [failing] = self._all(sql.FAILING, now=now, **counted)
        [recent] = self._all(sql.COUNT_ACCEPTED, since=settled_by, until=now)
        stops_all = bool(failing["said_to_stop_all"])
        return Evidence(latest(now), got_through_at, recent["texts"], failing["phones"], stops_all)

    def lease(self, text_id: int, now: float, until: float) -> None:
        self._run(sql.LEASE_TEXT, text_id=text_id, left_at=now, not_before=until, parked=False)

    def put_off(self, text_id: int, until: float, *, parked: bool = False) -> None:
        self._run(sql.PUT_TEXT_OFF, text_id=text_id, not_before=until, parked=parked)

    def rewrite(self, text: Text) -> None:
        self._run(sql.REWRITE_TEXT, text_id=text.id, **_row(text))

    def done(self, text_id: int, now: float) -> None:
        self._run(sql.TEXT_DONE, text_id=text_id, done_at=now)

    def retry(self, text_id: int, fate: Fate, now: float, wait: float) -> None:
        times = {
            "failed_at": now,
            "left_at": now if fate.billed else None,
            "not_before": now + wait,
        }
        self._run(sql.RETRY_TEXT, text_id=text_id, **_failure(fate), **times)

    def bounce(self, text_id: int, fate: Fate, now: float) -> bool:
        """False if we knew already: reports repeat."""
        return bool(self._run(sql.TEXT_BOUNCED, text_id=text_id, now=now, **_failure(fate)))

    def retry_all(self, now: float, player_id: str | None = None) -> None:
        """End the wait of every text that has failed, or of those to one player."""
        statement = sql.RETRY_PLAYERS_TEXTS if player_id else sql.RETRY_ALL_TEXTS
        self._run(statement, now=now, player_id=player_id)

    def look_again_at_all(self, now: float) -> None:
        self._run(sql.UNSTAMP_TEXTS, now=now)

    def take_over_later(self, text: Text, *, absorb: bool) -> Later:
        """Their news goes to this text. Replies stay, to be written afresh in their turn."""
        which = {"text_id": text.id, "player_id": text.player_id, "table_id": text.table_id}
        rows = self._all(sql.LATER_TEXTS, **which)
        gone = [row for row in rows if absorb and row["reply"] is None]
        for row in rows:
            statement = sql.DELETE_TEXT if row in gone else sql.MARK_TEXT_STALE
            self._run(statement, text_id=row["id"], news_from=NO_NEWS)
        return Later(
            [row["news_from"] for row in rows],
            absorbed=any(row["segments"] for row in gone),
            opened_turn=any(row["opens_turn"] for row in gone),
        )

    def withdraw(self, player_id: str, table_id: str) -> int | None:
        """Take back a table's waiting texts to a player. Returns where their news began."""
        rows = self._all(sql.WITHDRAW_TEXTS, player_id=player_id, table_id=table_id)
        return min((row["news_from"] for row in rows), default=None)

    def delete(self, text_id: int) -> None:
        self._run(sql.DELETE_TEXT, text_id=text_id)

    def clear(self, player_id: str, *, sent_too: bool = False) -> None:
        self._run(sql.DELETE_ALL_TEXTS if sent_too else sql.DELETE_OWED_TEXTS, player_id=player_id)


def _row(text: NewText) -> Row:
    row = asdict(text)
    row["priority"] = int(text.priority)  # psycopg would send an enum's name
    return row


def _failure(fate: Fate) -> dict[str, object]:
    return {"error_code": fate.code, "outcome": str(fate.outcome)}
