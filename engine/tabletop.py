"""The cards, laid out so that one step of the rules can move them.

Every movement goes through `Tabletop.move`, which names its witnesses and keeps each notebook to
what its owner saw.
"""

from collections.abc import Iterable
from functools import cached_property
from random import Random

from msgspec.structs import replace

from engine import notebook
from engine.cards import Back, Card, Kind
from engine.events import Drew, Event, Learned, Report
from engine.notebook import DISCARDS, LOCKER, Notebook, Place, at_spot
from engine.state import State
from engine.view import Mode

_IN_THE_AIR: Place = -1
BOX: Place = DISCARDS + 1


class Tabletop:
    def __init__(self, state: State) -> None:
        self._before = state
        self.seats = tuple(range(len(state.hands)))
        self.at: dict[Place, list[Card]] = {
            **{seat: list(hand) for seat, hand in enumerate(state.hands)},
            **{at_spot(spot): [card] for spot, card in enumerate(state.scene, 1)},
            LOCKER: list(state.locker),
            DISCARDS: list(state.discards),
            BOX: list(state.boxed),
            _IN_THE_AIR: [],
        }
        self._clues = [book.clues for book in state.notebooks]
        self._notes = [book.sightings for book in state.notebooks]
        self.reports: list[Report[Event]] = []

    @cached_property
    def chance(self) -> Random:
        return Random(f"{self._before.seed}/{self._before.step}")

    def tell(self, event: Event, witnesses: tuple[int, ...] = (), **faces: object) -> None:
        """Report an event to all, and with its faces filled in to the witnesses."""
        self.reports.append(Report(event, replace(event, **faces) if faces else None, witnesses))

    def pick(self, seat: int, back: Back) -> Card:
        return self.chance.choice([card for card in self.at[seat] if card.back is back])

    def move(self, card: Card, source: Place, to: Place, witnesses: tuple[int, ...]) -> None:
        among = sum([other.back is card.back for other in self.at[source]])
        self.at[source].remove(card)
        self.at[to].append(card)
        for seat, notes in enumerate(self._notes):
            if seat not in witnesses:
                self._notes[seat] = notebook.saw_face_down_move(notes, card.back, source, among, to)
                continue
            notes = notebook.saw_card_leave(notes, card, source, among)
            self._notes[seat] = notes if to == seat else notebook.saw_card_arrive(notes, card, to)
            self.learn(seat, (card,))

    def exchange(
        self, gave: Card, seat: int, took: Card, place: Place, witnesses: tuple[int, ...]
    ) -> None:
        # Both cards leave before either arrives, so onlookers know that neither went back.
        self.move(gave, seat, _IN_THE_AIR, witnesses)
        self.move(took, place, seat, witnesses)
        self.move(gave, _IN_THE_AIR, place, witnesses)

    def show_hand(self, owner: int, witnesses: Iterable[int]) -> None:
        for seat in witnesses:
            self._notes[seat] = notebook.saw_hand(self._notes[seat], owner, tuple(self.at[owner]))
            self.learn(seat, self.at[owner])

    def learn(self, seat: int, cards: Iterable[Card], *, quietly: bool = False) -> None:
        if self._before.mode is not Mode.GOOD_COP:
            return
        for card in cards:
            if card.kind is Kind.CLUE and card not in self._clues[seat]:
                self._clues[seat] = tuple(sorted((*self._clues[seat], card)))
                if not quietly:
                    self.reports.append(Report(None, Learned(card), (seat,)))

    def draw(self, seat: int) -> None:
        # The Locker never runs dry: the piles start with six cards or more, and every draw but
        # two (quick Blocks) follows a discard.
        card = self.at[LOCKER][-1]
        self.reports.append(Report(None, Drew(card), (seat,)))
        self.move(card, LOCKER, seat, (seat,))
        if not self.at[LOCKER]:
            self.shuffle_into_locker(DISCARDS)

    def shuffle_into_locker(self, source: Place) -> None:
        self.at[LOCKER] += self.at[source]
        self.at[source] = []
        self.chance.shuffle(self.at[LOCKER])
        self._notes = [notebook.saw_pile_move(notes, source, LOCKER) for notes in self._notes]

    def gather(self, **changes: object) -> State:
        """The state after this step."""
        return replace(
            self._before,
            hands=tuple([tuple(self.at[seat]) for seat in self.seats]),
            scene=tuple([self.at[at_spot(n + 1)][0] for n in range(len(self._before.scene))]),
            locker=tuple(self.at[LOCKER]),
            discards=tuple(self.at[DISCARDS]),
            boxed=tuple(self.at[BOX]),
            notebooks=tuple(map(Notebook, self._clues, self._notes)),
            step=self._before.step + 1,
            **changes,
        )
