"""A phone's hand: the news must name each change, bar the card played and the card drawn."""

from collections import Counter
from collections.abc import Iterable

from bench.chaos.faults import Fault


class Hand:
    def __init__(self) -> None:
        self.cards: Counter[str] | None = None
        self._named: set[str] = set()
        self._plays = 0

    def hear_of(self, faces: Iterable[str], *, played: bool = False) -> None:
        self._named.update(faces)
        self._plays += played

    def show(self, cards: Counter[str]) -> list[tuple[Fault, list[str]]]:
        """The changes that nothing explains."""
        before, found = cards if self.cards is None else self.cards, []
        changes = {Fault.WRONG_CARD: cards - before, Fault.MISSING_TEXT: before - cards}
        for fault, changed in changes.items():
            untold = [card for card in changed.elements() if card.casefold() not in self._named]
            if len(untold) > self._plays:
                found.append((fault, untold))
        self.cards, self._named, self._plays = cards, set(), 0
        return found
