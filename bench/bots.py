"""How the engine alone plays: `python -m bench.bots [games [lengths] [wins] [solo] [plans]]`."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import mean, median, quantiles

import click

from engine import bot
from engine.advice import certain_solve, goes_for_a_solver, risk, would_block
from engine.cards import CLUE_BACKS, CLUES, SUSPECTS, Kind
from engine.case import Puzzle
from engine.dealing import MAX_PLAYERS, deal
from engine.legal import objection_on_turn, turn_moves
from engine.moves import Announcement, Block, Move, Solve, Timeout, TurnMove
from engine.rules import apply
from engine.state import State
from engine.view import Mode, Phase, View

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


class Deputy:
    """Plays as someone who is away. Every other sort of player differs from this one."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance

    def sees(self, view: View) -> View:
        return view

    def move(self, view: View) -> TurnMove:
        return bot.best_move(view)

    def blocks(self, view: View, play: Announcement) -> bool:
        return would_block(view, play)

    def has_moved(self, view: View) -> None:
        pass


class Bot(Deputy):
    def move(self, view: View) -> TurnMove:
        return bot.bot_move(view)


class AtRandom(Deputy):
    """Moves at random, but solves when certain."""

    def move(self, view: View) -> TurnMove:
        moves = [move for move in turn_moves(view) if not isinstance(move, Solve)]
        return certain_solve(view) or self.chance.choice(moves)


class AnyLine(Deputy):
    def move(self, view: View) -> TurnMove:
        return self.chance.choice(bot.menu(view))


class Planner(AnyLine):
    """Picks either of two lines straight after their own move. Counts what became of each."""

    def __init__(self, chance: Random, fates: Counter[str]) -> None:
        super().__init__(chance)
        self._fates = fates
        self._plan: tuple[TurnMove, float] | None = None

    def has_moved(self, view: View) -> None:
        plan = self.chance.choice(bot.menu(view, lines=2))
        self._plan = plan, bot.regret(view, plan)

    def move(self, view: View) -> TurnMove:
        if self._plan:
            plan, regret = self._plan
            if objection_on_turn(view, plan):
                self._fates["illegal"] += 1
            elif risk(view, plan) or bot.plainly_worse(view, plan, regret):
                self._fates["worse"] += 1
            else:
                self._fates["played"] += 1
                return plan
        return super().move(view)


class Soloist(Deputy):
    def sees(self, view: View) -> View:
        return view.as_solo()


class LineOne(Soloist):
    """Always sends 1, and blocks whenever asked."""

    def move(self, view: View) -> TurnMove:
        return bot.menu(view)[0]

    def blocks(self, view: View, play: Announcement) -> bool:
        return play.kind is Kind.SUSPECT or play.aimed_at(view.seat)


class Attentive(Soloist):
    """Follows the hint, unless the menu goes for someone who has tried to solve."""

    def move(self, view: View) -> TurnMove:
        lines = (move for move in bot.menu(view) if goes_for_a_solver(view, move))
        return next(lines, None) or bot.best_move(view)


Sort = Callable[[Random], Deputy]


def play(sorts: Sequence[Sort], seed: int, mode: Mode = Mode.GOOD_COP) -> State:
    chance = Random(f"players/{seed}")
    players = [sort(chance) for sort in sorts]
    state = deal(CUBE, [0] * len(sorts), seed, mode, quick=len(sorts) == MAX_PLAYERS)
    while state.phase is not Phase.OVER:
        mover = state.mover
        state, _ = apply(state, *next(_inputs(state, players)))
        if state.phase is Phase.TURN and state.hands[mover]:
            players[mover].has_moved(players[mover].sees(state.view(mover)))
    return state


def _inputs(state: State, players: Sequence[Deputy]) -> Iterator[tuple[int, Move]]:
    mover = state.mover
    if state.phase is Phase.TURN:
        yield mover, players[mover].move(players[mover].sees(state.view(mover)))
    if state.phase is Phase.WINDOW and (play := state.announced):
        for seat in (*range(mover + 1, len(players)), *range(mover)):
            if any(card.kind is Kind.BLOCK for card in state.hands[seat]):
                view = players[seat].sees(state.view(seat))
                if players[seat].blocks(view, play):
                    yield seat, Block()
    yield mover, Timeout()


def game_lengths(
    sorts: Sequence[Sort], games: int, mode: Mode = Mode.GOOD_COP
) -> tuple[float, float]:
    """The median and 95th percentile of turns."""
    turns = [play(sorts, seed, mode).turns_played for seed in range(games)]
    return median(turns), quantiles(turns, n=20)[-1]


def win_share(sorts: Sequence[Sort], games: int, mode: Mode = Mode.GOOD_COP) -> float:
    """The first seat's share of decided games."""
    outcomes = [play(sorts, seed, mode).outcome for seed in range(games)]
    return mean(each.winner == 0 for each in outcomes if each and each.winner is not None)


def planning(seats: int, games: int) -> tuple[float, dict[str, float]]:
    """With a table of planners: the median turns, and the share of plans that met each fate."""
    fates: Counter[str] = Counter()
    turns, _ = game_lengths([lambda chance: Planner(chance, fates)] * seats, games)
    return turns, {fate: count / fates.total() for fate, count in sorted(fates.items())}


def _lengths(games: int) -> None:
    for mode, sort in ((Mode.GOOD_COP, Deputy), (Mode.GOOD_COP, AnyLine), (Mode.BAD_COP, AnyLine)):
        for seats in range(2, MAX_PLAYERS + 1):
            usual, long = game_lengths([sort] * seats, games, mode)
            print(f"{mode.name}, {seats} x {sort.__name__}: {usual:.0f} / {long:.0f} turns")


def _wins(games: int) -> None:
    for mode in Mode:
        share = win_share([Deputy, AtRandom], games, mode)
        print(f"{mode.name}: a Deputy wins {share:.1%} against AtRandom")
    for sort in (Deputy, AnyLine):
        print(f"{sort.__name__} wins {win_share([sort, *[Deputy] * 3], games):.1%} at four seats")


def _solo(games: int) -> None:
    for sort in (LineOne, Soloist, Attentive):
        print(f"SOLO: {sort.__name__} wins {win_share([sort, Bot, Bot], games):.1%}")


def _plans(games: int) -> None:
    for seats in (4, 5):
        turns, fates = planning(seats, games)
        shares = ", ".join(f"{share:.1%} {fate}" for fate, share in fates.items())
        print(f"{seats} x Planner: {turns:.0f} turns; {shares}")


_PARTS = {"lengths": _lengths, "wins": _wins, "solo": _solo, "plans": _plans}


@click.command()
@click.argument("games", type=click.IntRange(2), default=1000)
@click.argument("parts", nargs=-1, type=click.Choice(list(_PARTS)))
def main(games: int, parts: tuple[str, ...]) -> None:
    """Play this many GAMES for each figure of the named parts, or of all."""
    for part in parts or _PARTS:
        _PARTS[part](games)


if __name__ == "__main__":
    main()
