"""Which seats are texted now, and what each of them may know."""

from typing import Any

from engine.events import Report
from smsgame.table import guard
from smsgame.table.briefing import CROSSING_SECONDS, Briefing, Cue, Stage, Tip
from smsgame.table.model import Moment, Table
from smsgame.table.notices import Notice
from smsgame.table.waits import Dormant, Lobby, Over, Paused, Turn, Verdict, Window

_STAGES = {
    Lobby: Stage.LOBBY,
    Turn: Stage.TURN,
    Window: Stage.WINDOW,
    Verdict: Stage.VERDICT,
    Paused: Stage.PAUSED,
    Dormant: Stage.DORMANT,
    Over: Stage.OVER,
}
_LATE_MOVE_SECONDS = 600


def seats_to_text(table: Table, now: float) -> list[int]:
    return [n for n, seat in enumerate(table.seats) if seat.cue and not table.asleep(n, now)]


def brief(table: Table, number: int, moment: Moment, *, history: bool = False) -> Briefing:
    seat, seats = table.seats[number], table.seats
    return Briefing(
        now=moment.now,
        seat=number,
        options=table.options,
        names=[other.name for other in seats],
        bots=[n for n, other in enumerate(seats) if other.player is None],
        away=[n for n, other in enumerate(seats) if other.away],
        host=next((n for n, other in enumerate(seats) if other.host), None),
        view=table.game.view(number) if table.game else None,
        stage=_STAGES[type(table.wait)],
        cue=seat.cue,
        news=_seen_by(number, table.log[max(seat.read_to - table.log_start, 0) :]),
        news_is_partial=seat.read_to < table.log_start,
        history=_seen_by(number, table.log) if history else [],
        hours=seat.hours,
        guard=seat.guard,
        plan=seat.plan,
        plans_ahead=seat.played_by_plan,
        tips_seen=seat.tips_seen,
        epoch=seat.epoch,
        too_late=_too_late(table, number, moment),
        stale_alert=_stale_alert(table, number, moment),
        **_about_the_wait(table, number, moment.now),
    )


def mark_told(table: Table, number: int, tips: list[Tip], *, prompted: bool) -> None:
    seat = table.seats[number]
    seat.read_to, seat.cue = table.log_end, Cue.NONE
    seat.tips_seen = [*seat.tips_seen, *tips]
    seat.epoch += prompted


def cut_menu(table: Table, lines: int) -> None:
    """A digit may only pick a line that was shown."""
    assert isinstance(table.wait, Turn)
    del table.wait.menu[lines:]


def unsay(table: Table, number: int, news_from: int, now: float) -> None:
    """A text never arrived. Put its news back, and owe the seat a fresh one."""
    seat, wait = table.seats[number], table.wait
    seat.unread(news_from)
    deadline = wait.deadline if isinstance(wait, Turn | Window | Verdict) else None
    # Past the deadline a tick is on its way, and what it brings will carry the news.
    if deadline is None or now < deadline:
        seat.cue = Cue.PROMPT


def _seen_by(number: int, entries: list[Report[Notice]]) -> list[Notice]:
    return [notice for entry in entries if (notice := entry.seen_by(number))]


def _about_the_wait(table: Table, number: int, now: float) -> dict[str, Any]:
    match table.wait:
        case Lobby(code):
            return {"code": code}
        case Turn(since, deadline, menu=menu):
            mover = table.dealt.mover
            wakes_at = table.hours_of(mover).wakes_at(now)
            return {
                "since": since,
                "deadline": deadline,
                "menu": tuple(menu) if mover == number else (),
                "menu_unseen": table.seats[number].cue is Cue.PROMPT,
                "mover_wakes_at": wakes_at if wakes_at > now else None,
            }
        case Window(since, deadline, alerted=alerted):
            return {
                "since": since,
                "deadline": deadline,
                "asked": number in table.yet_to_pass(alerted),
                "pass_closes": guard.pass_closes(table),
            }
        case Verdict(since, deadline):
            game = table.dealt
            asked = number != game.mover and number in game.in_play and number not in game.agreed
            return {"since": since, "deadline": deadline, "asked": asked}
        case Paused(since, by):
            return {"since": since, "paused_by": by}
        case Over(closure=closure):
            return {"closure": closure}
    return {}


def _too_late(table: Table, number: int, moment: Moment) -> bool:
    timed_out_at = table.seats[number].timed_out_at
    if timed_out_at is None:
        return False
    # If their turn has come round again, most moves are meant for the new one.
    again = isinstance(table.wait, Turn) and table.dealt.mover == number
    limit = CROSSING_SECONDS if again else _LATE_MOVE_SECONDS
    return moment.now - timed_out_at < min(limit, moment.times.turn / 3)


def _stale_alert(table: Table, number: int, moment: Moment) -> bool:
    window, missed_at = table.wait, table.seats[number].missed_alert_at
    if missed_at is None or not isinstance(window, Window):
        return False
    if number not in window.alerted:
        return True
    crossing = min(CROSSING_SECONDS, moment.times.block / 3)
    return moment.now - window.since < crossing and window.since - missed_at < moment.times.solve
