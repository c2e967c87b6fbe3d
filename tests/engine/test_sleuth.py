from random import Random

import pytest
from msgspec.structs import replace

from bench.bots import CUBE, AnyLine, Bot, play
from engine import bot, reasons
from engine.advice import Risk, certain_solve, risk, would_block
from engine.cards import CLUES, SUSPECTS, Back, Card, Kind
from engine.case import Puzzle
from engine.dealing import deal
from engine.events import Ending
from engine.legal import objection_on_turn, turn_moves
from engine.moves import Announcement, Coop, Solve, Steal, Timeout
from engine.rules import apply
from engine.view import Mode
from tests.engine.games import (
    INNOCENT,
    KILLER,
    TRUTH,
    knowing_the_clues,
    laid_out,
    random_turns,
    unblocked,
)

HERRING, BLUE = Card.RED_HERRING_RED, Card.RED_HERRING_BLUE


def all_advice(view):
    moves = [*turn_moves(view), *(Solve(suspect, TRUTH) for suspect in SUSPECTS)]
    menu, steal = bot.menu(view), Announcement(view.rivals[0], Kind.FOUL_PLAY, view.seat, Back.RED)
    return (
        [view.suspects_left(), view.killer(), certain_solve(view), would_block(view, steal)],
        [(risk(view, move), objection_on_turn(view, move)) for move in moves],
        [(m, reasons.bearing(view, m), reasons.why(view, m), bot.regret(view, m)) for m in menu],
        bot.best_move(view),
    )


def test_permuting_the_puzzle_changes_nothing_for_a_sleuth():
    chance, would_have_told = Random(0), 0
    for state in [state for state in random_turns() if state.mode is Mode.GOOD_COP][::3]:
        swap = dict(zip(SUSPECTS, chance.sample(SUSPECTS, len(SUSPECTS)), strict=True))
        puzzle = Puzzle.of({c: tuple(swap[s] for s in CUBE.fitting((c,))) for c in CLUES})
        real, twin = state.view(state.mover), replace(state, puzzle=puzzle).view(state.mover)
        would_have_told += all_advice(real) != all_advice(twin)
        for hunch in (None, chance.choice(SUSPECTS)):
            assert real.as_sleuth(hunch) == twin.as_sleuth(hunch)
            assert all_advice(real.as_sleuth(hunch)) == all_advice(twin.as_sleuth(hunch))
    assert would_have_told > 20


@pytest.mark.parametrize("hunch", [KILLER, INNOCENT])
def test_a_hunch_is_solved_with_once_every_clue_is_seen(hunch):
    state, solve = laid_out([KILLER, INNOCENT, HERRING], [BLUE]), Solve(hunch, TRUTH)
    early = state.view(0).as_sleuth(hunch)
    assert risk(early, solve) is Risk.GUESS
    assert not any(isinstance(move, Solve) for move in bot.menu(early))
    view = knowing_the_clues(state).view(0).as_sleuth(hunch)
    assert bot.menu(view)[0] == bot.best_move(view) == solve
    assert len(bot.menu(view, lines=2)) == 2
    assert risk(view, solve) is None


def test_a_wrong_hunch_is_chased():
    state = laid_out([Card.FULL_COOPERATION, Card.FOUL_PLAY_BLUE], [KILLER], [INNOCENT])
    state, _ = unblocked(knowing_the_clues(state), Coop())
    assert bot.best_move(state.view(0)) == Steal(1, Back.RED)
    assert bot.best_move(state.view(0).as_sleuth(INNOCENT)) == Steal(2, Back.RED)


def test_with_no_hunch_even_a_wrong_accusation_names_no_one():
    state = laid_out([INNOCENT], [KILLER, HERRING], [BLUE])
    state, _ = unblocked(state, Solve(INNOCENT, TRUTH))
    view = apply(state, 0, Timeout())[0].view(1).as_sleuth(None)
    assert (view.notebook.clues, view.killer(), view.suspects_left()) == (TRUTH, None, SUSPECTS)
    assert not any(isinstance(move, Solve) for move in bot.menu(view))


def test_bad_cop_has_no_sleuths():
    with pytest.raises(ValueError, match="Good Cop"):
        laid_out([HERRING], [BLUE], mode=Mode.BAD_COP).view(0).as_sleuth(None)


def sleuth(hunch):
    class Sleuth(AnyLine):
        def sees(self, view):
            return view.as_sleuth(hunch)

    return Sleuth


@pytest.mark.parametrize("seed", range(6))
def test_games_with_sleuths_end(seed):
    [killer] = CUBE.fitting(deal(CUBE, [0] * 3, seed).truth)
    wrong = [sleuth(suspect) for suspect in SUSPECTS if suspect is not killer]
    assert play([sleuth(killer)] * 3, seed).outcome.ending is Ending.SOLVED
    assert play(wrong[:3], seed).outcome.ending is Ending.TOO_FEW
    assert play([sleuth(None), Bot, Bot], seed).outcome.winner in (1, 2)
