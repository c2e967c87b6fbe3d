"""Writing a unit of work's texts into the outbox."""

from msgspec.structs import replace

from smsgame.conversation import playing, questions
from smsgame.conversation.intents import Look, Page
from smsgame.conversation.messages import Words, limits, lobby, replies
from smsgame.conversation.replies import Reply
from smsgame.conversation.said import Said, encode_said
from smsgame.gsm import segments
from smsgame.players import Player
from smsgame.service import pacing
from smsgame.service.unit_of_work import Answer, Notice, Place, UnitOfWork
from smsgame.store.outbox import NO_NEWS, NewText, Priority, Text
from smsgame.table import delivery
from smsgame.table.briefing import CROSSING_SECONDS, Briefing, Cue, Stage
from smsgame.table.notices import Dealt, Knocked
from smsgame.table.pace import DAY, MINUTE
from smsgame.writing.compose import Purpose, compose, introduce
from smsgame.writing.compose import Text as Composed
from smsgame.writing.renderer import Renderer
from smsgame.writing.values import COUNTDOWN_BELOW

FRESH_SECONDS = 15 * MINUTE  # a table's text that has waited this long is written again
PROMPTLY_SECONDS = 2  # and so is one that starts a clock or counts seconds
ASIDES = (Purpose.REPLY, Purpose.ASIDE)
_SHORTEST_LIFE_SECONDS = 10
_OUT_OF_STEP = (replies.NewMenu, replies.TooLate, limits.ArrivedLate)


def tell(place: Place, uow: UnitOfWork) -> None:
    """Send a seat what it is owed, unasked."""
    _introduce(place, (), uow)
    if place.seat.host and place.table.guests:
        _make_way_for_a_knock(place, uow)
    text = _unworded(place, uow) if uow.is_backlog else write(place, None, uow)
    queue(pacing.of_the_game(text, place, uow), uow)


def leave_a_blank(place: Place, uow: UnitOfWork) -> None:
    """Takes a secret text's place in the queue, so that no one's leave sooner for its absence."""
    blank = replace(
        _at_table(place, "", Purpose.ALERT, uow, timed=True), news_from=place.table.log_end
    )
    queue(pacing.of_the_game(blank, place, uow), uow)


def notify(notice: Notice, uow: UnitOfWork) -> None:
    body = uow.renderer_for(notice.player_id).sentences(notice.says)
    purpose = Purpose.FAREWELL if notice.farewell else Purpose.REPLY
    text = _standalone(notice.player_id, body, purpose, uow)
    queue(replace(text, keeps_quiet_hours=not notice.expected), uow)


def answer(answer: Answer, uow: UnitOfWork) -> Place | None:
    """Returns the seat that was texted, if one was."""
    player, profile, reply = answer.player, answer.player.profile, answer.reply
    place = uow.place_of(player)
    briefing = uow.brief(place, history=_looks_back(reply)) if place else None
    if not isinstance(reply, Reply):
        reply = playing.acknowledge(reply, briefing)
    if (footer := _footer(player, reply, uow.now)) is None:
        return None
    if place and not reply.alone:
        if _introduce(place, footer, uow):
            footer, briefing = (), uow.brief(place)
        text = write(place, Said(reply, footer), uow, briefing=briefing)
    else:
        body = compose(_renderer_away_from_table(answer, uow), reply, footer).body
        text = _standalone(player.id, body, Purpose.REPLY, uow)
    if reply.asks:
        profile.question = questions.put(reply.asks, briefing, uow.now)
    profile.disclosed = True
    queue(
        pacing.of_an_answer(replace(text, asks=text.asks or bool(reply.asks)), answer, place, uow),
        uow,
    )
    return place if text.body else None


def write(
    place: Place,
    said: Said | None,
    uow: UnitOfWork,
    *,
    briefing: Briefing | None = None,
    again: bool = False,
) -> NewText:
    """Compose a seat's text, and note what it has now been told."""
    table, seat = place.table, place.seat
    reply, footer = (said.reply, said.footer) if said else (None, ())
    briefing = briefing or uow.brief(place, history=_looks_back(reply))
    text = compose(uow.renderer(place, briefing), reply, footer)
    prompts = seat.cue is Cue.PROMPT or _refuses_a_first_move(reply, briefing)
    opens_turn = text.prompts and briefing.my_turn and prompts
    timed = text.prompts or briefing.stage is not Stage.TURN
    written = _at_table(place, text.body, text.purpose, uow, timed=timed)
    has_news = bool(briefing.news) and text.purpose is not Purpose.REPLY
    if text.purpose is not Purpose.REPLY:
        delivery.mark_told(table, place.number, text.tip, prompted=text.prompts and not again)
        delivery.note_menu(table, place.number, text.menu, uow.now, asked_for=said is not None)
    return replace(
        written,
        news_from=written.news_from if has_news else NO_NEWS,
        reply=encode_said(said) if said else None,
        asks=text.purpose is not Purpose.REPLY and _puts_a_choice(briefing, text),
        opens_turn=opens_turn,
        stale_at=uow.now + PROMPTLY_SECONDS
        if opens_turn and briefing.deadline
        else written.stale_at,
        keeps_quiet_hours=written.keeps_quiet_hours and said is None,
    )


def resend(text: Text, delay: float, uow: UnitOfWork) -> None:
    """A copy, so that a repeated report on the first is not taken for news of the second."""
    queue(replace(text, stale_at=0, resent=text.resent + 1), uow, delay)


def queue(text: NewText, uow: UnitOfWork, delay: float = 0) -> None:
    player = uow.players.get(text.player_id)  # may be newer than the row
    says_something = text.body or text.purpose in (Purpose.ALERT, Purpose.UNWORDED)
    barred = player and (player.opted_out or player.unreachable)
    if says_something and (not barred or text.purpose == Purpose.FAREWELL):
        # In a stall, a phone's later texts wait behind the one that failed, and are merged into it.
        parked = delay > 0 and not uow.runtime.conditions.stalled_since
        if uow.tx.outbox.add(text, uow.now + delay, parked=parked):
            uow.queued.append(text)


def _unworded(place: Place, uow: UnitOfWork) -> NewText:
    """Its words would be stale by the time it left, so `refreshing` gives it its first ones."""
    table, seat = place.table, place.seat
    opens_turn = seat.cue is Cue.PROMPT and table.waits_for_move_by(place.number)
    seat.queued_cue, seat.cue = max(seat.queued_cue, seat.cue), Cue.NONE
    return replace(
        _at_table(place, "", Purpose.UNWORDED, uow, timed=False),
        opens_turn=opens_turn,
        segments=pacing.GAME_TEXT_SEGMENTS,
        rate_cost=pacing.GAME_TEXT_SEGMENTS,
        stale_at=0,
    )


def _make_way_for_a_knock(host: Place, uow: UnitOfWork) -> None:
    briefing, player = uow.brief(host), uow.player(host.seat.player or "")
    if player and briefing.latecomer and Knocked() in briefing.news:
        player.profile.question = questions.after_a_knock(player.profile.question, briefing)


def _introduce(place: Place, footer: Words, uow: UnitOfWork) -> bool:
    """Whether the deal was too much for one text, so that its introduction has gone ahead."""
    table, seat = place.table, place.seat
    may_need_it = table.options.sleuth or table.options.solo
    if not may_need_it or Dealt not in map(type, table.unread_by(place.number)):
        return False
    assert seat.player is not None
    introduction = introduce(uow.renderer(place), footer)
    for body in introduction:
        seat.introduced = True
        text = _standalone(seat.player, body, Purpose.DEAL, uow)
        queue(pacing.of_the_game(text, place, uow), uow)
    return bool(introduction)


def _refuses_a_first_move(reply: Reply | None, briefing: Briefing) -> bool:
    """It may have been a good one. A later refusal must not count, or a mover could stall."""
    is_early = briefing.now < briefing.since + CROSSING_SECONDS
    return is_early and reply is not None and any(isinstance(it, _OUT_OF_STEP) for it in reply.says)


def _puts_a_choice(briefing: Briefing, text: Composed) -> bool:
    is_new_offer = bool(text.menu) and text.menu == briefing.new_offer
    return is_new_offer or Knocked() in briefing.news


def _renderer_away_from_table(answer: Answer, uow: UnitOfWork) -> Renderer:
    if answer.about is None:
        return uow.renderer_for(answer.player.id, answer.player.profile.hours)
    briefing = uow.brief(answer.about, history=_looks_back(answer.reply))
    return uow.renderer(answer.about, replace(briefing, cue=Cue.NONE))


def _looks_back(reply: object) -> bool:
    return isinstance(reply, Reply) and reply.shows in (Look(Page.LOG), Look(Page.SCORE))


def _footer(player: Player, reply: Reply, now: float) -> Words | None:
    """None once we take the sender for a robot, so that no two of them talk all night."""
    left = player.profile.limits.puzzles_left(now, understood=reply.understood)
    if left < 0:
        return None
    last_words = (limits.FallingSilent(),) if left == 0 else ()
    return last_words if player.profile.disclosed else (*last_words, lobby.Disclosure())


def _at_table(
    place: Place, body: str, purpose: Purpose, uow: UnitOfWork, *, timed: bool
) -> NewText:
    """A `timed` text is of no use after the table's deadline."""
    assert place.seat.player is not None
    now, deadline = uow.now, place.table.deadline
    stale_at = min(now + FRESH_SECONDS, deadline or float("inf"))
    counts_down = deadline is not None and deadline - now < COUNTDOWN_BELOW
    lasts = max(deadline - now, _SHORTEST_LIFE_SECONDS) if deadline and timed else DAY
    return replace(
        _standalone(place.seat.player, body, purpose, uow),
        table_id=place.table.id,
        news_from=place.seat.read_to,
        keeps_quiet_hours=place.table.options.has_quiet_hours,
        stale_at=now + PROMPTLY_SECONDS if counts_down else stale_at,
        expires_at=now + (DAY if purpose in ASIDES else lasts),
    )


def _standalone(player_id: str, body: str, purpose: Purpose, uow: UnitOfWork) -> NewText:
    length = segments(body) if body else 0
    return NewText(
        player_id=player_id,
        body=body,
        purpose=str(purpose),
        segments=length,
        rate_cost=length,
        priority=Priority.EXTRA,
        created_at=uow.now,
        stale_at=uow.now + DAY,
        expires_at=uow.now + DAY,
    )
