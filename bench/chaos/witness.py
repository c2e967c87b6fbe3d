"""One phone's account of its game, from nothing but what it sent and received.

It moves once a turn, and not again until it has been told how that move came out. Turns never run
out, so a lost move or a missing prompt stops the game, and a move made twice has no cause.
"""

from collections import Counter
from enum import StrEnum

from bench.chaos import reading


class Fault(StrEnum):
    LOST_MOVE = "acknowledged moves lost"
    DOUBLE_MOVE = "moves applied twice"
    MISSING_TEXT = "owed texts missing"
    WRONG_CARD = "cards shown to the wrong phone"
    UNFINISHED = "games that did not end"


class Witness:
    def __init__(self) -> None:
        self.faults: list[tuple[Fault, str]] = []
        self.moves = self.texts = self.duplicates = 0
        self.ended = False
        self.awaited: str | None = None  # the kind of move whose result is owed
        self._references: set[str] = set()
        self._last_result: str | None = None
        self._hand: Counter[str] | None = None
        self._news_since_hand = ""
        self._plays_since_hand = 0

    def is_new(self, reference: str) -> bool:
        self.texts += 1
        self.duplicates += (seen := reference in self._references)
        self._references.add(reference)
        return not seen

    def read(self, body: str) -> bool:
        """True if the phone must now make a move."""
        if reading.refuses_move(body):
            self.faults.append((Fault.DOUBLE_MOVE, body))
        if reading.rivals_faces(body):
            self.faults.append((Fault.WRONG_CARD, body))
        for result in reading.results(body):
            self._account_for(result, body)
        self._follow_hand(body)
        self.ended |= reading.is_ending(body)
        if self.awaited or not (choice := reading.first_choice(body)):
            return False
        self.awaited = choice
        self.moves += 1
        return True

    def _account_for(self, result: str, body: str) -> None:
        if self.awaited and result in (self.awaited, "blocked"):
            self.awaited, self._last_result = None, result
            self._plays_since_hand += 1
        elif result == self._last_result:
            self.duplicates += 1  # a text that arrived unrecorded was written afresh
        else:
            self.faults.append((Fault.WRONG_CARD if result == "look" else Fault.DOUBLE_MOVE, body))

    def _follow_hand(self, body: str) -> None:
        """The news must name each change, bar the card played and the card drawn."""
        self._news_since_hand += reading.news(body)
        self._plays_since_hand += reading.own_blocks(body)
        if (hand := reading.hand(body)) is None:
            return
        if self._hand is not None:
            changes = {Fault.WRONG_CARD: hand - self._hand, Fault.MISSING_TEXT: self._hand - hand}
            for fault, cards in changes.items():
                untold = [card for card in cards.elements() if card not in self._news_since_hand]
                if len(untold) > self._plays_since_hand:
                    self.faults.append((fault, f"Nothing explains {untold} in: {body}"))
        self._hand, self._news_since_hand, self._plays_since_hand = hand, "", 0
