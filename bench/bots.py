"""How well the bot plays: `python -m bench.bots [games]`. The engine alone, with no texts."""

import sys
from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import median, quantiles

from engine import bot
from engine.advice import certain_solve, would_block
from engine.cards import CLUE_BACKS, CLUES, SUSPECTS
from engine.case import Puzzle
from engine.dealing import deal
from engine.legal import turn_moves
from engine.moves import Block, Move, Solve, Timeout, TurnMove
from engine.rules import apply
from engine.state import State
from engine.view import Mode, Phase, View

Strategy = Callable[[View], TurnMove]

CUBE = Puzzle.of(
    {
        clue: tuple(
            suspect
            for corner, suspect in enumerate(SUSPECTS)
            if corner >> CLUE_BACKS.index(clue.back) & 1 == number % 2
        )
        for number, clue in enumerate(CLUES)
    }
)


def at_random(chance: Random) -> Strategy:
    """Moves at random, but solves when certain, and blocks as a deputy would."""

    def choose(view: View) -> TurnMove:
        moves = [move for move in turn_moves(view) if not isinstance(move, Solve)]
        return certain_solve(view) or chance.choice(moves)

    return choose


def play(state: State, players: Sequence[Strategy]) -> State:
    while state.phase is not Phase.OVER:
        state, _ = apply(state, *next(_inputs(state, players)))
    return state


def _inputs(state: State, players: Sequence[Strategy]) -> Iterator[tuple[int, Move]]:
    if state.phase is Phase.TURN:
        yield state.mover, players[state.mover](state.view(state.mover))
    if state.phase is Phase.WINDOW and (play := state.announced):
        yield from ((s, Block()) for s in state.in_play if would_block(state.view(s), play))
    yield state.mover, Timeout()


def game_lengths(mode: Mode, seats: int, games: int) -> tuple[float, float]:
    """The median and 95th percentile of turns, among bots."""
    turns = [
        play(deal(CUBE, [0] * seats, seed, mode), [bot.best_move] * seats).turns_played
        for seed in range(games)
    ]
    return median(turns), quantiles(turns, n=20)[-1]


def win_share(mode: Mode, games: int) -> float:
    """The bot's share of decided two-seat games against a random player."""
    won = []
    for seed in range(games):
        players = [bot.best_move, at_random(Random(seed))]
        seat = seed % 2
        outcome = play(deal(CUBE, [0, 0], seed, mode), players[:: -1 if seat else 1]).outcome
        if outcome and outcome.winner is not None:
            won.append(outcome.winner == seat)
    return sum(won) / len(won)


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    for each in Mode:
        print(f"{each.name}: wins {win_share(each, count):.1%} against a random player")
        for size in range(2, 6):
            print("  {} bots: {:.0f} / {:.0f} turns".format(size, *game_lengths(each, size, count)))
