"""A game's deal and every move since, from which it can be replayed exactly.

It goes by seat number and holds no name, so erasing a player leaves it whole.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from msgspec import Struct

from engine import dealing, rules
from engine.case import Puzzle
from engine.moves import Move
from engine.state import State
from engine.view import Mode


class _Entry(Struct, frozen=True, tag=True, array_like=True):
    at: float


class Deal(_Entry, frozen=True):
    seed: int
    experience: list[int]
    mode: Mode
    quick: bool

    def state(self, puzzle: Puzzle) -> State:
        return dealing.deal(puzzle, self.experience, self.seed, self.mode, quick=self.quick)


class By(StrEnum):
    PLAYER = "player"
    PLAN = "plan"
    DEPUTY = "deputy"
    BOT = "bot"
    CLOCK = "clock"


class Played(_Entry, frozen=True):
    seat: int
    move: Move
    by: By


Entry = Deal | Played


def replay(entries: Sequence[Entry], puzzle: Puzzle) -> Iterator[rules.Step]:
    """The state after each entry, and what was seen. Nothing, if the deal was not recorded."""
    if not entries or not isinstance(entries[0], Deal):
        return
    state = entries[0].state(puzzle)
    yield state, []
    for entry in entries[1:]:
        assert isinstance(entry, Played)
        state, reports = rules.apply(state, entry.seat, entry.move)
        yield state, reports
