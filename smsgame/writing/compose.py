"""One self-contained text: our reply, if any, and then whatever its reader is owed."""

from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from engine import bot
from engine.moves import TurnMove
from smsgame.conversation.intents import Page
from smsgame.conversation.messages import Words, replies
from smsgame.conversation.replies import Follow, Reply
from smsgame.gsm import MAX_SEGMENTS, segments
from smsgame.table.briefing import Briefing, Cue, Stage, Tip
from smsgame.writing import endings, layouts, lookups, news, status
from smsgame.writing.fitting import PROMPT_SEGMENTS, Layout, Part, Trim, fit, optional, part
from smsgame.writing.renderer import Renderer

_NO_REPLY = Reply()
_ROOM_FOR_NEWS_BELOW = 3  # segments of a look-up
_SHORT_MENU = 2
_SAY_WHOSE_TURN = (Page.TABLE, Page.STATUS, Page.HELP)
_NAME_HELD_CARDS = (Page.HINT, Page.NOTES)


class Purpose(StrEnum):
    REPLY = auto()  # and nothing more
    ASIDE = auto()  # a reply or lobby news, with whatever else is unread
    DEAL = auto()
    UPDATE = auto()
    OFFER = auto()  # an update, with a menu for the next move
    ALERT = auto()
    PROMPT = auto()
    REMINDER = auto()
    ENDING = auto()
    UNWORDED = auto()  # until it leaves, when it becomes one of those above
    FAREWELL = auto()  # the only kind that may go to a phone that has opted out


class Text(Struct, frozen=True):
    body: str
    purpose: Purpose
    prompts: bool = False  # it puts the question that the table is waiting on
    tip: Tip | None = None
    menu: tuple[TurnMove, ...] = ()  # as shown
    trimmed: Trim = Trim.NOTHING

    @property
    def crowded(self) -> bool:
        return self.trimmed is Trim.STORY or segments(self.body) > MAX_SEGMENTS


def compose(renderer: Renderer, reply: Reply | None = None, footer: Words = ()) -> Text:
    briefing, said = renderer.briefing, reply or _NO_REPLY
    lead, foot = _lead(said, renderer), [[part(line)] for line in footer]
    if briefing is None:
        return Text(fit([*lead, *foot], renderer)[0], Purpose.REPLY)
    if _must_follow_the_news(said, lead, briefing, renderer):
        layout = [news.parts(briefing, renderer.case), *lead, [_whose_turn(briefing, said)], *foot]
        return Text(fit(layout, renderer)[0], Purpose.ASIDE)
    if _stands_alone(said, lead, briefing, renderer):
        return _alone(said, lead, foot, briefing, renderer)
    purpose = _purpose(briefing, reply)
    menu = {Purpose.PROMPT: briefing.menu, Purpose.OFFER: briefing.new_offer or briefing.menu}
    text = _fitted(purpose, menu.get(purpose, ()), lead, foot, said, renderer)
    if said.shows and segments(text.body) > MAX_SEGMENTS:  # what they are owed follows by itself
        return _alone(said, lead, foot, briefing, renderer)
    if briefing.just_dealt and purpose is Purpose.OFFER and text.trimmed > Trim.LABELS:
        return _fitted(Purpose.UPDATE, (), lead, foot, said, renderer)
    # A new menu gives up its third line sooner than its prompt takes a third segment.
    is_new = briefing.cue is Cue.PROMPT and purpose is Purpose.PROMPT and not briefing.menu_kept
    if is_new and len(text.menu) > _SHORT_MENU and segments(text.body) > PROMPT_SEGMENTS:
        short_menu = tuple(bot.menu(briefing.game, _SHORT_MENU))
        shorter = _fitted(purpose, short_menu, lead, foot, said, renderer)
        return min(text, shorter, key=_cost)
    return text


def introduce(renderer: Renderer, footer: Words) -> list[str]:
    """Texts of their own, for a sleuth's line-up or if the deal would crowd out the story."""
    briefing = renderer.briefing
    if briefing is None or briefing.introduced or not briefing.just_dealt:
        return []
    if not (briefing.options.sleuth or compose(renderer, Reply(), footer).crowded):
        return []
    story, *line_up = layouts.introduction(briefing, renderer.case)
    together, trimmed = fit([story, *line_up, [Part(footer)]], renderer)
    if trimmed is Trim.STORY or segments(together) > MAX_SEGMENTS:
        return [fit(layout, renderer)[0] for layout in ([story, [Part(footer)]], line_up)]
    return [together]


def _alone(
    reply: Reply, lead: Layout, foot: Layout, briefing: Briefing, renderer: Renderer
) -> Text:
    whose_turn = [[_whose_turn(briefing, reply)]] if lead else []
    return Text(fit([*lead, *whose_turn, *foot], renderer)[0], Purpose.REPLY)


def _fitted(
    purpose: Purpose,
    menu: tuple[TurnMove, ...],
    lead: Layout,
    foot: Layout,
    reply: Reply,
    renderer: Renderer,
) -> Text:
    briefing = renderer.briefing
    assert briefing is not None
    layout, tip = _layout(purpose, menu, briefing, reply, renderer), None
    if briefing.just_dealt:
        layout = [*layouts.opening(briefing, renderer.case), *layout]
    elif purpose in (Purpose.PROMPT, Purpose.UPDATE) and not lead:
        tip = layouts.next_tip(briefing)
    has_menu = bool(menu) and not briefing.just_dealt and reply.follow is not Follow.HAND
    body, trimmed = fit(
        [*lead, *layout, [tip[1]] if tip else [], *foot], renderer, squeeze=has_menu
    )
    text = Text(
        body,
        purpose,
        prompts=purpose in (Purpose.PROMPT, Purpose.ALERT),
        menu=menu,
        trimmed=trimmed,
    )
    if briefing.just_dealt and purpose is not Purpose.ALERT:
        text = replace(text, purpose=Purpose.DEAL)
    if purpose is Purpose.OFFER:
        return replace(text, tip=Tip.PLAN)
    return replace(text, tip=tip[0]) if tip and trimmed < Trim.TIPS else text


def _lead(reply: Reply, renderer: Renderer) -> Layout:
    briefing, says = renderer.briefing, reply.says
    if reply.shows:
        return [[Part(line)] for line in (says, *lookups.page(reply.shows, renderer))]
    if briefing and reply.follow is Follow.HELP:
        says += status.waiting_for(briefing)
        says += () if briefing.asked else (replies.WhatToSend(bool(briefing.menu)),)
    return [[Part(says)]] if says else []


def _stands_alone(reply: Reply, lead: Layout, briefing: Briefing, renderer: Renderer) -> bool:
    if reply.follow is not Follow.NOTHING:
        return False
    return not (briefing.cue and _leaves_room(lead, renderer))


def _must_follow_the_news(
    reply: Reply, lead: Layout, briefing: Briefing, renderer: Renderer
) -> bool:
    """It may name a card that its reader has yet to hear that they hold."""
    names_cards = reply.asks or (reply.shows and reply.shows.page in _NAME_HELD_CARDS)
    if not names_cards or briefing.cue or not news.brings_a_card(briefing):
        return False
    return _leaves_room(lead, renderer)


def _leaves_room(lead: Layout, renderer: Renderer) -> bool:
    return segments(fit(lead, renderer)[0]) < _ROOM_FOR_NEWS_BELOW


def _whose_turn(briefing: Briefing, reply: Reply) -> Part:
    """Unless the reply has said so, or is a question, which must stay the last thing read."""
    said = reply.follow is Follow.HELP or (reply.shows and reply.shows.page in _SAY_WHOSE_TURN)
    return optional(() if said or reply.asks else status.whose_turn(briefing), Trim.STORY)


def _purpose(briefing: Briefing, reply: Reply | None) -> Purpose:
    if briefing.stage is Stage.OVER:
        return Purpose.ENDING
    if briefing.cue is Cue.REMINDER and briefing.my_turn and not reply:
        return Purpose.REMINDER
    if briefing.view is None or not _in_full(briefing, reply or _NO_REPLY):
        return Purpose.ASIDE
    if briefing.my_turn:
        return Purpose.PROMPT
    if briefing.asked:
        return Purpose.ALERT
    repeats_offer = briefing.menu and not briefing.plan and _wants_hand(reply or _NO_REPLY)
    return Purpose.OFFER if briefing.new_offer or repeats_offer else Purpose.UPDATE


def _in_full(briefing: Briefing, reply: Reply) -> bool:
    # A question of ours must stay the last thing asked, so no menu may follow it.
    return not reply.asks and (briefing.cue >= Cue.NEWS or _wants_hand(reply))


def _wants_hand(reply: Reply) -> bool:
    return reply.follow in (Follow.EVERYTHING, Follow.HAND)


def _layout(
    purpose: Purpose,
    menu: tuple[TurnMove, ...],
    briefing: Briefing,
    reply: Reply,
    renderer: Renderer,
) -> Layout:
    case = renderer.case
    match purpose:
        case Purpose.ENDING:
            return endings.layout(briefing, case)
        case Purpose.REMINDER:
            return layouts.reminder(briefing, case)
        case Purpose.PROMPT:
            return layouts.turn_prompt(briefing, case, _hand(briefing, reply), menu)
        case Purpose.OFFER:
            update = layouts.update(briefing, case, _hand(briefing, reply))
            return [*update, *layouts.offer(briefing, menu)]
        case Purpose.ALERT | Purpose.UPDATE:
            due = briefing.just_dealt or _wants_hand(reply) or briefing.between_plans
            hand = _hand(briefing, reply) if due and briefing.game.hand else None
            return layouts.update(briefing, case, hand)
    with_status = reply.follow is Follow.STATUS or _in_full(briefing, reply)
    last = Part(status.waiting_for(briefing)) if with_status else _whose_turn(briefing, reply)
    return [[*news.parts(briefing, case), last]]


def _hand(briefing: Briefing, reply: Reply) -> Layout:
    if reply.follow is Follow.HAND:
        return [[Part(line)] for line in lookups.hand(briefing)]
    hand = layouts.hand(briefing)
    return [[optional(hand.says) if briefing.hand_just_shown and not _wants_hand(reply) else hand]]


def _cost(text: Text) -> tuple[int, bool, bool]:
    return segments(text.body), text.crowded, text.trimmed >= Trim.PUBLIC_NEWS
