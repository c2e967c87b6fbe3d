"""All that one seat may know. Texts, menus and bots are made from this and nothing else."""

from enum import StrEnum

from msgspec import Struct

from engine.cards import CLUE_BACKS, Back, Card, Cards, Kind, first_of
from engine.case import Puzzle
from engine.events import Outcome
from engine.moves import Announcement
from engine.notebook import Notebook


class Mode(StrEnum):
    GOOD_COP = "good"
    BAD_COP = "bad"


class Phase(StrEnum):
    TURN = "turn"
    WINDOW = "window"  # a play is announced, and may be blocked
    VERDICT = "verdict"
    OVER = "over"


class View(Struct, frozen=True):
    seat: int
    mode: Mode
    puzzle: Puzzle
    hand: Cards
    notebook: Notebook
    backs: tuple[tuple[Back, ...], ...]  # of every hand; a detective with none is out
    scene: tuple[Back, ...]
    locker_size: int
    discards_size: int
    phase: Phase
    mover: int
    turns_played: int
    announced: Announcement | None
    agreed: tuple[int, ...]
    outcome: Outcome | None

    @property
    def rivals(self) -> list[int]:
        return [seat for seat, backs in enumerate(self.backs) if backs and seat != self.seat]

    def holds(self, kind: Kind) -> bool:
        return first_of(kind, self.hand) is not None

    def suspects_left(self) -> Cards:
        return self.puzzle.fitting(self.notebook.clues)

    def killer(self) -> Card | None:
        """Good Cop's killer, once this detective's clues name one."""
        left = self.suspects_left()
        return left[0] if len(left) == 1 else None

    def missing_colours(self) -> list[Back]:
        """The clue colours still to see (Good Cop) or to hold (Bad Cop)."""
        clues = self.notebook.clues if self.mode is Mode.GOOD_COP else self.hand
        have = [card.back for card in clues if card.kind is Kind.CLUE]
        return [back for back in CLUE_BACKS if back not in have]
