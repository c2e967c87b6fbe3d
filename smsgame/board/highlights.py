"""What is worth telling of a story: who got how far, where the card went, and the close calls."""

from collections.abc import Iterator
from enum import StrEnum, auto
from itertools import groupby, pairwise

from msgspec import Struct

from engine.advice import best_frame_in
from engine.cards import CLUE_BACKS, Back, Card, Cards
from engine.events import Blocked, Refuted
from engine.moves import Solve
from engine.notebook import Place
from smsgame.board.story import Story, Turn


class Stretch(Struct, frozen=True):
    """Something that stayed the same from one turn until before another."""

    value: int
    start: int
    end: int


class Miss(StrEnum):
    BLOCKED = auto()  # a solve that would have won
    SAVED = auto()  # by a Block, from a solve that was wrong
    WRONG = auto()
    ROBBED = auto()  # of the card, when they had all that it takes
    LET_GO = auto()  # of the killer's card
    TOO_LATE = auto()  # the game ended while they had all that it takes


class CloseCall(Struct, frozen=True):
    miss: Miss
    turn: int
    seat: int
    card: Card | None
    other: int | None = None


class Lane(Struct, frozen=True):
    """One detective's row of the chart."""

    progress: list[Stretch]
    holding: list[Stretch]  # the culprit's card
    stopped_at: list[int]  # the turns of their blocked solves
    found: list[Back]  # by the end


class Highlights(Struct, frozen=True):
    goal: int
    lanes: list[Lane]
    journey: list[Stretch]
    close_calls: list[CloseCall]


def highlights_of(story: Story) -> Highlights:
    journey, calls, last = _journey(story), _close_calls(story), story.turns[-1]
    blocked = [call for call in calls if call.miss in (Miss.BLOCKED, Miss.SAVED)]
    lanes = [
        Lane(
            _progress(story, seat),
            [stretch for stretch in journey if stretch.value == seat],
            [call.turn for call in blocked if call.seat == seat],
            [card.back for card in _evidence(story, last, seat)],
        )
        for seat in range(len(last.hands))
    ]
    return Highlights(_goal(story), lanes, journey, calls)


def _goal(story: Story) -> int:
    """Good Cop's three clues, or the four cards of a frame."""
    return len(CLUE_BACKS) + (story.outcome.killer is None)


def _progress(story: Story, seat: int) -> list[Stretch]:
    return _stretches([len(_evidence(story, turn, seat)) for turn in story.turns])


def _evidence(story: Story, turn: Turn, seat: int) -> Cards:
    """The clues seen; in Bad Cop, the cards held of the best frame."""
    if story.outcome.killer:
        return turn.clues_seen[seat]
    return best_frame_in(turn.hands[seat], story.puzzle)[1]


def _journey(story: Story) -> list[Stretch]:
    """The places where the culprit's card lay."""
    card = story.culprit
    places: list[Place] = [turn.place_of(card) for turn in story.turns] if card else []
    return _stretches(places)


def _close_calls(story: Story) -> list[CloseCall]:
    calls = [call for pair in pairwise(story.turns) for call in _in_turn(story, *pair)]
    last = story.turns[-1]
    for seat in range(len(last.hands)):
        if seat != story.outcome.winner and (card := _winning_card(story, last, seat)):
            calls.append(CloseCall(Miss.TOO_LATE, last.number, seat, card))
    return calls


def _in_turn(story: Story, before: Turn, turn: Turn) -> Iterator[CloseCall]:
    assert turn.played is not None
    mover, move, killer = turn.played.seat, turn.played.move, story.outcome.killer
    if isinstance(move, Solve):
        right = killer is None or (move.card, move.clues) == (killer, story.outcome.clues)
        for event in (report.public for report in turn.reports):
            if isinstance(event, Blocked):
                miss = Miss.BLOCKED if right else Miss.SAVED
                yield CloseCall(miss, turn.number, mover, move.card, event.seat)
            elif isinstance(event, Refuted):
                yield CloseCall(Miss.WRONG, turn.number, mover, move.card)
        return
    if killer in before.hands[mover] and killer not in turn.hands[mover]:
        yield CloseCall(Miss.LET_GO, turn.number, mover, killer)
    for seat, hand in enumerate(turn.hands):
        lost_a_card = seat != mover and hand != before.hands[seat]
        card = _winning_card(story, before, seat) if lost_a_card else None
        if card and not _winning_card(story, turn, seat):
            yield CloseCall(Miss.ROBBED, turn.number, seat, card, mover)


def _winning_card(story: Story, turn: Turn, seat: int) -> Card | None:
    """The suspect with which this seat could solve for certain."""
    held, killer = _evidence(story, turn, seat), story.outcome.killer
    if len(held) < _goal(story):
        return None
    card = killer or held[-1]
    return card if card in turn.hands[seat] else None


def _stretches(values: list[int]) -> list[Stretch]:
    stretches, start = [], 0
    for value, run in groupby(values):
        end = start + len(list(run))
        stretches.append(Stretch(value, start, end))
        start = end
    return stretches
