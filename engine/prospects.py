"""What a move is worth to one seat, judged from its view alone.

A move scores what it is expected to bring in, less what it gives up, in units of one unseen clue.
"""

from collections import defaultdict
from typing import assert_never

from engine.cards import BACKS, DECK, STORY_CARDS, SUSPECTS, Back, Card, Kind
from engine.moves import Ask, Coop, Discard, Search, Solve, Steal, Swap, TurnMove
from engine.notebook import CERTAIN, Place, at_spot
from engine.view import Mode, View
from engine.weights import Weights, weights_for

_EARLY_HUNCH = 1.0  # while clues are unseen, a sleuth needs them as much as the suspect
_FRAME_WORTH = (0.0, 0.01, 0.06, 0.4, 3.0)  # by how many of Bad Cop's four cards are held
_NO_WORTH = dict.fromkeys(sorted(STORY_CARDS), 0.0)
_OF_EACH_BACK = {Mode.GOOD_COP: 9, Mode.BAD_COP: len(DECK) // len(BACKS)}


class Prospects:
    """What each card is worth to this seat, and how much worth lies in each place."""

    def __init__(self, view: View, *, bot: bool = False) -> None:
        weights = weights_for(view, bot=bot)
        self._view, self._weights = view, weights
        good_cop = view.mode is Mode.GOOD_COP
        worth = _good_cop_worth(view, weights) if good_cop else _bad_cop_worth(view)
        self._keep = {card: weights.keep[card.kind] + worth.get(card, 0) for card in view.hand}
        self._evidence = [c for c in view.hand if good_cop and (c in worth or c.kind is Kind.CLUE)]
        for card in self._evidence:
            self._keep[card] += weights.evidence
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

    def cost(self, card: Card) -> float:
        """What is lost in parting with a card from the hand."""
        return self._keep[card]

    def score(self, move: TurnMove) -> float:
        # Tests of `type` are eight times as quick as a `match`, and this runs for every legal move.
        if type(move) is Search:
            gain = self._take(at_spot(move.spot), self._view.scene[move.spot - 1], 1)
            gain -= self._keep[move.card]
            gain -= self._weights.burying if move.card in self._evidence else 0
        elif type(move) is Swap:
            gain = self._take_from(move.target, move.back) - self._keep[move.card]
        elif type(move) is Steal:
            gain = self._take_from(move.target, move.back) + self._weights.bigger_hand
        elif type(move) is Discard or type(move) is Solve:
            return -self._keep[move.card]
        elif type(move) is Ask:
            gain = self._look(move.target)
        elif type(move) is Coop:
            gain = sum(self._look(rival) for rival in self._view.rivals)
        else:
            assert_never(move)
        return gain - self._weights.keep[move.kind]

    def _take_from(self, rival: int, back: Back) -> float:
        return self._take(rival, back, self._view.backs[rival].count(back))

    def _take(self, place: Place, back: Back, among: int) -> float:
        """The expected worth of one card with this back, from the `among` that lie there."""
        key = place, back
        if key not in self._takes:
            unknown = max(among - self._known[key], 0)
            each = self._per_unknown[back] + self._weights.any_card
            total = self._known_worth[key] + unknown * each
            self._takes[key] = total / among
        return self._takes[key]

    def _look(self, rival: int) -> float:
        backs, gain = self._view.backs[rival], 0.0
        for back in dict.fromkeys(backs):
            unknown = max(backs.count(back) - self._known[rival, back], 0)
            seeing_is_enough = self._view.mode is Mode.GOOD_COP and back is not Back.RED
            share = 1 if seeing_is_enough else self._weights.knowing_where
            gain += unknown * self._per_unknown[back] * share
        return gain


def _good_cop_worth(view: View, weights: Weights) -> dict[Card, float]:
    if view.hunch and view.missing_colours():
        return {view.hunch: _EARLY_HUNCH}
    left = view.suspects_chased()
    return dict.fromkeys(left, weights.suspect.get(len(left), weights.suspect[4]))


def _bad_cop_worth(view: View) -> dict[Card, float]:
    """What gaining, or losing, each suspect and clue does to all eight possible frames."""
    worth, hand = _NO_WORTH.copy(), set(view.hand)
    for suspect in SUSPECTS:
        cards = (suspect, *view.puzzle.true_of(suspect))
        held = [card.back for card in cards if card in hand]
        size = len(set(held))
        for card in cards:
            if card.back not in held:
                worth[card] += _FRAME_WORTH[size + 1] - _FRAME_WORTH[size]
            elif card in hand and held.count(card.back) == 1:
                worth[card] += _FRAME_WORTH[size] - _FRAME_WORTH[size - 1]
    return worth
