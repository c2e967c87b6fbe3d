"""`Briefing` to text: one self-contained message, with what matters most first."""

from msgspec import Struct

from engine import bot
from engine.cards import BACKS, SUSPECTS, Kind
from engine.events import Learned
from engine.moves import Discard, Solve
from smsgame.table.briefing import Cue, Stage, Tip
from smsgame.table.notices import Dealt, TimedOut
from smsgame.talk import news, status
from smsgame.talk.fit import Layout, Part, Trim, fit, optional
from smsgame.talk.intents import Follow, Reply
from smsgame.talk.voice import Voice, say, sentence

_SHORT_MENU = 2


class Text(Struct, frozen=True):
    body: str
    tips: list[Tip]
    prompts: bool  # it puts the question that the table is waiting on
    menu_lines: int | None  # if the menu had to be cut short


def compose(voice: Voice, reply: Reply | None = None, footer: str = "") -> Text:
    briefing, lead = voice.briefing, reply.text if reply else ""
    follow = reply.follow if reply else Follow.NEWS
    wants_hand = follow in (Follow.EVERYTHING, Follow.HAND)
    # A question of ours must stay the last thing asked, so no menu may follow it.
    in_full = (briefing.cue >= Cue.NEWS or wants_hand) and not (reply and reply.question)
    shows_menu = in_full and briefing.my_turn
    dealt = Dealt() in briefing.news and briefing.stage is not Stage.OVER
    tip = _next_tip(voice) if in_full and not (dealt or lead or briefing.asked) else None
    if briefing.stage is Stage.OVER:
        layout = _ending(voice)
    elif briefing.cue is Cue.REMINDER and briefing.my_turn and not reply:
        reminder = say.reminder(voice.deadline(say.at), voice.move(briefing.menu[0]))
        layout = [[Part(reminder)], news.parts(voice)]
    elif shows_menu:
        layout = _turn_prompt(voice, _hand(voice, follow))
    elif briefing.view and in_full:
        layout = _update(voice, _hand(voice, follow), with_hand=dealt or wants_hand)
    else:
        waiting = status.waiting_for(voice) if in_full or follow is Follow.STATUS else ""
        layout = [[*news.parts(voice), Part(waiting)]]
    opening, closing = _opening(voice) if dealt else [], [_tip(voice, tip)] if tip else []
    layout = [[Part(lead)], opening, *layout, closing, [Part(footer)]]
    body, trimmed = fit(layout, is_prompt=shows_menu and not (dealt or follow is Follow.HAND))
    return Text(
        body,
        tips=[tip] if tip and trimmed < Trim.TIPS else [],
        prompts=shows_menu or (in_full and briefing.asked),
        menu_lines=_SHORT_MENU if shows_menu and trimmed >= Trim.LAST_MENU_LINE else None,
    )


def _opening(voice: Voice) -> list[Part]:
    case, briefing = voice.case, voice.briefing
    parts = [
        Part(say.you_go_first() if briefing.my_turn else say.case_opens()),
        optional(case.story, Trim.STORY),
        Part(say.aim(voice.good_cop, case.culprit)),
    ]
    for clue in voice.view.notebook.clues:
        if Learned(clue) not in briefing.news:
            parts.append(Part(sentence(say.learned(clue.back, case.culprit, case.clues[clue]))))
    return parts


def _turn_prompt(voice: Voice, hand: Part) -> Layout:
    menu = voice.briefing.menu
    layout = [
        [Part(status.waiting_for(voice)), Part(status.need(voice))],
        news.parts(voice, with_hand=True),
        [hand],
    ]
    for number, move in enumerate(menu, 1):
        words = voice.move(move)
        plain = f"{number} {sentence(words)}"
        text = plain
        if not isinstance(move, Discard | Solve):
            text = f"{number} {say.card_names[move.kind]}: {words}"
        trims = {Trim.LABELS: plain} | ({Trim.LAST_MENU_LINE: ""} if number > _SHORT_MENU else {})
        layout.append([Part(text, trims)])
    brief = {Trim.EXTRAS: say.reply_briefly(len(menu))}
    if len(menu) > _SHORT_MENU:
        brief[Trim.LAST_MENU_LINE] = say.reply_briefly(_SHORT_MENU)
    return [*layout, [Part(say.reply_with(len(menu)), brief)]]


def _update(voice: Voice, hand: Part, *, with_hand: bool) -> Layout:
    """A text to someone whose turn it is not: an alert, a result, or the deal."""
    briefing, view = voice.briefing, voice.view
    waiting = status.waiting_for(voice)
    plain_wait = briefing.stage is Stage.TURN and not briefing.mover_wakes_at
    playing = bool(view.hand) and briefing.seat not in briefing.away
    with_hand = with_hand and bool(view.hand)
    # Whoever plans ahead gets no prompts, so the result is where they see their hand.
    planning = (
        playing and briefing.plans_ahead and view.mover != briefing.seat and not briefing.asked
    )
    recent = news.parts(voice, own_turn_first=True, with_hand=with_hand or planning)
    if view.announced and playing:
        urgent = briefing.stage is Stage.WINDOW and (briefing.asked or view.mover == briefing.seat)
        layout = [[Part(waiting)], recent] if urgent else [recent, [Part(waiting)]]
    else:
        needed = not (plain_wait and playing and (recent or Dealt() in briefing.news))
        layout = [[*recent, Part(waiting) if needed else optional(waiting)]]
    if with_hand or planning:
        layout.append([hand])
    elif playing and not view.announced:
        layout.append([optional(hand.text)])
    return layout


def _ending(voice: Voice) -> Layout:
    briefing, last_moves = voice.briefing, []
    if briefing.view and (outcome := briefing.view.outcome) and outcome.winner is None:
        lines = news.lines(voice, briefing.news, with_hand=True)[-news.LATEST_LINES :]
        last_moves = [Part(line.text if line.short is None else line.short) for line in lines]
    elif briefing.news[-1:] == [TimedOut()]:
        last_moves = [Part(say.timed_out())]
    return [
        [Part(status.ending(voice))],
        last_moves,
        [Part(say.offer_again() if briefing.view else say.offer_new())],
    ]


def _hand(voice: Voice, follow: Follow) -> Part:
    view, plan = voice.view, voice.briefing.plan
    if follow is Follow.HAND:
        groups = [(back, [card for card in view.hand if card.back is back]) for back in BACKS]
        lines = [say.hand_by_back([(back, voice.cards(cards)) for back, cards in groups if cards])]
        if view.notebook.clues:
            lines.append(say.known_facts(voice.case.culprit, voice.facts(view.notebook.clues)))
        return Part("\n".join([*lines, say.current_plan(voice.move(plan))] if plan else lines))
    plain = say.hand(voice.cards(view.hand))
    left = view.suspects_left()
    cleared = tuple(card for card in view.hand if card in SUSPECTS and card not in left)
    if not cleared:
        return Part(plain)
    return Part(say.hand(voice.cards(view.hand, cleared)), {Trim.DETAIL: plain})


def _next_tip(voice: Voice) -> Tip | None:
    """The first tip that matters now and has not been given."""
    briefing, view = voice.briefing, voice.briefing.view
    if not (view and view.hand) or briefing.seat in briefing.away or briefing.stage is Stage.OVER:
        return None
    between_turns = view.mover != briefing.seat and briefing.stage is Stage.TURN
    matters = {
        Tip.PLAN: between_turns and briefing.plan is None and not briefing.plans_ahead,
        Tip.BLOCK: view.holds(Kind.BLOCK),
        Tip.NOTES: bool(view.notebook.clues),
    }
    return next((tip for tip in matters if matters[tip] and tip not in briefing.tips_seen), None)


def _tip(voice: Voice, tip: Tip) -> Part:
    example = sentence(voice.move(bot.best_move(voice.view))) if tip is Tip.PLAN else ""
    return optional(say.tip(tip, voice.briefing.guard, example), Trim.TIPS)
