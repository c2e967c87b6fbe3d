"""The message that puts each question. Made afresh each time, as a question stores no words."""

from engine.advice import Risk, risk
from engine.moves import Discard, Search, Solve, Swap, TurnMove
from engine.view import Mode, View
from smsgame.conversation import describing
from smsgame.conversation.drafts import Action, Draft, Slot
from smsgame.conversation.intents import (
    Enter,
    Forget,
    KickAsSeated,
    Nudge,
    OptOut,
    Rename,
    SetGuard,
    SetOptions,
    SetQuiet,
    SetZone,
    Suspect,
)
from smsgame.conversation.messages import Message, Words, lobby, phrases, replies
from smsgame.conversation.questions import Awaits, Question
from smsgame.conversation.replies import Reply
from smsgame.table.briefing import Briefing
from smsgame.table.commands import MakeMove, Order


def ask(question: Question, briefing: Briefing | None, *lead: Message) -> Reply:
    return Reply((*lead, message_for(question, briefing)), asks=question)


def message_for(question: Question, briefing: Briefing | None) -> Message:
    view = briefing.view if briefing else None
    match question.about:
        case _ if question.awaits is Awaits.NAME:
            return lobby.AskName()
        case _ if question.awaits is Awaits.CODE:
            return lobby.AskCode()
        case Draft() as draft if view:
            return _which(draft, question.choices, view)
        case MakeMove(move) if briefing:
            return _confirm_move(move, briefing)
        case Order.BLOCK | Order.PASS as order if view and view.announced:
            return replies.ConfirmPlay(describing.play(view.announced), order is Order.BLOCK)
        case Order.LEAVE:
            return replies.ConfirmLeave(dealt=view is not None)
        case Order.DROP_PLAN:
            return replies.ConfirmDropPlan()
        case Order() as order:
            return replies.ConfirmOrder(order)
        case KickAsSeated(seat):
            return replies.ConfirmKick(seat)
        case Nudge():
            return replies.ConfirmNudge()
        case Suspect(card):
            return replies.ConfirmSuspect(card)
        case Enter(way):
            return replies.ConfirmEntry() if briefing else replies.ConfirmOpening(way)
        case SetOptions() as options:
            return replies.ConfirmOptions(_options(options))
        case Rename(name):
            return replies.ConfirmName(name)
        case SetGuard(guard):
            return replies.ConfirmGuard(guard)
        case SetQuiet(quiet):
            return replies.ConfirmQuiet(quiet and lobby.QuietHours(*quiet))
        case SetZone(zone):
            return replies.ConfirmZone(zone.replace("_", " "))
        case OptOut():
            return replies.ConfirmOptOut()
        case Forget():
            return replies.ConfirmForget()
    raise ValueError(f"no message asks about {type(question.about).__name__}")


def risk_to_mention(move: TurnMove, briefing: Briefing) -> Risk | None:
    """At a sleuth table a warning, or the lack of one, would say who the killer is."""
    found = risk(briefing.game, move)
    if not briefing.options.sleuth or found is Risk.NO_WINNER:
        return found
    return Risk.GUESS if isinstance(move, Solve) and briefing.game.mode is Mode.GOOD_COP else None


def _options(options: SetOptions) -> Words:
    found = (
        options.case and lobby.CaseOption(options.case.upper()),
        options.mode and replies.ModeChoice(options.mode is Mode.BAD_COP),
        options.pace and lobby.PaceOption(options.pace),
        options.quick is not None and replies.QuickChoice(options.quick),
        options.sleuth is not None and replies.SleuthChoice(options.sleuth),
    )
    return tuple(option for option in found if isinstance(option, Message))


def _confirm_move(move: TurnMove, briefing: Briefing) -> Message:
    words = describing.move(move, briefing.game)
    match risk_to_mention(move, briefing), move:
        case Risk.GUESS, Solve(suspect, clues) if briefing.options.sleuth:
            return replies.ConfirmAccusation(suspect, clues)
        case Risk.GUESS, Solve(suspect, clues):
            return replies.ConfirmGuess(suspect, clues)
        case Risk.CONTRADICTION, Solve(suspect):
            return replies.ConfirmContradiction(suspect)
        case Risk.LOSES_KILLER, Discard(card) | Swap(card=card) | Search(card=card):
            return replies.ConfirmLosingKiller(words, card)
        case Risk.NO_WINNER, _:
            return replies.ConfirmNoWinner(words)
    return replies.ConfirmMove(words)


def _which(draft: Draft, choices: dict[int, Draft], view: View) -> Message:
    options = tuple(phrases.Numbered(n, _option(choice, view)) for n, choice in choices.items())
    example = next(iter(choices.values()))
    action = example.actions[0]
    match draft.asking:
        case Slot.ACTION:
            return replies.WhichAction(draft.cards[0] if len(draft.cards) == 1 else None, options)
        case Slot.TARGET:
            return replies.WhichTarget(action, options)
        case Slot.SPOT:
            return replies.WhichSpot(options)
        case Slot.BACK:
            return replies.WhichBack(action, draft.targets[0], options)
        case Slot.CLUE:
            return replies.WhichClue(example.clues[-1].back, draft.cards[0], options)
        case _ if action is Action.SWAP:
            return replies.WhichToGive(draft.targets[0], draft.backs[0], options)
        case _ if action is Action.SEARCH:
            return replies.WhichToLeave(draft.spots[0], options)
        case _:
            return replies.WhichCard(action, options)


def _option(choice: Draft, view: View) -> Message:
    match choice.asking:
        case Slot.ACTION:
            return phrases.ActionName(choice.actions[0])
        case Slot.TARGET:
            return phrases.Person(choice.targets[0])
        case Slot.SPOT:  # its number is the option's
            return phrases.Colour(view.scene[choice.spots[0] - 1])
        case Slot.BACK:
            return phrases.Colour(choice.backs[0])
        case Slot.CLUE:
            return phrases.ClueFact(choice.clues[-1])
        case _:
            return phrases.Held(choice.cards[0])
