"""The facts behind a move, for a menu line or a hint. All come from one seat's view."""

from msgspec import Struct

from engine.advice import best_frame, goes_for_a_solver
from engine.cards import CLUES, Back, Card, Cards, Kind, colours_lacking
from engine.moves import Ask, Coop, Discard, Search, Solve, Steal, Swap, TurnMove
from engine.notebook import CERTAIN, Place, Sighting, at_spot
from engine.view import Mode, View


class TriedToSolve(Struct, frozen=True):
    """The rival still holds the suspect that they laid down, among this many reds."""

    rival: int
    reds: int


class Traced(Struct, frozen=True):
    """The notes put a wanted card where the move takes from."""

    card: Card
    odds: int  # in percent


class ClueNeeded(Struct, frozen=True):
    """A clue of this colour is still needed, and the card taken could be it."""

    back: Back


class SuspectNeeded(Struct, frozen=True):
    """A wanted suspect is not in hand, and the red taken could be them."""


class Holds(Struct, frozen=True):
    rival: int
    back: Back
    count: int


class Shows(Struct, frozen=True):
    """A look would show this many cards that the notes are not sure of. At least one."""

    count: int


class Cleared(Struct, frozen=True):
    """The clues rule out the suspect being discarded."""

    suspect: Card


class FreshCard(Struct, frozen=True):
    """Nothing is in reach that is known to help, and the move brings in another card."""


class CanSolve(Struct, frozen=True):
    """All three clues, and the suspect that they name or that a sleuth has picked."""


Bearing = TriedToSolve | Traced | ClueNeeded | SuspectNeeded | Holds | Shows | Cleared
Why = Traced | ClueNeeded | SuspectNeeded | Shows | Cleared | FreshCard | CanSolve


def bearing(view: View, move: TurnMove) -> Bearing | None:
    """The one fact that bears most on a menu line. It does not say how the line ranks."""
    fact = _fact(view, move)
    if not isinstance(move, Steal | Swap):
        return fact
    count = view.backs[move.target].count(move.back)
    if goes_for_a_solver(view, move):
        return TriedToSolve(move.target, count)
    return fact if isinstance(fact, Traced | ClueNeeded) else Holds(move.target, move.back, count)


def why(view: View, move: TurnMove) -> Why:
    """The deputy's reason for `bot.best_move`."""
    return CanSolve() if isinstance(move, Solve) else _fact(view, move) or FreshCard()


def _fact(
    view: View, move: TurnMove
) -> Traced | ClueNeeded | SuspectNeeded | Shows | Cleared | None:
    match move:
        case Steal(target, back) | Swap(target, back):
            return _prize(view, target, back, view.backs[target].count(back))
        case Search(spot):
            return _prize(view, at_spot(spot), view.scene[spot - 1], 1)
        case Ask() | Coop():
            rivals = [move.target] if isinstance(move, Ask) else view.rivals
            count = sum(len(view.backs[rival]) - len(_known(view, rival)) for rival in rivals)
            return Shows(count) if count > 0 else None
        case Discard(card) if card.kind is Kind.SUSPECT and card not in view.suspects_left():
            return Cleared(card)
    return None


def _prize(
    view: View, place: Place, back: Back, among: int
) -> Traced | ClueNeeded | SuspectNeeded | None:
    """What could be had from the `among` cards with this back that lie there."""
    wanted = [card for card in _wanted(view) if card.back is back]
    notes = [note for note in view.notebook.sightings if note.card in wanted]
    if here := [note for note in notes if note.place == place]:
        likeliest = max(here, key=lambda note: note.odds)
        return Traced(likeliest.card, likeliest.odds)
    all_known = sum(note.card.back is back for note in _known(view, place)) >= among
    all_elsewhere = set(wanted) <= {note.card for note in notes if note.odds == CERTAIN}
    if all_known or all_elsewhere:
        return None
    return SuspectNeeded() if back is Back.RED else ClueNeeded(back)


def _wanted(view: View) -> Cards:
    """The cards that would bring a solve nearer. In Good Cop any unseen clue may be the one."""
    if view.mode is Mode.GOOD_COP:
        missing = view.missing_colours()
        suspects = view.suspects_chased()
        clues = [clue for clue in CLUES if clue.back in missing]
    else:
        suspect, held = best_frame(view)
        missing = colours_lacking(held)
        suspects = (suspect,)
        clues = [clue for clue in view.puzzle.true_of(suspect) if clue.back in missing]
    return tuple(card for card in (*suspects, *clues) if card not in view.hand)


def _known(view: View, place: Place) -> list[Sighting]:
    return [n for n in view.notebook.sightings if n.place == place and n.odds == CERTAIN]
