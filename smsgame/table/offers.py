"""The short menu for a player's next move, which comes with the result of their last.

A digit names a line of whatever menu its sender saw last. So whenever a menu replaces another,
digits are refused for as long as one could still be on its way.
"""

from engine import bot
from engine.advice import risk
from engine.legal import objection_on_turn
from engine.moves import Search, Solve, TurnMove
from engine.view import View
from smsgame.table.briefing import CROSSING_SECONDS
from smsgame.table.model import Moment, Seat, Table
from smsgame.table.pace import Pace

LINES = 2
IGNORED_UNTIL_SPARED = 2  # in a row; three times as many for someone who has planned before
READING_SECONDS = 5  # a digit sooner than this was sent before the offer could be read


def are_made(table: Table) -> bool:
    return table.options.pace is not Pace.LIVE and not table.options.solo


def note_due(table: Table, number: int) -> None:
    """After the deal, each of their turns, and the loss of a plan."""
    seat = table.seats[number]
    patience = IGNORED_UNTIL_SPARED * (3 if seat.has_planned else 1)
    seat.offer_due = are_made(table) and seat.offers_ignored < patience


def new_offer(table: Table, view: View) -> tuple[TurnMove, ...]:
    """One that has a line which can no longer be played is replaced in their next text."""
    seat = table.seats[view.seat]
    if not seat.present or seat.plan or view.mover == view.seat:
        return ()
    due = seat.offer_due or any(objection_on_turn(view, move) for move in seat.offer)
    return tuple(bot.menu(view, LINES)) if due else ()


def note_offered(
    table: Table, number: int, offer: tuple[TurnMove, ...], now: float, *, asked_for: bool
) -> None:
    seat = table.seats[number]
    if offer != seat.offer:
        may_cross = seat.offer and not asked_for
        wait = CROSSING_SECONDS if may_cross else READING_SECONDS
        seat.digits_from = max(seat.digits_from, now + wait)
    seat.offer, seat.offer_due, seat.offered_at = offer, False, seat.offered_at or now


def follows_a_plan_closely(seat: Seat, now: float) -> bool:
    """A digit now may be a change of mind about the plan that has just been played."""
    offered_at = seat.offered_at
    return seat.played_by_plan and offered_at is not None and now < offered_at + CROSSING_SECONDS


def withdraw(table: Table, number: int) -> None:
    """The text that made it never arrived."""
    seat = table.seats[number]
    if seat.offer:
        seat.offer, seat.offer_due, seat.offered_at = (), True, None


def note_planned(table: Table, number: int) -> None:
    seat = table.seats[number]
    seat.has_planned, seat.offers_ignored, seat.offered_at = True, 0, None


def close(table: Table, number: int, menu: list[TurnMove], moment: Moment) -> list[TurnMove]:
    """Their turn has come. Returns its menu, numbered as the offer was if that can be done."""
    seat = table.seats[number]
    offer, offered_at = list(seat.offer), seat.offered_at
    seat.offer, seat.offer_due, seat.offered_at, seat.menu_kept = (), False, None, False
    if offered_at is not None:
        seat.offers_ignored += moment.now - offered_at > moment.times.turn / 3
    elif not (offer and menu):  # none was made, or it was answered and the plan is being played
        return menu
    if menu and not isinstance(menu[0], Solve) and _still_stands(offer, menu, table.view(number)):
        seat.menu_kept = True
        return offer
    seat.digits_from = moment.now + CROSSING_SECONDS
    return menu


def _still_stands(offer: list[TurnMove], menu: list[TurnMove], view: View) -> bool:
    worst = max(bot.regret(view, line) for line in menu)

    def is_sensible(move: TurnMove) -> bool:
        if isinstance(move, Search) or objection_on_turn(view, move) or risk(view, move):
            return False  # a spot may hold another card by now
        return bot.regret(view, move) <= worst

    return all(move in menu or is_sensible(move) for move in offer)
