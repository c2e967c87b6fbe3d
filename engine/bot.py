"""Chooses among a seat's moves, from its view alone. Serves deputies, menus, bots and plans.

A deputy goes by `Prospects` only. Bots have habits besides, and a menu lets a person match them,
so that paying attention beats being away.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice, permutations
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

from engine.advice import certain_solve, goes_for_a_solver, risk
from engine.cards import SPOTS, Back
from engine.legal import turn_moves
from engine.moves import Discard, Search, Solve, Steal, Swap, TurnMove
from engine.prospects import Prospects
from engine.reasons import FreshCard, why
from engine.view import View
from engine.weights import weights_for

MENU_LINES = 3

_CLOSE = 0.05  # a move this near to the best is sensible, however small both scores are
_CLOSE_FOR_A_DISCARD = 0.02
_SOLVERS_SUSPECT = 3.0  # it is most likely the killer
_PLAINLY = 0.85  # the rise in regret that drops a plan
_PLAINLY_IF_POINTLESS = 0.35  # or one that now takes nothing that is wanted
_SMALL = 0.1  # added to the best score, so that a gap between two poor moves is no great share

Scores = dict[TurnMove, float]  # best first


class _Weighed(NamedTuple):
    prospects: Prospects
    scores: Scores


def best_move(view: View) -> TurnMove:
    """The deputy's choice."""
    return certain_solve(view) or next(iter(_weighed(view).scores))


def ranked(view: View) -> list[TurnMove]:
    """Moves that carry no risk, best first. A swap or search parts with the cheapest card."""
    solve, moves = certain_solve(view), list(_weighed(view).scores)
    return [solve, *moves] if solve else moves


def menu(view: View, lines: int = MENU_LINES) -> list[TurnMove]:
    """Sensible moves, the deputy's among them, in no telling order. None needs confirming.

    A certain solve stands alone. A solve on a hunch comes first, since it may be wrong.
    """
    solve = certain_solve(view)
    if solve and not view.sleuth:
        return [solve]
    first: list[TurnMove] = [solve] if solve else []
    sensible = _sensible(view, _weighed(view).scores)
    return first + _shuffled(view, list(islice(sensible, lines - len(first))))


def bot_move(view: View) -> TurnMove:
    """A bot plays to win, and goes for the red of anyone who has tried to solve."""
    if solve := certain_solve(view):
        return solve
    scores = _scores(view, Prospects(view, bot=True))
    return max(scores, key=lambda move: scores[move] + _spoils(view, move))


def regret(view: View, plan: TurnMove) -> float:
    """How far a legal plan falls short of the deputy's move, as a share of that move's worth."""
    prospects, scores = _weighed(view)
    worth = prospects.score(plan) + _spoils(view, plan)
    top = max([worth, *scores.values()])
    return (top - worth) / (max(top, 0) + _SMALL)


def plainly_worse(view: View, plan: TurnMove, regret_then: float) -> bool:
    """Whether news has left a plan, still legal, much further behind than when it was made."""
    if isinstance(plan, Solve):
        return False  # only `risk` can tell against a solve
    pointless = isinstance(plan, Steal | Swap | Search) and why(view, plan) == FreshCard()
    limit = _PLAINLY_IF_POINTLESS if pointless else _PLAINLY
    return certain_solve(view) is not None or regret(view, plan) - regret_then > limit


@lru_cache(maxsize=4)  # a turn's menu, its shorter form and the offer before it share one view
def _weighed(view: View) -> _Weighed:
    prospects = Prospects(view)
    return _Weighed(prospects, _scores(view, prospects))


def _scores(view: View, prospects: Prospects) -> Scores:
    moves: list[TurnMove] = [m for m in turn_moves(view, prospects.cost) if type(m) is not Solve]
    if len(view.rivals) == 1 or certain_solve(view):
        moves = [move for move in moves if not risk(view, move)]
    moves.sort(key=partial(_tie_break, view))
    scores = [(move, prospects.score(move)) for move in moves]
    return dict(sorted(scores, key=itemgetter(1), reverse=True))


def _tie_break(view: View, move: TurnMove) -> int:
    """Ties go round the table from the mover, so no seat is picked on, and over the spots."""
    if type(move) is Search:
        return (move.spot + 7 * view.turns_played) % len(SPOTS)
    return (getattr(move, "target", view.seat) - view.seat) % len(view.backs)


def _spoils(view: View, move: TurnMove) -> float:
    """What a move is worth for its chance of taking the suspect from one who has tried."""
    if isinstance(move, Steal | Swap) and goes_for_a_solver(view, move):
        return _SOLVERS_SUSPECT / view.backs[move.target].count(Back.RED)
    return 0.0


def _sensible(view: View, scores: Scores) -> Iterator[TurnMove]:
    """The best, one that goes for a solver, the best of each other sort, then other aims."""
    top = max(scores.values(), default=0.0)
    floor = min(top * weights_for(view).sensible, top - _CLOSE)
    good = [
        move
        for move, score in scores.items()
        if score >= (top - _CLOSE_FOR_A_DISCARD if type(move) is Discard else floor)
    ]
    spoilers = [move for move in scores if goes_for_a_solver(view, move)] if view.tried else []
    spoilers.sort(key=lambda move: _spoils(view, move), reverse=True)
    of_each_sort: dict[type, TurnMove] = {}
    for move in (*good[:1], *spoilers[:1], *good):
        of_each_sort.setdefault(type(move), move)
    offered = set()
    for move in (*good[:1], *spoilers[:1], *of_each_sort.values(), *good):
        if (gist := _gist(view, move)) not in offered:
            offered.add(gist)
            yield move
    if len(offered) == 1:  # one line is no choice, so add the next best that still does something
        plays = (m for m in scores if not isinstance(m, Discard) and _gist(view, m) not in offered)
        yield from islice((move for move in plays if scores[move] > 0), 1)


def _gist(view: View, move: TurnMove) -> object:
    """Moves with the same gist are no real choice: spots with one back, or cards of one kind."""
    if isinstance(move, Search):
        return view.scene[move.spot - 1]
    return move.card.kind if isinstance(move, Discard) else move


def _shuffled(view: View, moves: list[TurnMove]) -> list[TurnMove]:
    orders = list(permutations(moves))
    dice = crc32(f"{view.turns_played} {view.seat} {''.join(view.hand)}".encode())
    return list(orders[dice % len(orders)])
