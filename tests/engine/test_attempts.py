import pytest
from msgspec import json
from msgspec.structs import replace

from bench.bots import AnyLine, play
from engine.cards import Back, Card
from engine.moves import Block, Coop, Discard, Search, Solve, Steal, Swap, Timeout
from engine.rules import apply
from engine.state import State
from engine.view import Mode
from tests.engine.games import INNOCENT, KILLER, TRUTH, laid_out, unblocked

HERRING, BLUE = Card.RED_HERRING_RED, Card.RED_HERRING_BLUE
SOLVER = [KILLER, INNOCENT, BLUE, Card.FULL_COOPERATION, Card.CRIME_SCENE_BLUE, Card.FAIR_PLAY_BLUE]
RIVAL = [Card.BLOCK_GREEN, Card.FOUL_PLAY_BLUE, Card.FAIR_PLAY_GREEN, HERRING]


def blocked(solve, *hand, mode=Mode.GOOD_COP):
    state, _ = apply(laid_out(hand, RIVAL, [Card.SUSPECT_2], mode=mode), 0, solve)
    return apply(state, 1, Block())[0]


@pytest.mark.parametrize(
    ("seat", "move", "stands"),
    [
        (1, Steal(0, Back.RED), False),
        (1, Swap(0, Back.RED, HERRING), False),
        (0, Swap(1, Back.BLUE, INNOCENT), False),
        (0, Search(1, INNOCENT), False),
        (0, Discard(INNOCENT), False),
        (0, Solve(INNOCENT, TRUTH), False),
        (1, Steal(0, Back.BLUE), True),
        (1, Steal(2, Back.RED), True),
        (1, Swap(0, Back.BLUE, HERRING), True),
        (1, Discard(HERRING), True),
        (0, Coop(), True),  # a red, but played face up
    ],
)
def test_all_know_of_a_blocked_solve_until_a_red_leaves_that_hand_face_down(seat, move, stands):
    state = blocked(Solve(KILLER, TRUTH), *SOLVER)
    assert state.view(2).tried == (0,)
    state, _ = apply(replace(state, mover=seat), seat, move)
    while state.pending:
        state, _ = apply(state, seat, Timeout())
    assert state.view(2).tried == ((0,) if stands else ())


def test_bad_cop_has_none_since_the_blocker_takes_the_suspect():
    assert blocked(Solve(KILLER), KILLER, *TRUTH, mode=Mode.BAD_COP).tried == ()


def test_whoever_has_tried_still_holds_the_killer():
    hands = []

    class Watcher(AnyLine):
        def move(self, view):
            if view.seat in view.tried:
                hands.append((view.killer(), view.hand))
            return super().move(view)

    for seed in range(50):
        play([Watcher] * 4, seed)
    assert len(hands) > 5
    assert all(killer in hand for killer, hand in hands)


def test_a_game_stored_without_it_plays_on():
    state = laid_out(SOLVER, RIVAL)
    stored = json.decode(json.encode(state))
    del stored["tried"]
    loaded = json.decode(json.encode(stored), type=State)
    assert unblocked(loaded, Coop()) == unblocked(state, Coop())
