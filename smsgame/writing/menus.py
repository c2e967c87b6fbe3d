"""Menu lines, each with the fact that bears on it, and the deputy's reason for its choice."""

from collections.abc import Sequence

from engine import bot, reasons
from engine.moves import Discard, Solve, TurnMove
from engine.notebook import CERTAIN
from engine.view import View
from smsgame.conversation import describing
from smsgame.conversation.messages import Message, Words, advice
from smsgame.table.briefing import Briefing
from smsgame.writing.fitting import Layout, Part, Trim


def lines(menu: Sequence[TurnMove], view: View) -> Layout:
    layout = []
    for number, move in enumerate(menu, 1):
        words, fact = describing.move(move, view), _fact(reasons.bearing(view, move))
        if fact is None and not isinstance(move, Solve):
            fact = advice.FreshCard()
        card = None if isinstance(move, Discard | Solve) else move.kind
        trims: dict[Trim, Words] = {
            Trim.LABELS: (advice.MenuLine(number, words, fact),),
            Trim.OLD_NEWS: (advice.MenuLine(number, words, None),),
        }
        layout.append([Part((advice.MenuLine(number, words, fact, card),), trims)])
    return layout


def hint(briefing: Briefing) -> Words:
    view = briefing.game
    move = bot.best_move(view)
    said = advice.Hint(
        describing.move(move, view), _reason(reasons.why(view, move)), briefing.my_turn
    )
    facts = (reasons.bearing(view, line) for line in bot.menu(view) if line != move)
    solver = next((fact.rival for fact in facts if isinstance(fact, reasons.TriedToSolve)), None)
    return (said,) if solver is None else (said, advice.WatchOut(solver))


def _fact(bearing: reasons.Bearing | None) -> Message | None:
    match bearing:
        case reasons.TriedToSolve(rival):
            return advice.TriedToSolve(rival)
        case reasons.Traced(card, odds):
            return advice.SeenThere(card, odds == CERTAIN)
        case reasons.ClueNeeded():
            return advice.MayBeClue()
        case reasons.SuspectNeeded():
            return advice.MayBeSuspect()
        case reasons.Holds(rival, back, count):
            return advice.HasBacks(rival, back, count)
        case reasons.Shows(count):
            return advice.ShowsCards(count)
        case reasons.Cleared():
            return advice.IsCleared()
    return None


def _reason(why: reasons.Why) -> Message:
    match why:
        case reasons.Traced(card, odds):
            return advice.BecauseSeen(card, odds == CERTAIN)
        case reasons.ClueNeeded(back):
            return advice.BecauseClue(back)
        case reasons.SuspectNeeded():
            return advice.BecauseSuspect()
        case reasons.Shows(count):
            return advice.BecauseShows(count)
        case reasons.Cleared(suspect):
            return advice.BecauseCleared(suspect)
        case reasons.FreshCard():
            return advice.BecauseFresh()
        case reasons.CanSolve():
            return advice.BecauseSolves()
