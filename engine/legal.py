"""Which moves are legal, judged from the mover's own view, so that no refusal can leak a card."""

from collections.abc import Callable

from engine.cards import CLUE_BACKS, SPOTS, SUSPECTS, Card, Kind, first_of
from engine.moves import (
    Agree,
    Ask,
    Block,
    Coop,
    Discard,
    Doubt,
    Move,
    Reason,
    Search,
    Solve,
    Steal,
    Swap,
    TurnMove,
)
from engine.view import Mode, Phase, View

Cost = Callable[[Card], float]
_SUSPECTS = frozenset(SUSPECTS)


def turn_moves(view: View, cost: Cost | None = None) -> list[TurnMove]:
    """Every move this seat could make if it were their turn. A solve is listed without clues.

    Given each card's `cost`, a swap or search is listed only with the cheapest card to part with.
    """
    cards = list(dict.fromkeys(view.hand))
    kinds = {card.kind for card in cards}
    rivals = view.rivals
    prizes = [(rival, back) for rival in rivals for back in dict.fromkeys(view.backs[rival])]
    moves: list[TurnMove] = [Solve(c) for c in cards if c in _SUSPECTS and _can_accuse(view, c)]
    if Kind.FOUL_PLAY in kinds:
        moves += [Steal(rival, back) for rival, back in prizes]
    if Kind.FAIR_PLAY in kinds:
        spare = _spare(view, Kind.FAIR_PLAY, cost)
        moves += [Swap(rival, back, card) for rival, back in prizes for card in spare]
    if Kind.CRIME_SCENE in kinds:
        spare = _spare(view, Kind.CRIME_SCENE, cost)
        moves += [Search(spot, card) for spot in SPOTS for card in spare]
    if Kind.INTERROGATE in kinds:
        moves += [Ask(rival) for rival in rivals]
    if Kind.FULL_COOPERATION in kinds:
        moves.append(Coop())
    return moves + [Discard(card) for card in cards]


def legal_moves(view: View) -> list[Move]:
    """Every move this seat can make right now."""
    if not view.hand:
        return []
    if view.seat == view.mover:
        return list(turn_moves(view)) if view.phase is Phase.TURN else []
    if view.phase is Phase.WINDOW and view.holds(Kind.BLOCK):
        return [Block()]
    if view.phase is Phase.VERDICT and view.seat not in view.agreed:
        return [Agree(), Doubt()]
    return []


def objection(view: View, move: Move) -> Reason | None:
    """Why the move cannot be made right now, if it cannot."""
    if not isinstance(move, TurnMove):
        return None if move in legal_moves(view) else Reason.NOT_NOW
    if view.phase is not Phase.TURN or view.mover != view.seat:
        return Reason.NOT_NOW
    return objection_on_turn(view, move)


def objection_on_turn(view: View, move: TurnMove) -> Reason | None:
    """Why the move could not be made even on this seat's turn."""
    listed = Solve(move.card) if isinstance(move, Solve) else move
    given = move.card if isinstance(move, Swap | Search) else None
    if listed not in turn_moves(view, cost=lambda card: card is not given):  # a far shorter list
        return _explain(view, move)
    if isinstance(move, Solve) and view.mode is Mode.GOOD_COP:
        stated = tuple(clue.back if clue.kind is Kind.CLUE else None for clue in move.clues)
        return None if stated == CLUE_BACKS else Reason.CLUES_NOT_STATED
    return None


def _can_accuse(view: View, card: Card) -> bool:
    return view.mode is Mode.GOOD_COP or len(view.puzzle.frame(card, view.hand)) == len(CLUE_BACKS)


def _spare(view: View, played: Kind, cost: Cost | None) -> list[Card]:
    """The cards that can be handed over while a card of this kind is being played."""
    others = [card for card in view.hand if card.kind is not played]
    spare = others if len(others) == len(view.hand) - 1 else view.hand
    return [min(spare, key=cost)] if cost and spare else list(dict.fromkeys(spare))


def _explain(view: View, move: TurnMove) -> Reason:
    if not isinstance(move, Discard | Solve) and first_of(move.kind, view.hand) is None:
        return Reason.NO_ACTION_CARD
    if isinstance(move, Swap | Search) and len(view.hand) == 1:
        return Reason.ONE_CARD
    if isinstance(move, Steal | Swap | Ask) and move.target not in view.rivals:
        return Reason.BAD_TARGET
    if isinstance(move, Steal | Swap) and move.back not in view.backs[move.target]:
        return Reason.NO_SUCH_BACK
    if isinstance(move, Search) and move.spot not in SPOTS:
        return Reason.NO_SUCH_SPOT
    if isinstance(move, Solve) and move.card.kind is not Kind.SUSPECT:
        return Reason.NOT_A_SUSPECT
    if isinstance(move, Swap | Search | Solve | Discard) and move.card not in view.hand:
        return Reason.CARD_NOT_HELD
    return Reason.DOES_NOT_FIT if isinstance(move, Solve) else Reason.CARD_IN_USE
