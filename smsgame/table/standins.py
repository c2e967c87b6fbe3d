"""Who moves when the player does not: their plan, or their deputy."""

from engine import bot
from engine.advice import certain_solve, risk
from engine.events import Event, Learned, Refuted, Searched, Stole, Swapped
from engine.legal import objection_on_turn
from engine.moves import Search, Solve, TurnMove
from engine.view import View
from smsgame.table.model import Seat, Table
from smsgame.table.notices import PlanDropped, PlanPlayed, Upset


def stand_in(table: Table) -> TurnMove | None:
    """The move to play at once for the mover, or None if they must be asked."""
    number = table.dealt.mover
    seat = table.seats[number]
    seat.played_by_plan = False
    if seat.present and seat.plan is None:
        return None
    view = table.dealt.view(number)
    if plan := seat.plan:
        if upset := _upset_on_turn(seat, view, plan):
            _drop_plan(table, number, upset)
        else:
            seat.plan, seat.played_by_plan = None, True
            seat.nudge()  # with the result, or with when it will come
            table.whisper(number, PlanPlayed())
            return plan
    return None if seat.present else bot.best_move(view)


def review_plan(table: Table, number: int, event: Event | None) -> None:
    """Drop the seat's plan if this event, as they saw it, gives them cause to think again."""
    plan = table.seats[number].plan
    match event:
        case Searched(spot=spot) if isinstance(plan, Search) and plan.spot == spot:
            _drop_plan(table, number, Upset.SPOT_SEARCHED)
        case Stole(target=target) | Swapped(target=target) if target == number:
            _drop_plan(table, number, Upset.CARD_LOST)
        case Learned() | Refuted():
            _drop_plan(table, number, Upset.CLUE_LEARNED)


def _upset_on_turn(seat: Seat, view: View, plan: TurnMove) -> Upset | None:
    if objection_on_turn(view, plan):
        return Upset.ILLEGAL
    if not isinstance(plan, Solve) and certain_solve(view):
        return Upset.CAN_SOLVE
    return Upset.RISKY if risk(view, plan) and not seat.plan_is_risky else None


def _drop_plan(table: Table, number: int, upset: Upset) -> None:
    table.seats[number].plan = None
    table.whisper(number, PlanDropped(upset))
