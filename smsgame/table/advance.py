"""A player's command, applied to a table."""

from engine.advice import risk
from engine.cards import Kind
from engine.case import Puzzle
from engine.legal import legal_moves, objection_on_turn
from engine.moves import Agree, Block, Doubt, IllegalMoveError, TurnMove
from engine.view import Phase
from smsgame.table import flow, lobby
from smsgame.table.clock import Hours
from smsgame.table.commands import Command, Kick, MakeMove, Order, Refusal, RefusedError
from smsgame.table.model import Moment, Table
from smsgame.table.notices import NowAway, Resumed
from smsgame.table.pace import DAY
from smsgame.table.waits import Dormant, Lobby, Paused, Verdict, Window

ANYONE_RESUMES_AFTER = DAY


def hear_from(table: Table, number: int, hours: Hours, now: float) -> None:
    """Any command shows that its sender is here. `settle` must follow."""
    seat = table.seats[number]
    table.heard_at = now
    seat.hours, seat.missed_turns = hours, 0
    seat.timed_out_at = seat.missed_alert_at = None  # our answer brings them up to date
    if seat.away:
        seat.away = False
        seat.nudge()
        lobby.keep_a_host(table)


def go_away(table: Table, number: int) -> None:
    seat = table.seats[number]
    if seat.present:
        seat.away = True
        if table.game:
            table.announce(NowAway(number))
        lobby.keep_a_host(table)


def advance(
    table: Table, number: int, command: Command, moment: Moment, puzzle: Puzzle, bots: list[str]
) -> None:
    """Carry out a command, or raise `RefusedError` or `IllegalMoveError` with nothing changed."""
    match command:
        case MakeMove(move):
            _move_or_plan(table, number, move)
        case Order.BLOCK | Order.PASS:
            _answer_window(table, number, moment.now, block=command is Order.BLOCK)
        case Order.AGREE | Order.DOUBT:
            _answer_verdict(table, number, Agree() if command is Order.AGREE else Doubt())
        case Order.DROP_PLAN:
            if table.seats[number].plan is None:
                raise RefusedError(Refusal.NO_PLAN)
            table.seats[number].plan = None
        case Order.DEAL:
            lobby.deal(table, number, puzzle)
        case Order.ADD_BOT:
            lobby.add_bot(table, number, bots)
        case Kick(seat):
            lobby.kick(table, number, seat)
        case Order.AWAY:
            go_away(table, number)
        case Order.LEAVE:
            lobby.leave(table, number)
        case Order.PAUSE:
            _require_running(table)
            table.wait = Paused(moment.now, number)
            table.nudge_all()
        case Order.RESUME:
            _resume(table, number, moment.now)
    flow.settle(table, moment)


def _move_or_plan(table: Table, number: int, move: TurnMove) -> None:
    _require_running(table)
    game, seat = table.dealt, table.seats[number]
    if game.mover == number:
        if game.phase is not Phase.TURN:
            raise RefusedError(Refusal.PLAY_IS_OPEN)
        flow.play(table, number, move)
        seat.nudge()  # with the result, or with when it will come
        return
    view = game.view(number)
    if reason := objection_on_turn(view, move):
        raise IllegalMoveError(reason)
    seat.plan, seat.plan_is_risky = move, risk(view, move) is not None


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
        flow.play(table, number, Block())
        table.seats[number].nudge()


def _answer_verdict(table: Table, number: int, answer: Agree | Doubt) -> None:
    _require_running(table)
    if not isinstance(table.wait, Verdict) or answer not in legal_moves(table.dealt.view(number)):
        raise RefusedError(Refusal.NO_VERDICT)
    flow.play(table, number, answer)
    table.seats[number].nudge()


def _resume(table: Table, number: int, now: float) -> None:
    pause = table.wait
    if not isinstance(pause, Paused):
        raise RefusedError(Refusal.NOT_PAUSED)
    may = (
        number == pause.by or table.seats[number].host or now >= pause.since + ANYONE_RESUMES_AFTER
    )
    if not may:
        raise RefusedError(Refusal.NOT_YOUR_PAUSE)
    table.wait = Dormant()
    table.announce(Resumed(number))
    table.nudge_all()


def _require_running(table: Table) -> None:
    if isinstance(table.wait, Lobby):
        raise RefusedError(Refusal.NOT_DEALT)
    if isinstance(table.wait, Paused):
        raise RefusedError(Refusal.IS_PAUSED)
