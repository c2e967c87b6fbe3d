"""Plain judgements that bots, deputies and confirmations share. All come from one seat's view."""

from enum import StrEnum
from functools import lru_cache

from engine.cards import CLUE_BACKS, SUSPECTS, Back, Card, Cards, Kind
from engine.case import Puzzle
from engine.moves import Announcement, Discard, Search, Solve, Steal, Swap, TurnMove
from engine.view import Mode, View


class Risk(StrEnum):
    GUESS = "guess"
    CONTRADICTION = "contradiction"  # a solve that the solver's own notes rule out
    LOSES_KILLER = "loses_killer"
    NO_WINNER = "no_winner"


def certain_solve(view: View) -> Solve | None:
    """A solve that cannot be wrong. A sleuth's hunch is taken on trust once every clue is seen."""
    if view.mode is Mode.GOOD_COP:
        killer = view.hunch if view.hunch and not view.missing_colours() else view.killer()
        return Solve(killer, view.notebook.clues) if killer and killer in view.hand else None
    for card in view.hand:
        if card.kind is Kind.SUSPECT and len(view.puzzle.frame(card, view.hand)) == len(CLUE_BACKS):
            return Solve(card)
    return None


def risk(view: View, move: TurnMove) -> Risk | None:
    """What a player should be sure about before making this move."""
    match move:
        case Solve(card, clues) if view.mode is Mode.GOOD_COP:
            fits = view.sleuth or (card,) == view.puzzle.fitting(clues)
            if not fits or not set(view.notebook.clues) <= set(clues):
                return Risk.CONTRADICTION
            return Risk.GUESS if view.missing_colours() else None
        case Steal(target) if len(view.backs[target]) == 1 and len(view.rivals) == 1:
            return Risk.NO_WINNER
        case Discard(card) | Swap(card=card) | Search(card=card) if card.kind is Kind.SUSPECT:
            solve = certain_solve(view)
            return Risk.LOSES_KILLER if solve and solve.card is card else None
    return None


def goes_for_a_solver(view: View, move: TurnMove) -> bool:
    """Whether the move takes a red from someone who has tried to solve."""
    return isinstance(move, Steal | Swap) and move.back is Back.RED and move.target in view.tried


def frame_held(view: View, suspect: Card) -> Cards:
    """Bad Cop: the cards in hand that point at this suspect, their own card included."""
    return _held(view.puzzle, view.hand, suspect)


def best_frame(view: View) -> tuple[Card, Cards]:
    return best_frame_in(view.hand, view.puzzle)


@lru_cache(maxsize=16)  # each line of a menu asks again
def best_frame_in(hand: Cards, puzzle: Puzzle) -> tuple[Card, Cards]:
    frames = ((suspect, _held(puzzle, hand, suspect)) for suspect in SUSPECTS)
    return max(frames, key=lambda frame: (len(frame[1]), frame[0] in hand))


def _held(puzzle: Puzzle, hand: Cards, suspect: Card) -> Cards:
    return puzzle.frame(suspect, hand) + ((suspect,) if suspect in hand else ())


def would_block(view: View, play: Announcement) -> bool:
    """A deputy blocks every solve, a steal that puts a card that matters at risk, and a swap
    that could take the card to win with."""
    if play.seat == view.seat or not view.holds(Kind.BLOCK):
        return False
    if play.kind is Kind.SUSPECT:
        return True
    at_stake = [card for card in view.hand if play.target == view.seat and card.back is play.back]
    if play.kind is Kind.FAIR_PLAY and at_stake and (solve := certain_solve(view)):
        return solve.card in at_stake
    return play.kind is Kind.FOUL_PLAY and any(_matters(view, card) for card in at_stake)


def _matters(view: View, card: Card) -> bool:
    if card.kind is Kind.BLOCK:  # better used than stolen
        return True
    if view.mode is Mode.BAD_COP:
        return card in best_frame(view)[1]
    return card.kind is Kind.CLUE or card in view.suspects_chased()
