"""A case: its story, and the logic that ties clues to suspects."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, product

from msgspec import Struct

from engine.cards import CLUE_BACKS, CLUES, CLUES_BY_BACK, SUSPECTS, Card, Cards

_CLUE_NUMBER = {clue: number for number, clue in enumerate(CLUES)}
_SUSPECTS_IN = [
    tuple(suspect for bit, suspect in enumerate(SUSPECTS) if mask >> bit & 1) for mask in range(256)
]


class Puzzle(Struct, frozen=True, array_like=True):
    """Whom each clue is true of: a bit for each suspect, in the order of `CLUES`."""

    masks: tuple[int, ...]

    @classmethod
    def of(cls, fits: dict[Card, Cards]) -> "Puzzle":
        return cls(tuple(sum(1 << SUSPECTS.index(s) for s in set(fits[clue])) for clue in CLUES))

    def fitting(self, clues: Iterable[Card]) -> Cards:
        """The suspects of whom all these clues are true."""
        mask = 255
        for clue in clues:
            mask &= self.masks[_CLUE_NUMBER[clue]]
        return _SUSPECTS_IN[mask]

    def true_of(self, suspect: Card) -> Cards:
        return _clues_by_suspect(self)[suspect]

    def frame(self, suspect: Card, hand: Cards) -> Cards:
        """One clue of each colour that the hand has against the suspect."""
        true = self.true_of(suspect)
        found = {card.back: card for card in hand if card in true}
        return tuple([found[back] for back in CLUE_BACKS if back in found])


@lru_cache
def _clues_by_suspect(puzzle: Puzzle) -> dict[Card, Cards]:
    return {s: tuple(clue for clue in CLUES if s in puzzle.fitting((clue,))) for s in SUSPECTS}


class Case(Struct, frozen=True, omit_defaults=True):
    title: str
    story: str
    culprit: str  # "killer", or "cake thief"
    names: dict[Card, str]  # each suspect's name, and each clue's one-word handle
    clues: dict[Card, str]  # reads on from "the killer"
    puzzle: Puzzle
    traits: dict[Card, str] = {}  # what each clue points at; reads on from "the killer is"
    confessions: dict[Card, str] = {}  # an author may give some suspects none

    def trait_of(self, clue: Card) -> str | None:
        return self.traits.get(clue)

    def traits_of(self, suspect: Card) -> tuple[str, ...]:
        """The suspect's purple, green and blue traits, or nothing in a case without traits."""
        clues = self.puzzle.frame(suspect, CLUES) if self.traits else ()
        return tuple(self.traits[clue] for clue in clues)


class NotOneKiller(Struct, frozen=True):
    clues: Cards
    suspects: Cards


class TwoCluesEnough(Struct, frozen=True):
    clues: Cards
    suspect: Card


class NeverGuilty(Struct, frozen=True):
    suspect: Card


Flaw = NotOneKiller | TwoCluesEnough | NeverGuilty


def flaws(puzzle: Puzzle) -> list[Flaw]:
    """Try all 125 triples and all 75 pairs. A sound puzzle has no flaw."""
    found: list[Flaw] = []
    guilty: set[Card] = set()
    for triple in product(*CLUES_BY_BACK.values()):
        suspects = puzzle.fitting(triple)
        if len(suspects) == 1:
            guilty.update(suspects)
        else:
            found.append(NotOneKiller(triple, suspects))
    for colours in combinations(CLUES_BY_BACK.values(), 2):
        for pair in product(*colours):
            if len(suspects := puzzle.fitting(pair)) == 1:
                found.append(TwoCluesEnough(pair, suspects[0]))
    found.extend(NeverGuilty(suspect) for suspect in SUSPECTS if suspect not in guilty)
    return found
