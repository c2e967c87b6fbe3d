"""A move as far as it has been said."""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Back, Card, Kind
from engine.moves import Ask, Coop, Discard, Search, Solve, Steal, Swap, TurnMove
from engine.view import View


class Action(StrEnum):
    """The one place that ties a command to its move, and through the move to its card."""

    move: type[TurnMove]
    card: Kind | None

    def __new__(cls, command: str, move: type[TurnMove]) -> Self:
        action = str.__new__(cls, command)
        action._value_ = command
        action.move, action.card = move, None if issubclass(move, Discard) else move.kind
        return action

    STEAL = "steal", Steal
    SWAP = "swap", Swap
    SEARCH = "search", Search
    ASK = "ask", Ask
    COOP = "coop", Coop
    SOLVE = "solve", Solve
    DISCARD = "discard", Discard


ACTION_OF = {action.move: action for action in Action}
AT_A_RIVAL = (Action.STEAL, Action.SWAP, Action.ASK)
PLAYED_WITH: dict[Kind, Action] = {
    a.card: a for a in Action if a.card and a.card is not Kind.SUSPECT
}


class Slot(StrEnum):
    """The parts of a move, in the order that they are asked for."""

    ACTION = "action"
    TARGET = "target"
    SPOT = "spot"
    BACK = "back"
    CARD = "card"
    CLUE = "clue"


class Draft(Struct, frozen=True, tag=True, omit_defaults=True):
    """The values that each part may still take. Empty means any, or that it has no such part."""

    actions: tuple[Action, ...] = ()
    targets: tuple[int, ...] = ()
    backs: tuple[Back, ...] = ()
    spots: tuple[int, ...] = ()
    cards: tuple[Card, ...] = ()
    clues: tuple[Card, ...] = ()
    asking: Slot | None = None

    @classmethod
    def of(cls, move: TurnMove, view: View) -> "Draft":
        actions = (ACTION_OF[type(move)],)
        match move:
            case Steal(target, back):
                return cls(actions, (target,), (back,))
            case Swap(target, back, card):
                return cls(actions, (target,), (back,), cards=(card,))
            case Search(spot, card):
                return cls(actions, backs=view.scene[spot - 1 : spot], spots=(spot,), cards=(card,))
            case Ask(target):
                return cls(actions, (target,))
            case Coop():
                return cls(actions)
            case Solve(card) | Discard(card):
                return cls(actions, cards=(card,))

    def first_move(self) -> TurnMove:
        """The move made of each part's first value. Every part that it needs must have one."""
        match self.actions[0]:
            case Action.STEAL:
                return Steal(self.targets[0], self.backs[0])
            case Action.SWAP:
                return Swap(self.targets[0], self.backs[0], self.cards[0])
            case Action.SEARCH:
                return Search(self.spots[0], self.cards[0])
            case Action.ASK:
                return Ask(self.targets[0])
            case Action.COOP:
                return Coop()
            case Action.SOLVE:
                return Solve(self.cards[0], self.clues)
            case Action.DISCARD:
                return Discard(self.cards[0])

    def part(self, slot: Slot) -> tuple[object, ...]:
        match slot:
            case Slot.ACTION:
                return self.actions
            case Slot.TARGET:
                return self.targets
            case Slot.SPOT:
                return self.spots
            case Slot.BACK:
                return self.backs
            case Slot.CARD:
                return self.cards
            case Slot.CLUE:
                return self.clues

    def taking(self, slot: Slot, other: "Draft") -> "Draft":
        """This draft, with one part as the other has it."""
        match slot:
            case Slot.ACTION:
                return replace(self, actions=other.actions)
            case Slot.TARGET:
                return replace(self, targets=other.targets)
            case Slot.SPOT:
                return replace(self, spots=other.spots)
            case Slot.BACK:
                return replace(self, backs=other.backs)
            case Slot.CARD:
                return replace(self, cards=other.cards)
            case Slot.CLUE:
                return replace(self, clues=other.clues)
