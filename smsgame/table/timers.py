"""The passing of time, applied to a table: deadlines, reminders, sleep and expiry."""

from engine.moves import Timeout
from smsgame.table import flow
from smsgame.table.advance import go_away
from smsgame.table.briefing import Cue
from smsgame.table.clock import Hours
from smsgame.table.model import SILENCE_LIMIT, Moment, Table
from smsgame.table.notices import ClockRestarted, ClocksFrozen, TimedOut
from smsgame.table.waits import Closure, Dormant, Over, Timed, Turn, Verdict, Window

MISSED_TURNS_UNTIL_AWAY = 2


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


def tick(table: Table, moment: Moment) -> None:
    """Do whatever is due. Harmless when nothing is."""
    wait, now = table.wait, moment.now
    if not isinstance(wait, Over) and now >= table.heard_at + SILENCE_LIMIT:
        flow.close(table, Closure.EXPIRED, now)
    elif isinstance(wait, Timed) and wait.deadline:
        remind_at = wait.remind_at if isinstance(wait, Turn) else None
        if now >= (remind_at or wait.deadline):
            if wait.since < moment.clocks_from:
                _start_again(table, moment)
            elif now >= wait.deadline:
                _time_out(table, wait, now)
            elif isinstance(wait, Turn):
                wait.remind_at = None
                table.seats[table.dealt.mover].nudge(Cue.REMINDER)
    flow.settle(table, moment)


def change_hours(table: Table, number: int, hours: Hours, moment: Moment) -> None:
    """A player who corrects their zone or quiet hours mid-turn must not lose the turn asleep."""
    table.seats[number].hours = hours
    wait, hours = table.wait, table.hours_of(number)
    if isinstance(wait, Turn) and wait.deadline and table.dealt.mover == number:
        wait.deadline = max(wait.deadline, hours.after(wait.since, moment.times.turn))
        if wait.remind_at:
            wait.remind_at = max(wait.remind_at, hours.after(wait.since, moment.times.reminder))


def _start_again(table: Table, moment: Moment) -> None:
    """A reply may have been lost while we were down, so ask afresh, with a whole new clock."""
    table.wait = Dormant()
    if moment.clocks_from > moment.now:
        table.announce(ClocksFrozen(moment.clocks_from))
        table.nudge_all()
    else:
        table.announce(ClockRestarted())
        table.seats[table.dealt.mover].nudge()


def _time_out(table: Table, wait: Timed, now: float) -> None:
    mover = table.dealt.mover
    match wait:
        case Window():
            flow.close_window(table, wait, now)
        case Verdict():
            flow.play(table, mover, Timeout())
        case Turn(menu=menu):
            seat = table.seats[mover]
            seat.missed_turns += 1
            seat.timed_out_at = now
            table.whisper(mover, TimedOut())
            flow.play(table, mover, menu[0])
            if seat.missed_turns >= MISSED_TURNS_UNTIL_AWAY:
                seat.nudge()
                go_away(table, mover)
