"""Every change to what a table waits for. No other module assigns `table.wait`.

    Lobby --deal--> Unsettled --settle--> Turn, Window or Verdict    a person is needed
                      ^                   Dormant                    every person is away
                      |                   Over                       for good
                      +-- a move, a deadline or RESUME

PAUSE leads from any of these to Paused. A move leaves the table Unsettled, and `flow.settle` plays
on from there before the table is stored.
"""

from msgspec.structs import replace

from engine.moves import Solve, TurnMove
from smsgame.table.model import Moment, Table
from smsgame.table.pace import Times
from smsgame.table.waits import (
    Closure,
    Dormant,
    Over,
    Paused,
    Timed,
    Turn,
    Unsettled,
    Verdict,
    Window,
)

LEAST_SHARE_LEFT = 0.5  # of a window or a verdict, when its last alert leaves


def unsettle(table: Table) -> None:
    table.wait = Unsettled()


def ask_again(table: Table) -> None:
    """The same question with a new clock."""
    _keep_menu(table)
    unsettle(table)


def open_turn(table: Table, menu: list[TurnMove], moment: Moment) -> Turn:
    """After a pause the mover has what they had left, or at least time to read the prompt."""
    times = moment.times
    seconds = times.turn if table.time_left is None else max(table.time_left, times.turn / 6)
    table.time_left, table.menu_left = None, ()
    table.wait = Turn(moment.start, *_turn_clock(table, moment.start, seconds, times), (*menu,))
    return table.wait


def open_window(table: Table, watchers: list[int], alerted: list[int], moment: Moment) -> None:
    table.wait = Window(moment.start, _answer_by(table, moment), watchers, alerted)


def open_verdict(table: Table, moment: Moment) -> None:
    table.wait = Verdict(moment.start, _answer_by(table, moment))


def pause(table: Table, by: int, now: float) -> None:
    if isinstance(table.wait, Turn) and table.wait.deadline:
        table.time_left = table.hours_of(table.dealt.mover).between(now, table.wait.deadline)
    _keep_menu(table)
    table.wait = Paused(now, by)


def end_pause_by(table: Table, seat: int) -> None:
    """When its player goes, their pause goes with them."""
    if isinstance(table.wait, Paused) and table.wait.by == seat:
        unsettle(table)


def go_dormant(table: Table) -> None:
    table.wait = Dormant()


def end(table: Table, closure: Closure, now: float) -> None:
    table.wait = Over(now, closure)


def note_reminder(table: Table, turn: Turn) -> None:
    table.wait = replace(turn, remind_at=None)


def note_sleeper(table: Table, turn: Turn) -> None:
    table.wait = replace(turn, sleep_announced=True)


def show_menu(table: Table, menu: tuple[TurnMove, ...]) -> None:
    """A digit may only pick a line that was shown."""
    assert isinstance(table.wait, Turn)
    table.wait = replace(table.wait, menu=menu)


def restart_clock(table: Table, wait: Timed, moment: Moment) -> None:
    """Give as long again from now, since those who must answer have yet to be asked."""
    if wait.deadline is None:
        return
    times = moment.times
    if isinstance(wait, Turn):
        given = table.hours_of(table.dealt.mover).between(wait.since, wait.deadline)
        deadline, remind_at = _turn_clock(table, moment.start, min(given, times.turn), times)
        table.wait = replace(wait, deadline=max(deadline or 0, wait.deadline), remind_at=remind_at)
    else:
        table.wait = replace(wait, deadline=moment.start + times.solve)


def leave_time_to_answer(table: Table, wait: Window | Verdict, moment: Moment) -> None:
    """For someone who is only now being alerted."""
    if wait.deadline and (least := _answer_by(table, moment, LEAST_SHARE_LEFT)):
        table.wait = replace(wait, deadline=max(wait.deadline, least))


def stretch_turn(table: Table, turn: Turn, times: Times) -> None:
    """Count the turn again by the mover's hours as they are now, but never shorten it."""
    deadline, remind_at = _turn_clock(table, turn.since, times.turn, times)
    table.wait = replace(
        turn,
        deadline=turn.deadline and max(turn.deadline, deadline or 0),
        remind_at=turn.remind_at and max(turn.remind_at, remind_at or 0),
    )


def _keep_menu(table: Table) -> None:
    if isinstance(table.wait, Turn):
        table.menu_left = table.wait.menu


def _turn_clock(
    table: Table, since: float, seconds: float, times: Times
) -> tuple[float | None, float | None]:
    """The deadline, and the time for the reminder."""
    if table.options.solo:
        return None, None
    hours, notice = table.hours_of(table.dealt.mover), times.turn - times.reminder
    remind_at = hours.after(since, seconds - notice) if 0 < notice < seconds else None
    return hours.after(since, seconds), remind_at


def _answer_by(table: Table, moment: Moment, share: float = 1) -> float | None:
    is_a_solve = isinstance(table.dealt.pending, Solve)
    seconds = moment.times.solve if is_a_solve else moment.times.block
    return None if table.options.solo else moment.start + share * seconds
