"""The passing of time, applied to a table: deadlines, reminders, sleep and expiry."""

from engine import bot
from engine.moves import Timeout
from smsgame.table import flow, waiting
from smsgame.table.advance import go_away
from smsgame.table.briefing import Cue
from smsgame.table.clock import FUTURE_SECONDS, Hours
from smsgame.table.journal import By
from smsgame.table.model import SILENCE_LIMIT, Moment, Table
from smsgame.table.notices import ClockRestarted, ClocksFrozen, TimedOut
from smsgame.table.pace import DAY, MINUTE
from smsgame.table.waits import Closure, Over, Timed, Turn, Verdict, Window

MISSED_TURNS_UNTIL_AWAY = 2
AFTER_A_GAP_SECONDS = 30  # time enough for a text that missed us to be sent again or read back


def due_at(table: Table, now: float) -> float | None:
    """When this table next needs a tick."""
    wait = table.wait
    moments = [table.hours_of(n).wakes_at(now) for n, seat in enumerate(table.seats) if seat.cue]
    if not isinstance(wait, Over):
        moments.append(table.heard_at + SILENCE_LIMIT)
    if isinstance(wait, Timed) and wait.deadline:
        moments.append(wait.deadline)
    if isinstance(wait, Turn):
        if wait.remind_at:
            moments.append(wait.remind_at)
        if not wait.sleep_announced and table.options.has_quiet_hours:
            moments.append(table.hours_of(table.dealt.mover).sleeps_at(now))
    return min(moments, default=None)


def tick(table: Table, moment: Moment, *, unasked: bool = False) -> None:
    """Do whatever is due, if anything. `unasked` says that a prompt or an alert has yet to go."""
    wait, now = table.wait, moment.now
    if not isinstance(wait, Over) and now >= table.heard_at + SILENCE_LIMIT:
        _expire(table, moment)
    elif not isinstance(wait, Timed) or wait.deadline is None:
        return
    elif wait.since > moment.start + FUTURE_SECONDS:
        _start_again(table, moment)
    elif now < ((isinstance(wait, Turn) and wait.remind_at) or wait.deadline):
        return
    elif wait.since <= moment.stalled_since or _was_interrupted(wait, wait.deadline, moment):
        _start_again(table, moment)
    elif moment.stalled_since or (unasked and isinstance(wait, Turn)):
        waiting.restart_clock(table, wait, moment)
    elif unasked and not isinstance(wait, Turn):
        waiting.leave_time_to_answer(table, wait, moment)
    elif now >= wait.deadline:
        _time_out(table, wait, now)
    elif isinstance(wait, Turn):
        waiting.note_reminder(table, wait)
        table.seats[table.dealt.mover].owe_text(Cue.REMINDER)


def change_hours(table: Table, number: int, hours: Hours, moment: Moment) -> None:
    """A player who corrects their zone or quiet hours mid-turn must not lose the turn asleep."""
    seat, soon = table.seats[number], moment.now + moment.times.turn + 30 * MINUTE
    slept_at, seat.hours = table.hours_of(number).sleeps_at(moment.now), hours
    if table.game and table.hours_of(number).sleeps_at(moment.now) < min(soon, slept_at):
        seat.delays += 1  # going to bed early holds the table up as a pause does
    if isinstance(table.wait, Turn) and table.dealt.mover == number:
        waiting.stretch_turn(table, table.wait, moment.times)


def _expire(table: Table, moment: Moment) -> None:
    if moment.stalled_since or moment.now - moment.clocks_from < DAY:  # the silence may be ours
        table.heard_at = moment.now - SILENCE_LIMIT + DAY
    else:
        flow.close(table, Closure.EXPIRED, moment.now)


def _was_interrupted(wait: Timed, deadline: float, moment: Moment) -> bool:
    just_after_a_gap = deadline < moment.gap_ended_at + AFTER_A_GAP_SECONDS
    return wait.since < moment.clocks_from or (
        just_after_a_gap and wait.since < moment.gap_ended_at
    )


def _start_again(table: Table, moment: Moment) -> None:
    """A text to us or from us may have been lost, so ask afresh, with a whole new clock."""
    waiting.ask_again(table)
    frozen = moment.clocks_from > moment.now
    table.announce(ClocksFrozen(moment.clocks_from) if frozen else ClockRestarted())
    if frozen or moment.stalled_since:
        table.owe_everyone()
    table.seats[table.dealt.mover].owe_text()


def _time_out(table: Table, wait: Timed, now: float) -> None:
    mover = table.dealt.mover
    match wait:
        case Window():
            flow.close_window(table, wait, now)
        case Verdict():
            flow.play(table, mover, Timeout(), By.CLOCK, now)
        case Turn():
            seat, view = table.seats[mover], table.view(mover)
            move = bot.best_move(view)
            seat.missed_turns += 1
            seat.timed_out_at = now
            table.whisper(mover, TimedOut(move, view.scene))
            flow.play(table, mover, move, By.DEPUTY, now)
            seat.owe_text()
            if seat.missed_turns >= MISSED_TURNS_UNTIL_AWAY:
                go_away(table, mover)
