"""Games laid out by hand, and games played at random."""

from functools import cache
from itertools import islice
from random import Random

from msgspec import json
from msgspec.structs import replace

from bench.bots import CUBE
from engine.cards import CLUES, CLUES_BY_BACK, DECK, Card
from engine.dealing import deal
from engine.legal import legal_moves
from engine.moves import Solve, Timeout
from engine.notebook import Notebook
from engine.rules import apply
from engine.state import State
from engine.view import Mode, Phase

TRUTH = (Card.A1, Card.B1, Card.C1)
[KILLER] = CUBE.fitting(TRUTH)
INNOCENT = Card.SUSPECT_8


def laid_out(*hands, mode=Mode.GOOD_COP, quick=False, seed=0):
    """Seat 0 is to move. Every other card lies in the Crime Scene or the Locker."""
    good_cop = mode is Mode.GOOD_COP
    boxed = tuple(clue for clue in CLUES if good_cop and clue not in TRUTH)
    rest = [card for card in DECK if card not in boxed]
    for hand in hands:
        for card in hand:
            rest.remove(card)
    return replace(
        deal(CUBE, [0] * len(hands), seed, mode, quick=quick),
        truth=TRUTH if good_cop else (),
        hands=tuple(map(tuple, hands)),
        scene=tuple(rest[-9:]),
        locker=tuple(rest[:-9]),
        boxed=boxed,
        notebooks=tuple(Notebook(tuple(c for c in TRUTH if c in hand)) for hand in hands),
        mover=0,
    )


def knowing_the_clues(state):
    return replace(state, notebooks=(Notebook(TRUTH), *state.notebooks[1:]))


def unblocked(state, move):
    state, _ = apply(state, state.mover, move)
    return apply(state, state.mover, Timeout())


def seen_by(seat, reports):
    return [event for report in reports if (event := report.seen_by(seat))]


def random_game(seed):
    """Yields (state, seat, move, next state, reports), saving and reloading at each step."""
    chance = Random(seed)
    mode, seats = chance.choice(list(Mode)), chance.randint(2, 5)
    state = deal(CUBE, [0] * seats, seed, mode, quick=chance.random() < 0.3)
    while state.phase is not Phase.OVER:
        seat, move = _random_input(state, chance)
        after, reports = apply(state, seat, move)
        yield state, seat, move, after, reports
        state = json.decode(json.encode(after), type=State)
        assert state == after


@cache
def random_turns():
    """The state at the start of many turns, in both modes."""
    games = (islice(random_game(seed), 120) for seed in range(14))
    return [state for game in games for state, *_ in game if state.phase is Phase.TURN]


def _random_input(state, chance):
    inputs = [(seat, move) for seat in state.in_play for move in legal_moves(state.view(seat))]
    if state.pending:
        inputs += [(0, Timeout())] * 2
    elif chance.random() < 0.9:  # or nearly every game would end in a few wrong solves
        inputs = [(seat, move) for seat, move in inputs if not isinstance(move, Solve)]
    seat, move = chance.choice(inputs)
    if isinstance(move, Solve) and state.mode is Mode.GOOD_COP:
        move = Solve(move.card, tuple(map(chance.choice, CLUES_BY_BACK.values())))
    return seat, move
