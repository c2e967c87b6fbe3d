"""Ranks a seat's moves from its view alone. Serves bots, deputies and menus.

A move scores what it is expected to bring in, less what it gives up, in units of one unseen clue.
The weights were tuned in self-play for short games and for wins against a random player.
"""

from collections import defaultdict

from engine.advice import certain_solve, risk
from engine.cards import BACKS, CLUES, DECK, STORY_CARDS, SUSPECTS, Back, Card, Kind
from engine.legal import turn_moves
from engine.moves import Ask, Coop, Discard, Search, Solve, Steal, Swap, TurnMove
from engine.notebook import CERTAIN, Place, at_spot
from engine.view import Mode, View

MENU_LINES = 3

_KEEP = {
    Kind.RED_HERRING: 0.0,
    Kind.CLUE: 0.025,  # a clue once seen is worth only what it hides from rivals
    Kind.SUSPECT: 0.0,
    Kind.INTERROGATE: 0.05,
    Kind.FULL_COOPERATION: 0.07,
    Kind.FAIR_PLAY: 0.1,
    Kind.FOUL_PLAY: 0.045,
    Kind.CRIME_SCENE: 0.05,
    Kind.BLOCK: 0.11,
}
_SUSPECT_WORTH = {8: 0.035, 4: 0.085, 2: 0.12, 1: 3.0}  # by how many suspects are left
_FRAME_WORTH = (0.0, 0.01, 0.06, 0.4, 3.0)  # by how many of Bad Cop's four cards are held
_ANY_CARD = 0.11  # an unknown card may be a useful action
_BIGGER_HAND = 0.075
_KNOWING_WHERE = 0.23  # the share of a card's worth that seeing it brings, if it must be held
_OF_EACH_BACK = {Mode.GOOD_COP: 9, Mode.BAD_COP: len(DECK) // len(BACKS)}


def best_move(view: View) -> TurnMove:
    return ranked(view)[0]


def menu(view: View) -> list[TurnMove]:
    """The best move of each sort, best first. Never one that needs confirming."""
    lines: dict[type, TurnMove] = {}
    for move in ranked(view):
        if type(move) not in lines:
            lines[type(move)] = move
            if len(lines) == MENU_LINES:
                break
    return list(lines.values())


def ranked(view: View) -> list[TurnMove]:
    """Every move that carries no risk, best first."""
    solve = certain_solve(view)
    moves: list[TurnMove] = [m for m in turn_moves(view) if not isinstance(m, Solve)]
    if solve or len(view.rivals) == 1:
        moves = [move for move in moves if not risk(view, move)]
    # Rotating before a stable sort spreads ties over targets and spots, with no randomness.
    turn = view.turns_played * 7 % len(moves) if moves else 0
    moves = moves[turn:] + moves[:turn]
    moves.sort(key=_Prospects(view).score, reverse=True)
    return [solve, *moves] if solve else moves


class _Prospects:
    """What each card is worth to this seat, and how much worth lies in each place."""

    def __init__(self, view: View) -> None:
        self._view = view
        good_cop = view.mode is Mode.GOOD_COP
        worth = _good_cop_worth(view) if good_cop else _bad_cop_worth(view)
        self._keep = {card: _KEEP[card.kind] + worth.get(card, 0) for card in view.hand}
        self._known: dict[tuple[Place, Back], float] = defaultdict(float)  # cards accounted for
        self._known_worth: dict[tuple[Place, Back], float] = defaultdict(float)
        unplaced = dict.fromkeys(BACKS, 0.0)
        unknown = dict.fromkeys(BACKS, float(_OF_EACH_BACK[view.mode]))
        unknown[Back.RED] = _OF_EACH_BACK[Mode.BAD_COP]  # no red card is ever boxed
        for card in view.hand:
            unknown[card.back] -= 1
        for card, value in worth.items():
            if card not in view.hand:
                unplaced[card.back] += value
        for note in view.notebook.sightings:
            back, share = note.card.back, note.odds / CERTAIN
            value = share * worth.get(note.card, 0)
            self._known[note.place, back] += share
            self._known_worth[note.place, back] += value
            unknown[back] -= share
            unplaced[back] -= value
        if good_cop:
            for back in view.missing_colours():
                unplaced[back] += 1
        self._per_unknown = {back: unplaced[back] / max(unknown[back], 1) for back in BACKS}
        self._takes: dict[tuple[Place, Back], float] = {}

    def score(self, move: TurnMove) -> float:
        match move:
            case Search(spot, card):
                gain = self._take(at_spot(spot), self._view.scene[spot - 1], 1) - self._keep[card]
            case Swap(target, back, card):
                gain = self._take_from(target, back) - self._keep[card]
            case Steal(target, back):
                gain = self._take_from(target, back) + _BIGGER_HAND
            case Ask(target):
                gain = self._look(target)
            case Coop():
                gain = sum(self._look(rival) for rival in self._view.rivals)
            case Discard(card) | Solve(card):
                return -self._keep[card]
        return gain - _KEEP[move.kind]

    def _take_from(self, rival: int, back: Back) -> float:
        return self._take(rival, back, self._view.backs[rival].count(back))

    def _take(self, place: Place, back: Back, among: int) -> float:
        """The expected worth of one card with this back, from the `among` that lie there."""
        key = place, back
        if key not in self._takes:
            unknown = max(among - self._known[key], 0)
            total = self._known_worth[key] + unknown * (self._per_unknown[back] + _ANY_CARD)
            self._takes[key] = total / among
        return self._takes[key]

    def _look(self, rival: int) -> float:
        backs, gain = self._view.backs[rival], 0.0
        for back in dict.fromkeys(backs):
            unknown = max(backs.count(back) - self._known[rival, back], 0)
            seeing_is_enough = self._view.mode is Mode.GOOD_COP and back is not Back.RED
            gain += unknown * self._per_unknown[back] * (1 if seeing_is_enough else _KNOWING_WHERE)
        return gain


def _good_cop_worth(view: View) -> dict[Card, float]:
    left = view.suspects_left()
    return dict.fromkeys(left, _SUSPECT_WORTH.get(len(left), _SUSPECT_WORTH[4]))


def _bad_cop_worth(view: View) -> dict[Card, float]:
    """What gaining, or losing, each suspect and clue does to all eight possible frames."""
    against: dict[Card, list[Card]] = {suspect: [suspect] for suspect in SUSPECTS}
    for clue in CLUES:
        for suspect in view.puzzle.fitting((clue,)):
            against[suspect].append(clue)
    worth = dict.fromkeys(sorted(STORY_CARDS), 0.0)
    for cards in against.values():
        held = [card.back for card in cards if card in view.hand]
        size = len(set(held))
        for card in cards:
            if card.back not in held:
                worth[card] += _FRAME_WORTH[size + 1] - _FRAME_WORTH[size]
            elif card in view.hand and held.count(card.back) == 1:
                worth[card] += _FRAME_WORTH[size] - _FRAME_WORTH[size - 1]
    return worth
