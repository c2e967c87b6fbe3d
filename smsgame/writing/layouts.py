"""What goes into each sort of text, with what matters most first, and what may be trimmed."""

from collections import Counter
from collections.abc import Sequence

from engine import bot
from engine.cards import SUSPECTS, Kind
from engine.case import Case
from engine.events import Learned
from engine.moves import TurnMove
from smsgame.conversation import describing
from smsgame.conversation.messages import Message, Words, advice, phrases, prompts
from smsgame.table.briefing import Briefing, Stage, Tip
from smsgame.table.notices import Dealt
from smsgame.writing import menus, news, status
from smsgame.writing.fitting import Layout, Part, Trim, optional, part


def introduction(briefing: Briefing, case: Case) -> Layout:
    bots = tuple(phrases.Person(seat) for seat in briefing.bots) if briefing.options.solo else ()
    game_on = prompts.GameOn(you_start=briefing.my_turn, bots=bots)
    story = optional((prompts.Story(case.story),), Trim.STORY)
    aim = Part((prompts.Aim(),), {Trim.PUBLIC_NEWS: (prompts.Aim(briefly=True),)})
    line_up = SUSPECTS if briefing.options.sleuth else ()
    return [
        [part(game_on), story, aim],
        *([part(prompts.InLineUp(suspect, case.traits_of(suspect)))] for suspect in line_up),
    ]


def opening(briefing: Briefing, case: Case) -> Layout:
    """Goes before whatever a seat is first told after the deal."""
    view = briefing.game
    dealt = next(notice.hand for notice in briefing.news if isinstance(notice, Dealt))
    lost = Counter(dealt) - Counter(view.hand)  # the news is about to name these
    gone = [card for card in lost.elements() if card not in view.notebook.clues]
    clues = [clue for clue in view.notebook.clues if Learned(clue) not in briefing.news]
    so_far: list[Message] = [prompts.YouWereDealt(describing.hand(gone))] if gone else []
    so_far += [
        prompts.StartingClue(clue.back, bool(dealt), news.meaning(clue, case, view))
        for clue in clues
    ]
    conclusion = news.conclusion(view) if clues and len(clues) == len(view.notebook.clues) else ()
    first = [] if briefing.introduced else introduction(briefing, case)
    return [*first, [part(*so_far), optional(conclusion, Trim.TIPS)]]


def hand(briefing: Briefing) -> Part:
    view = briefing.game
    left = view.suspects_left()
    cleared = tuple(card for card in view.hand if card in SUSPECTS and card not in left)
    in_full = prompts.Hand(describing.hand(view.hand, cleared, coloured=True))
    return Part((in_full,), {Trim.DETAIL: _hand_briefly(briefing)})


def _hand_briefly(briefing: Briefing) -> Words:
    return (prompts.Hand(describing.hand(briefing.game.hand)),)


def turn_prompt(
    briefing: Briefing, case: Case, hand_lines: Layout, menu: Sequence[TurnMove]
) -> Layout:
    briefly: dict[Trim, Words] = {Trim.EXTRAS: (advice.ReplyWith(len(menu), briefly=True),)}
    return [
        [Part(status.waiting_for(briefing)), status.need_part(briefing.game)],
        news.parts(briefing, case, with_hand=True),
        *hand_lines,
        *menus.lines(menu, briefing.game),
        [Part((advice.ReplyWith(len(menu)),), briefly)],
    ]


def reminder(briefing: Briefing, case: Case) -> Layout:
    move = describing.move(bot.best_move(briefing.game), briefing.game)
    return [news.parts(briefing, case), [part(prompts.Reminder(move, briefing.deadline))]]


def update(briefing: Briefing, case: Case, hand_lines: Layout | None) -> Layout:
    """For someone whose turn it is not. With no `hand_lines`, the hand is given if it is free."""
    waiting = status.waiting_part(briefing)
    recent = news.parts(briefing, case, own_turn_first=True, with_hand=hand_lines is not None)
    concerned = briefing.asked or briefing.game.mover == briefing.seat
    # What is urgent comes first, unless it may name a card that the news has yet to hand them.
    if briefing.stage is Stage.WINDOW and briefing.playing and concerned:
        in_order = [recent, [waiting]] if news.brings_a_card(briefing) else [[waiting], recent]
        return [*in_order, *(hand_lines or [])]
    if hand_lines is None and briefing.playing and not briefing.hand_just_shown:
        hand_lines = [[optional(_hand_briefly(briefing))]]
    return [[*recent, waiting], *(hand_lines or [])]


def offer(briefing: Briefing, menu: Sequence[TurnMove]) -> Layout:
    first_time = Tip.PLAN not in briefing.tips_seen
    return [[part(advice.PlanNext(first_time))], *menus.lines(menu, briefing.game)]


def next_tip(briefing: Briefing) -> tuple[Tip, Part] | None:
    """The first tip that matters now and has not been given."""
    if not briefing.playing:
        return None
    view, unseen = briefing.game, [tip for tip in Tip if tip not in briefing.tips_seen]
    waits = view.mover != briefing.seat and briefing.stage is Stage.TURN
    message: Message
    if Tip.BLOCK in unseen and view.holds(Kind.BLOCK):
        tip, message = Tip.BLOCK, prompts.BlockTip(briefing.guard)
    elif Tip.NOTES in unseen and view.notebook.clues:
        tip, message = Tip.NOTES, prompts.NotesTip()
    elif Tip.NUDGE in unseen and waits and briefing.options.has_quiet_hours:
        tip, message = Tip.NUDGE, prompts.NudgeTip()
    else:
        return None
    return tip, optional((message,), Trim.TIPS)
