"""Wording a text as it leaves, when it has waited too long to be true or was queued unworded."""

from msgspec.structs import replace

from smsgame.conversation import questions
from smsgame.conversation.replies import Follow, Reply
from smsgame.conversation.said import Said, decode_said
from smsgame.service import telling
from smsgame.service.unit_of_work import Place, UnitOfWork
from smsgame.store.outbox import NO_NEWS, Claimed, Later, Priority
from smsgame.table import offers, waiting
from smsgame.table.briefing import Cue
from smsgame.table.waits import Turn, Verdict, Window
from smsgame.writing.compose import Purpose

_NONE_LATER = Later([], absorbed=False, opened_turn=False)


def refresh(text: Claimed, uow: UnitOfWork) -> Claimed | None:
    """It keeps its place in the queue. None if there is no longer anything to say."""
    table = uow.table(text.table_id) if text.body or uow.now > text.stale_at else None
    number = table.seat_of(text.player_id) if table else None
    if table and number is not None:
        fresh = _rewrite(text, Place(table, number), uow)
    else:
        fresh = text if text.reply else None
    if fresh is None:
        uow.tx.outbox.delete(text.id)
    else:
        uow.tx.outbox.rewrite(fresh)
    if extra := (fresh.segments if fresh else 0) - text.segments:
        uow.tx.status.spend(extra, uow.now)
    return fresh


def _rewrite(text: Claimed, place: Place, uow: UnitOfWork) -> Claimed | None:
    table, seat = place.table, place.seat
    # Before all else, since an alert and its blank must do this alike.
    alerts = text.priority == Priority.ALERT and not (text.resent or text.attempts)
    if alerts and isinstance(table.wait, Window | Verdict):
        waiting.leave_time_to_answer(table, table.wait, uow.moment(table))
    said = decode_said(text.reply) if text.reply else None
    if said and said.reply.asks and not _still_asked(said.reply, text, place, uow):
        said = Said(Reply(), said.footer) if said.footer else None
    takes_news = said is None or not (said.reply.asks or said.reply.follow is Follow.NOTHING)
    passable = text.priority == Priority.BUSY_PHONE  # later texts go by it, with their own news
    later = _NONE_LATER if passable else uow.tx.outbox.take_over_later(text, absorb=takes_news)
    seat.unread(min(text.news_from, *later.news_from, seat.read_to))
    if (text.purpose in (Purpose.OFFER, Purpose.DEAL) and not passable) or later.absorbed:
        offers.withdraw(table, place.number)
    if not (text.segments or later.absorbed):
        return None  # a blank, with nothing behind it
    if text.reply and not (said or later.absorbed or seat.read_to < table.log_end):
        return None  # only a question, and a later text has ended it
    opens_turn = text.opens_turn or later.opened_turn
    if opens_turn and isinstance(table.wait, Turn) and table.dealt.mover == place.number:
        waiting.restart_clock(table, table.wait, uow.moment(table))
    if said is None and seat.present and table.deadline and uow.now >= table.deadline:
        return None  # a tick is on its way, and their next text will carry the news
    if said is None or later.absorbed or text.purpose not in telling.ASIDES:
        seat.cue = max(seat.cue, seat.queued_cue or Cue.NEWS)
    written = telling.write(place, said, uow, again=not seat.queued_cue)
    passable &= written.news_from == NO_NEWS  # news must keep its order
    return replace(
        text,
        body=written.body,
        purpose=written.purpose,
        asks=text.asks or written.asks,
        opens_turn=opens_turn,
        segments=written.segments,
        priority=text.priority if passable else min(text.priority, Priority.EXTRA),
        news_from=written.news_from,
        stale_at=uow.now if passable else written.stale_at,
        expires_at=written.expires_at,
    )


def _still_asked(reply: Reply, text: Claimed, place: Place, uow: UnitOfWork) -> bool:
    player = uow.player(text.player_id)
    question = questions.standing(
        player.profile.question if player else None, uow.brief(place), uow.now
    )
    return bool(question and reply.asks and question.about == reply.asks.about)
