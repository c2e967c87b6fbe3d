"""A `Draft` to a move: filter the legal moves, and ask about the first part that is still open."""

from msgspec.structs import replace

from engine.advice import certain_solve
from engine.cards import BACKS, CLUES_BY_BACK, Cards
from engine.legal import objection_on_turn, turn_moves
from engine.moves import Ask, Discard, Reason, Search, Solve, Steal, Swap, TurnMove
from engine.view import Mode, View
from smsgame.conversation import describing
from smsgame.conversation.asking import ask, risk_to_mention
from smsgame.conversation.drafts import Action, Draft, Slot
from smsgame.conversation.messages import Message, Words, replies
from smsgame.conversation.questions import Awaits, Question
from smsgame.conversation.replies import Follow, Reply, say
from smsgame.table.briefing import Briefing
from smsgame.table.commands import MakeMove

_PARTS = (Slot.ACTION, Slot.TARGET, Slot.SPOT, Slot.BACK, Slot.CARD)


def resolve(
    draft: Draft, briefing: Briefing, *, confirm: bool, lead: Words = ()
) -> MakeMove | Reply:
    """With `confirm`, a move that comes out whole is asked about instead of made."""
    view = briefing.game
    moves, sorts = turn_moves(view), {action.move for action in draft.actions}
    moves = [move for move in moves if type(move) in sorts] or moves  # the rest are costly to draft
    possible = [Draft.of(move, view) for move in moves]
    for slot in _PARTS:
        if wanted := draft.part(slot):
            allows = set(wanted).issuperset
            fitting = [move for move in possible if allows(move.part(slot))]
            if not fitting:
                return _refuse(draft, slot, possible[0], briefing)
            possible = fitting
            confirm |= slot is not Slot.CARD and len(wanted) > 1  # we would be choosing for them
    if draft.actions == (Action.SOLVE,) and not draft.cards and (solve := certain_solve(view)):
        possible = [Draft.of(solve, view)]
    for slot in _PARTS:
        if len(options := _options(slot, possible)) > 1:
            return ask(_which(draft, slot, options), briefing, *lead)
    move = possible[0].first_move()
    if isinstance(move, Solve) and view.mode is Mode.GOOD_COP:
        stated = {clue.back: clue for clue in (*view.notebook.clues, *draft.clues)}
        for back, clues in CLUES_BY_BACK.items():
            if back not in stated:
                return _ask_for_a_guess(replace(draft, cards=(move.card,)), clues, briefing, lead)
        move = Solve(move.card, tuple(stated[back] for back in CLUES_BY_BACK))
    if confirm or risk_to_mention(move, briefing):
        return ask(Question(MakeMove(move)), briefing, *lead)
    return MakeMove(move)


def refusal(reason: Reason, move: TurnMove) -> Message:
    if not isinstance(move, Discard) and reason in (Reason.NO_ACTION_CARD, Reason.ONE_CARD):
        return replies.ActionRefused(reason, move.kind)
    match reason, move:
        case Reason.BAD_TARGET, Steal(target) | Swap(target) | Ask(target):
            return replies.TargetRefused(target)
        case Reason.NO_SUCH_BACK, Steal(target, back) | Swap(target, back):
            return replies.BackRefused(target, back)
        case Reason.NO_SUCH_SPOT, _:
            return replies.MoveRefused(reason)
        case _, Swap(card=card) | Search(card=card) | Solve(card) | Discard(card):
            return replies.CardRefused(reason, card)
    return replies.MoveRefused(reason)


def _options(slot: Slot, possible: list[Draft]) -> list[Draft]:
    """A move for each value that this part can still take. Cards with one face count as one."""
    by_value: dict[object, Draft] = {}
    for move in possible:
        by_value.setdefault(move.part(slot), move)
    options = list(by_value.values())
    if len(options) > 1 and slot is Slot.BACK:
        return sorted(options, key=lambda move: BACKS.index(move.backs[0]))
    if len(options) > 1 and slot is Slot.CARD:
        return list({describing.face(move.cards[0]): move for move in reversed(options)}.values())
    return options


def _which(draft: Draft, slot: Slot, options: list[Draft]) -> Question:
    # Whatever comes before this part has one possible value, so an answer cannot reopen it.
    draft = replace(draft, asking=slot)
    for earlier in _PARTS[: _PARTS.index(slot)]:
        if options[0].part(earlier):
            draft = draft.taking(earlier, options[0])
    if slot is Slot.SPOT:
        choices = {option.spots[0]: draft.taking(slot, option) for option in options}
    else:
        choices = {n: draft.taking(slot, option) for n, option in enumerate(options, 1)}
    return Question(draft, Awaits.PART, choices)


def _ask_for_a_guess(draft: Draft, clues: Cards, briefing: Briefing, lead: Words) -> Reply:
    view, suspect = briefing.game, draft.cards[0]
    fitting = [clue for clue in clues if suspect in view.puzzle.fitting((clue,))]
    draft = replace(draft, actions=(Action.SOLVE,), asking=Slot.CLUE)
    choices = {n: replace(draft, clues=(*draft.clues, c)) for n, c in enumerate(fitting, 1)}
    if suspect not in view.suspects_left() and not briefing.options.sleuth:
        lead = (*lead, replies.CluesClear(suspect))
    return ask(Question(draft, Awaits.PART, choices), briefing, *lead)


def _refuse(draft: Draft, slot: Slot, legal: Draft, briefing: Briefing) -> Reply:
    """Say why no legal move has this part, and ask for the part again."""
    view = briefing.game
    if slot is Slot.ACTION:
        return say(_cannot(draft, view), Follow.EVERYTHING)
    held = tuple(card for card in draft.cards if card in view.hand)
    why: Message
    if slot is Slot.BACK and legal.spots:
        why = replies.SpotIsNot(legal.spots[0] if draft.spots else None, draft.backs[0])
    elif slot is Slot.CARD and not held and len(draft.cards) > 1:
        why = replies.NoSuchCard()
    else:
        attempt = legal.taking(slot, replace(draft, cards=held or draft.cards)).first_move()
        why = refusal(objection_on_turn(view, attempt) or Reason.CARD_NOT_HELD, attempt)
    if legal.actions == (Action.SOLVE,):  # they did not mean to accuse whoever else they hold
        return say(why, Follow.EVERYTHING)
    reply = resolve(draft.taking(slot, Draft()), briefing, confirm=True, lead=(why,))
    assert isinstance(reply, Reply)
    return reply


def _cannot(draft: Draft, view: View) -> Message:
    """Why an action is closed to this hand altogether."""
    if draft.actions[0] is Action.SOLVE and not draft.cards:
        return replies.CannotSolve()
    rival = view.rivals[0]
    anyhow = Draft(draft.actions, (rival,), view.backs[rival], (1,), (*draft.cards, *view.hand))
    attempt = anyhow.first_move()
    return refusal(objection_on_turn(view, attempt) or Reason.NO_ACTION_CARD, attempt)
