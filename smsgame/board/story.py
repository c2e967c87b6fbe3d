"""A finished game, turn by turn, with every card face up. It goes by seat, and holds no name."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from msgspec import Struct

from engine.cards import Card, Cards
from engine.case import Puzzle
from engine.events import Event, Outcome, Report
from engine.moves import IllegalMoveError, TurnMove
from engine.notebook import DISCARDS, LOCKER, Place, at_spot
from engine.state import State
from smsgame.table import journal
from smsgame.table.journal import By, Entry, Played


class Turn(Struct, frozen=True):
    """What was played, and how that left the table. Turn 0 is the deal."""

    number: int
    played: Played | None
    reports: list[Report[Event]]
    hands: tuple[Cards, ...]
    scene: Cards
    discards: Cards
    clues_seen: tuple[Cards, ...]

    @classmethod
    def of(cls, state: State, played: Played | None, reports: list[Report[Event]]) -> Self:
        seen = tuple(notebook.clues for notebook in state.notebooks)
        return cls(
            state.turns_played, played, reports, state.hands, state.scene, state.discards, seen
        )

    @property
    def by_deputy(self) -> bool:
        return self.played is not None and self.played.by is By.DEPUTY

    def place_of(self, suspect: Card) -> Place:
        if suspect in self.scene:
            return at_spot(self.scene.index(suspect) + 1)
        holders = (seat for seat, hand in enumerate(self.hands) if suspect in hand)
        return next(holders, DISCARDS if suspect in self.discards else LOCKER)


class Story(Struct, frozen=True):
    puzzle: Puzzle
    outcome: Outcome
    turns: list[Turn]

    @property
    def is_whole(self) -> bool:
        return self.turns[0].number == 0

    @property
    def culprit(self) -> Card | None:
        return self.outcome.killer or self.outcome.accused


def retell(entries: Sequence[Entry], ending: State) -> Story:
    """Only the last turn, unless the entries lead all the way from the deal to this ending."""
    assert ending.outcome is not None
    turns: list[Turn] = []
    played, reports, state = None, list[Report[Event]](), None
    replay = zip(entries, journal.replay(entries, ending.puzzle), strict=False)
    with suppress(IllegalMoveError):  # it was played by the rules of another release
        for entry, (state, seen) in replay:
            if isinstance(entry, Played) and isinstance(entry.move, TurnMove):
                played = entry
            reports += seen
            if state.turns_played == len(turns):
                turns.append(Turn.of(state, played, reports))
                reports = []
    if state != ending:
        turns = [Turn.of(ending, None, [])]
    return Story(ending.puzzle, ending.outcome, turns)
