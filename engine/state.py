"""The whole truth about one game. Only the rules and the table may hold it."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Cards
from engine.case import Puzzle
from engine.events import Outcome
from engine.moves import Announcement, Play
from engine.notebook import Notebook
from engine.view import NO_SEAT, Mode, Phase, View


class State(Struct, frozen=True, dict=True):
    seed: int
    mode: Mode
    quick: bool
    puzzle: Puzzle
    truth: Cards  # Good Cop's clues A, B and C
    hands: tuple[Cards, ...]  # a detective with no cards is out
    scene: Cards
    locker: Cards  # drawn from the end
    discards: Cards
    boxed: Cards  # out of the game: Good Cop's false clues, the quick variant's used Blocks
    notebooks: tuple[Notebook, ...]
    mover: int
    phase: Phase = Phase.TURN
    pending: Play | None = None  # its cards stay in the mover's hand until it resolves
    agreed: tuple[int, ...] = ()
    step: int = 0
    turns_played: int = 0
    outcome: Outcome | None = None
    tried: tuple[int, ...] = ()  # see `attempts`

    @property
    def in_play(self) -> list[int]:
        return [seat for seat, hand in enumerate(self.hands) if hand]

    @property
    def announced(self) -> Announcement | None:
        return Announcement.of(self.mover, self.pending) if self.pending else None

    def view(self, seat: int) -> View:
        return replace(
            self.onlookers_view, seat=seat, hand=self.hands[seat], notebook=self.notebooks[seat]
        )

    @cached_property
    def onlookers_view(self) -> View:
        """What all seats have in common, worked out once, as a move asks for several views."""
        return View(
            seat=NO_SEAT,
            mode=self.mode,
            puzzle=self.puzzle,
            hand=(),
            notebook=Notebook(),
            # Sorted, since the order of a hand would tell which card came from where.
            backs=tuple([tuple(sorted([card.back for card in hand])) for hand in self.hands]),
            scene=tuple([card.back for card in self.scene]),
            locker_size=len(self.locker),
            discards_size=len(self.discards),
            phase=self.phase,
            mover=self.mover,
            turns_played=self.turns_played,
            announced=self.announced,
            agreed=self.agreed,
            outcome=self.outcome,
            tried=self.tried,
        )
