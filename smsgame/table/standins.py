"""Who moves when the player does not: their plan, their deputy, or a bot."""

from msgspec.structs import replace

from engine import bot
from engine.advice import certain_solve, risk
from engine.cards import STORY_CARDS, first_of
from engine.events import Event, Searched
from engine.legal import objection_on_turn
from engine.moves import Discard, Reason, Search, Solve, Swap, TurnMove
from engine.view import View
from smsgame.table import offers
from smsgame.table.journal import By
from smsgame.table.model import Seat, Table
from smsgame.table.notices import PlanDropped, PlanPlayed, Upset

_ILLEGAL = {Reason.NO_SUCH_BACK: Upset.COLOUR_GONE, Reason.BAD_TARGET: Upset.ILLEGAL}


def stand_in(table: Table) -> tuple[TurnMove, By] | None:
    """The move to play at once for the mover, or None if they must be asked."""
    number = table.dealt.mover
    seat = table.seats[number]
    seat.played_by_plan = False
    if seat.present and seat.plan is None:
        return None
    view = table.view(number)
    if seat.player is None:
        return _bots_move(table, view), By.BOT
    if plan := seat.plan:
        if upset := _upset_on_turn(seat, view, plan):
            _drop_plan(table, number, upset)
        else:
            seat.plan, seat.played_by_plan = None, True
            table.whisper(number, PlanPlayed())
            return plan, By.PLAN
    return None if seat.present else (bot.best_move(view), By.DEPUTY)


def review_plan(table: Table, number: int, event: Event | None) -> None:
    """A spot that has been searched holds another card, so it is no longer what was planned."""
    plan = table.seats[number].plan
    if isinstance(event, Searched) and isinstance(plan, Search) and plan.spot == event.spot:
        _drop_plan(table, number, Upset.SPOT_SEARCHED)


def review_plans(table: Table) -> None:
    """After a turn. Whoever hears now that their plan is spoiled may yet make another in time."""
    for number, seat in enumerate(table.seats):
        if seat.plan:
            view = table.view(number)
            seat.plan = _with_a_card_still_held(seat.plan, view)
            if (
                number != view.mover
                and offers.are_made(table)
                and (upset := _illegal(seat.plan, view))
            ):
                _drop_plan(table, number, upset)


def _with_a_card_still_held(plan: TurnMove, view: View) -> TurnMove:
    """One Red Herring will do as well as another."""
    if not isinstance(plan, Swap | Search | Discard) or plan.card in (*view.hand, *STORY_CARDS):
        return plan
    return replace(plan, card=first_of(plan.card.kind, view.hand) or plan.card)


def _illegal(plan: TurnMove, view: View) -> Upset | None:
    reason = objection_on_turn(view, plan)
    return _ILLEGAL.get(reason, Upset.CARD_LOST) if reason else None


def _bots_move(table: Table, view: View) -> TurnMove:
    """In SOLO, a bot lets its guest have a first turn before it wins."""
    move = bot.bot_move(view)
    if isinstance(move, Solve) and table.options.solo and view.turns_played < len(table.seats):
        return next(other for other in bot.ranked(view) if not isinstance(other, Solve))
    return move


def _upset_on_turn(seat: Seat, view: View, plan: TurnMove) -> Upset | None:
    if upset := _illegal(plan, view):
        return upset
    if not isinstance(plan, Solve) and certain_solve(view):
        return Upset.CAN_SOLVE
    if risk(view, plan) and not seat.plan_is_risky:
        return Upset.RISKY
    return Upset.OVERTAKEN if bot.plainly_worse(view, plan, seat.plan_regret) else None


def _drop_plan(table: Table, number: int, upset: Upset) -> None:
    table.whisper(number, PlanDropped(upset, table.seats[number].plan))
    table.seats[number].plan = None
    if offers.are_made(table):
        offers.note_due(table, number)
        table.seats[number].owe_text()
