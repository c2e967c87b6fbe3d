"""What holds at every step of every game."""

from random import Random

import pytest
from msgspec import json

from bench.bots import CUBE
from engine.cards import BACKS, DECK, STORY_CARDS, Card
from engine.dealing import deal
from engine.legal import legal_moves
from engine.moves import (
    Agree,
    Ask,
    Block,
    Coop,
    Discard,
    IllegalMoveError,
    Search,
    Solve,
    Steal,
    Swap,
    Timeout,
)
from engine.notebook import CERTAIN, DISCARDS, LOCKER, at_spot
from engine.rules import apply
from engine.view import Mode, Phase
from tests.engine.games import random_game

SEEDS = range(25)


@pytest.fixture(scope="module")
def games():
    return [list(random_game(seed)) for seed in SEEDS]


def places(state):
    spots = {at_spot(n): (card,) for n, card in enumerate(state.scene, 1)}
    return {**dict(enumerate(state.hands)), **spots, LOCKER: state.locker, DISCARDS: state.discards}


def test_every_card_is_always_in_exactly_one_place(games):
    for *_, state, _ in (step for game in games for step in game):
        assert sorted(sum(places(state).values(), state.boxed)) == sorted(DECK)


def test_every_game_ends_and_then_takes_no_move(games):
    for game in games:
        state = game[-1][3]
        assert state.phase is Phase.OVER
        assert not any(legal_moves(state.view(seat)) for seat in range(len(state.hands)))


def test_the_same_seed_and_inputs_replay_exactly(games):
    for game in games:
        state = game[0][0]
        for _, seat, move, after, reports in game:
            state, replayed = apply(state, seat, move)
            assert (state, replayed) == (after, reports)


def test_a_move_is_refused_exactly_when_it_is_not_listed_and_then_changes_nothing(games):
    chance, refusals = Random(0), 0
    for state, *_ in (step for game in games for step in game[:60]):
        seat = chance.choice([state.mover, chance.randrange(len(state.hands))])
        target, back = chance.randrange(-1, 6), chance.choice(BACKS)
        card = chance.choice([*state.hands[seat], chance.choice(list(Card))])
        plays = [Steal(target, back), Swap(target, back, card), Search(chance.randrange(11), card)]
        move = chance.choice([*plays, Ask(target), Coop(), Discard(card), Block(), Agree()])
        before, listed = json.encode(state), move in legal_moves(state.view(seat))
        try:
            apply(state, seat, move)
        except IllegalMoveError:
            refusals += 1
            assert not listed
        else:
            assert listed
        assert json.encode(state) == before
    assert refusals > 100


def test_a_notebook_is_never_sure_of_something_false(games):
    checked = 0
    for *_, state, _ in (step for game in games for step in game):
        at = places(state)
        for notebook in state.notebooks:
            assert set(notebook.clues) <= set(state.truth)
            for note in notebook.sightings:
                if note.odds == CERTAIN and note.card in STORY_CARDS and note.place in at:
                    assert note.card in at[note.place]
                    checked += 1
    assert checked > 1000


@pytest.mark.parametrize("mode", Mode)
def test_the_locker_never_runs_dry_at_five_seats_though_both_blocks_leave(mode):
    chance, both_left = Random(0), 0
    for seed in range(6):
        state = deal(CUBE, [0] * 5, seed, mode, quick=True)
        while state.phase is not Phase.OVER and state.turns_played < 60:
            moves = [(s, m) for s in state.in_play for m in legal_moves(state.view(s))]
            moves = [(seat, move) for seat, move in moves if not isinstance(move, Solve)]
            state, _ = apply(state, *chance.choice(moves or [(0, Timeout())]))
            assert state.locker
            assert len(state.locker + state.discards) >= 4
        both_left += {Card.BLOCK_GREEN, Card.BLOCK_PURPLE} <= set(state.boxed)
    assert both_left
