"""A player's command, applied to a table."""

from engine import bot
from engine.advice import risk
from engine.cards import Card, Kind
from engine.case import Puzzle
from engine.legal import legal_moves, objection_on_turn
from engine.moves import Agree, Block, Doubt, IllegalMoveError, Solve, TurnMove
from engine.view import Phase
from smsgame.table import flow, hosting, lobby, offers, waiting
from smsgame.table.clock import Hours
from smsgame.table.commands import Command, Kick, MakeMove, Order, Refusal, RefusedError
from smsgame.table.journal import By
from smsgame.table.model import Moment, Table
from smsgame.table.notices import NowAway, Resumed
from smsgame.table.pace import DAY
from smsgame.table.waits import Lobby, Paused, Verdict, Window

ANYONE_RESUMES_AFTER = DAY
MOST_PAUSES = 3  # by one player in a game


def hear_from(table: Table, number: int, hours: Hours, now: float) -> None:
    """Any command shows that its sender is here."""
    seat = table.seats[number]
    table.heard_at = now
    seat.hours, seat.missed_turns = hours, 0
    seat.timed_out_at = seat.missed_alert_at = None  # our answer brings them up to date
    seat.digits_from = 0
    if seat.away:
        seat.away = False
        seat.owe_text()
        hosting.keep_a_host(table)


def go_away(table: Table, number: int) -> None:
    seat = table.seats[number]
    if seat.present:
        seat.away = True
        if table.game:
            table.announce(NowAway(number))
        hosting.keep_a_host(table)


def advance(
    table: Table, number: int, command: Command, moment: Moment, puzzle: Puzzle, bots: list[str]
) -> None:
    """Carry out a command, or raise `RefusedError` or `IllegalMoveError` with nothing changed."""
    match command:
        case MakeMove(move):
            _move_or_plan(table, number, move, moment.now)
        case Order.BLOCK | Order.PASS:
            _answer_window(table, number, moment.now, block=command is Order.BLOCK)
        case Order.AGREE | Order.DOUBT:
            _answer_verdict(
                table, number, Agree() if command is Order.AGREE else Doubt(), moment.now
            )
        case Order.DROP_PLAN:
            if table.seats[number].plan is None:
                raise RefusedError(Refusal.NO_PLAN)
            table.seats[number].plan = None
        case Order.DEAL:
            lobby.deal(table, number, puzzle, moment.now)
        case Order.ADD_BOT:
            lobby.add_bot(table, number, bots)
        case Kick(seat):
            lobby.kick(table, number, seat)
        case Order.AWAY:
            go_away(table, number)
        case Order.LEAVE:
            lobby.leave(table, number)
        case Order.PAUSE:
            _pause(table, number, moment.now)
        case Order.RESUME:
            _resume(table, number, moment.now)


def _move_or_plan(table: Table, number: int, move: TurnMove, now: float) -> None:
    _require_running(table)
    game, seat = table.dealt, table.seats[number]
    if game.mover == number:
        if game.phase is not Phase.TURN:
            raise RefusedError(Refusal.PLAY_IS_OPEN)
        flow.play(table, number, move, By.PLAYER, now)
        if not table.options.everyone_is_told or isinstance(move, Solve):
            seat.owe_text()  # with when the result will come; in LIVE that is seconds away
        return
    view = table.view(number)
    if reason := objection_on_turn(view, move):
        raise IllegalMoveError(reason)
    seat.plan, seat.plan_is_risky = move, risk(view, move) is not None
    seat.plan_regret = bot.regret(view, move)
    offers.note_planned(table, number)


def suspect(table: Table, number: int, hunch: Card, now: float) -> None:
    """A sleuth's menu follows their hunch at once."""
    _require_running(table)
    table.seats[number].hunch = hunch
    if table.waits_for_move_by(number):
        waiting.show_menu(table, tuple(bot.menu(table.view(number))))
        table.seats[number].digits_from = now + offers.READING_SECONDS
    elif table.seats[number].offer:
        table.seats[number].offer_due = True


def _answer_window(table: Table, number: int, now: float, *, block: bool) -> None:
    _require_running(table)
    window, view = table.wait, table.dealt.view(number)
    if not isinstance(window, Window):
        raise RefusedError(Refusal.NOTHING_TO_BLOCK)
    if view.mover == number:
        raise RefusedError(Refusal.PLAY_IS_OPEN)
    if block and not view.holds(Kind.BLOCK):
        raise RefusedError(Refusal.NO_BLOCK)
    table.seats[number].passed_at_step = table.dealt.step  # either way, they have answered
    if block:
        flow.note_missed_alerts(table, window, now)
        flow.play(table, number, Block(), By.PLAYER, now)
        table.seats[number].owe_text()


def _answer_verdict(table: Table, number: int, answer: Agree | Doubt, now: float) -> None:
    _require_running(table)
    if not isinstance(table.wait, Verdict) or answer not in legal_moves(table.dealt.view(number)):
        raise RefusedError(Refusal.NO_VERDICT)
    flow.play(table, number, answer, By.PLAYER, now)
    table.seats[number].owe_text()


def _pause(table: Table, number: int, now: float) -> None:
    _require_running(table)
    seat = table.seats[number]
    if seat.delays >= MOST_PAUSES:
        raise RefusedError(Refusal.NO_PAUSES_LEFT)
    seat.delays += 1
    waiting.pause(table, number, now)
    table.owe_everyone()


def _resume(table: Table, number: int, now: float) -> None:
    pause = table.wait
    if not isinstance(pause, Paused):
        raise RefusedError(Refusal.NOT_PAUSED)
    may = (
        number == pause.by or table.seats[number].host or now >= pause.since + ANYONE_RESUMES_AFTER
    )
    if not may:
        raise RefusedError(Refusal.NOT_YOUR_PAUSE)
    waiting.unsettle(table)
    table.announce(Resumed(number))
    table.owe_everyone()


def _require_running(table: Table) -> None:
    if isinstance(table.wait, Lobby):
        raise RefusedError(Refusal.NOT_DEALT)
    if isinstance(table.wait, Paused):
        raise RefusedError(Refusal.IS_PAUSED)
