"""All that one seat may know. Texts, menus and bots are made from this and nothing else."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import CLUES, SUSPECTS, Back, Card, Cards, Kind, colours_lacking, first_of
from engine.case import Puzzle
from engine.events import Outcome
from engine.moves import Announcement
from engine.notebook import Notebook

NO_SEAT = -1  # an onlooker's
_BLANK = Puzzle.of(dict.fromkeys(CLUES, SUSPECTS))  # every clue fits everyone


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
    tried: tuple[int, ...] = ()  # were blocked from solving, and still hold that suspect
    sleuth: bool = False
    hunch: Card | None = None
    solo: bool = False

    def as_solo(self) -> "View":
        """For a person among bots, who keeps no one waiting, so is advised only to win."""
        return replace(self, solo=True)

    def as_sleuth(self, hunch: Card | None) -> "View":
        """For one who deduces alone. With the puzzle blank, nothing made from it can help them."""
        if self.mode is not Mode.GOOD_COP:
            raise ValueError("only Good Cop has a killer to deduce")
        return replace(self, puzzle=_BLANK, sleuth=True, hunch=hunch)

    @property
    def rivals(self) -> list[int]:
        return [seat for seat, backs in enumerate(self.backs) if backs and seat != self.seat]

    def holds(self, kind: Kind) -> bool:
        return first_of(kind, self.hand) is not None

    def suspects_left(self) -> Cards:
        return self.puzzle.fitting(self.notebook.clues)

    def suspects_chased(self) -> Cards:
        """Good Cop: the suspects whose cards are worth having."""
        return (self.hunch,) if self.hunch else self.suspects_left()

    def killer(self) -> Card | None:
        """Good Cop's killer, once this detective's clues name one."""
        left = self.suspects_left()
        return left[0] if len(left) == 1 else None

    def missing_colours(self) -> list[Back]:
        """The clue colours still to see (Good Cop) or to hold (Bad Cop)."""
        return colours_lacking(self.notebook.clues if self.mode is Mode.GOOD_COP else self.hand)
