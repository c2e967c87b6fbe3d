"""One phone's account of its game, from nothing but what it sent and received.

It moves once a turn, and not again until it has been told how that move came out. So where turns
never run out, a lost move or a missing prompt stops the game, and a move made twice has no cause.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace

from bench.chaos.decoder import YOU, Decoder
from bench.chaos.faults import Fault, Finding
from bench.chaos.hands import Hand
from bench.chaos.meaning import Choice, Meaning, Play, Sign, Sort, understand
from bench.chaos.news import Diary
from bench.chaos.turns import TurnClock


class Witness:
    def __init__(
        self,
        fair_seconds: float = float("inf"),
        decoder: Decoder | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.faults: list[Finding] = []
        self.moves = self.texts = self.duplicates = 0
        self.signs: Counter[Sign] = Counter()
        self.hand, self.turn, self.diary = Hand(), TurnClock(fair_seconds), Diary()
        self.awaited: Sort | None = None  # the move whose result is owed; TIMED_OUT for a deputy's
        self.lost_count = False  # a digit of its own may yet be played on some later turn
        self.disorder_until = 0.0  # a text that bounced may come after later ones, and repeat them
        self._decoder, self._clock = decoder, clock
        self._told: defaultdict[str, Counter[Play | Sign]] = defaultdict(Counter)  # by reference
        self._menu: list[Choice] = []
        self._moved_at = 0.0
        self._gave_an_order = False

    @property
    def ended(self) -> bool:
        return Sign.ENDED in self.signs

    def read(self, reference: str, body: str) -> Meaning:
        """Returns what is new in it."""
        self.texts += 1
        self.duplicates += reference in self._told
        meaning = self._new_in(understand(body, self._decoder), self._told[reference])
        self.signs.update(meaning.signs)
        self.diary.trims += Sign.TRIMMED in meaning.signs
        self._take_in_replies(meaning.signs, body)
        for play in meaning.plays:
            self._take_in(play, body)
        if Sign.AWAY in meaning.signs:
            self.lost_count = True
            if not self.turn.time_outs:
                self.faults.append((Fault.UNFAIR_TIME_OUT, body))
        self.hand.hear_of(meaning.drawn)
        if meaning.hand is not None:
            for fault, cards in self.hand.show(meaning.hand):
                self._doubt(fault, f"Nothing explains {cards} in: {body}")
        if meaning.menu:
            self._menu = meaning.menu
            self.turn.prompted(self._clock())
        return meaning

    @property
    def must_move(self) -> bool:
        return bool(self._menu) and not self.awaited and not self.ended

    def move(self) -> str:
        """The digit to send: a solve if there is one, and else the first line."""
        choice = max(self._menu, key=lambda choice: choice.sort is Sort.SOLVE)
        self.awaited, self._moved_at = choice.sort, self._clock()
        self.moves += 1
        return choice.digit

    def note_an_order(self) -> None:
        """It has sent something besides a digit that could be said to have arrived late."""
        self._gave_an_order = True

    @property
    def _in_disorder(self) -> bool:
        return self._clock() < self.disorder_until

    def _new_in(self, meaning: Meaning, told: Counter[Play | Sign]) -> Meaning:
        """A text that arrived unrecorded is sent again, and may first be written afresh."""
        plays, here = [], Counter[Play | Sign](meaning.signs)
        for play in meaning.plays:
            here[play] += 1
            if here[play] > told[play]:
                plays.append(play)
        signs = {sign for sign in meaning.signs if not told[sign]}
        told |= here
        return replace(meaning, signs=signs, plays=plays)

    def _take_in_replies(self, signs: set[Sign], body: str) -> None:
        if Sign.ARRIVED_LATE in signs and self._gave_an_order and self.awaited:
            self.lost_count = True  # it does not say which text
        if Sign.NO_MENU in signs or (Sign.NEW_MENU in signs and not self.awaited):
            self._doubt(Fault.DOUBLE_MOVE, body)
            self._menu = []
        if signs & {Sign.NO_MENU, Sign.NEW_MENU, Sign.CROSSED, Sign.ARRIVED_LATE}:
            self.awaited = None

    def _take_in(self, play: Play, body: str) -> None:
        mine, blocked = play.who == YOU, play.sort is Sort.BLOCKED
        if play.sort is Sort.TIMED_OUT:
            self._time_out(body)
            return
        self.hand.hear_of(play.faces, played=mine or (blocked and play.involves_me))
        if mine:
            self._account_for(play.sort, body)
        else:
            self.diary.heard[play] += 1
            if play.faces and not play.involves_me:
                self.faults.append((Fault.WRONG_CARD, body))

    def _time_out(self, body: str) -> None:
        retold = self._in_disorder and self.turn.time_outs
        if (unfair := self.turn.time_out(self._clock())) and not (retold or self.lost_count):
            self.faults.append((Fault.UNFAIR_TIME_OUT, f"{unfair}: {body}"))
        self.lost_count |= self.awaited is not None
        self.awaited, self._menu = Sort.TIMED_OUT, []

    def _account_for(self, result: Sort, body: str) -> None:
        if not (
            self.awaited in (result, Sort.TIMED_OUT) or (self.awaited and result is Sort.BLOCKED)
        ):
            self._doubt(Fault.WRONG_CARD if result is Sort.LOOK else Fault.DOUBLE_MOVE, body)
        elif not (self._in_disorder or self.lost_count):
            self.diary.made.append((self._clock(), result))
            self.diary.told_up_to = self._moved_at
        self.awaited, self._menu = None, []
        self.turn.end()

    def _doubt(self, fault: Fault, evidence: str) -> None:
        """A fault, if this phone's own account can be trusted."""
        if not (self.lost_count or self._in_disorder):
            self.faults.append((fault, evidence))
