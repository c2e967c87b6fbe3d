"""Which seats are texted now, and what each of them may know."""

from typing import Any

from msgspec.structs import replace

from engine.moves import TurnMove
from smsgame.table import guard, latecomers, offers, waiting
from smsgame.table.briefing import CROSSING_SECONDS, Briefing, Cue, Stage, Tip
from smsgame.table.model import Moment, Table
from smsgame.table.records import Score, group_of
from smsgame.table.waits import Dormant, Lobby, Over, Paused, Turn, Unsettled, Verdict, Window

_STAGES = {
    Lobby: Stage.LOBBY,
    Turn: Stage.TURN,
    Window: Stage.WINDOW,
    Verdict: Stage.VERDICT,
    Paused: Stage.PAUSED,
    Dormant: Stage.DORMANT,
    Unsettled: Stage.DORMANT,
    Over: Stage.OVER,
}
_LATE_MOVE_SECONDS = 600


def seats_to_text(table: Table, now: float) -> list[int]:
    return [n for n, seat in enumerate(table.seats) if seat.cue and not table.asleep(n, now)]


def brief(table: Table, number: int, moment: Moment, *, history: bool = False) -> Briefing:
    seat, seats = table.seats[number], table.seats
    view = table.view(number) if table.game else None
    briefing = Briefing(
        table=table.id,
        now=moment.now,
        seat=number,
        options=table.options,
        names=[other.name for other in seats],
        bots=[n for n, other in enumerate(seats) if other.player is None],
        away=[n for n, other in enumerate(seats) if other.away],
        alone=not any(other.present for other in seats if other is not seat),
        host=next((n for n, other in enumerate(seats) if other.host), None),
        view=view,
        stage=_STAGES[type(table.wait)],
        cue=seat.cue,
        news=table.unread_by(number),
        news_is_partial=seat.read_to < table.log_start,
        history=table.seen_by(number) if history else [],
        hours=seat.hours,
        guard=seat.guard,
        plan=seat.plan,
        plans_ahead=seat.played_by_plan,
        tips_seen=seat.tips_seen,
        epoch=seat.epoch,
        too_late=_too_late(table, number, moment),
        stale_alert=_stale_alert(table, number, moment),
        new_offer=offers.new_offer(table, view) if view and table.mid_game else (),
        hand_just_shown=view is not None and seat.hand_shown == view.hand,
        introduced=seat.introduced,
        knew_at=seat.knew_at,
        solves_blocked=seat.solves_blocked,
        scores=_scores(table) if history or type(table.wait) is Over else {},
        latecomer=_latecomer(table, moment.now) if seat.host and table.guests else None,
        code=table.code,
        menu=seat.offer,
        menu_unseen=moment.now < seat.digits_from,
    )
    return replace(briefing, **_about_the_wait(table, number, moment.now))


def mark_told(table: Table, number: int, tip: Tip | None, *, prompted: bool) -> None:
    seat = table.seats[number]
    seat.read_to, seat.cue, seat.queued_cue = table.log_end, Cue.NONE, Cue.NONE
    if tip and tip not in seat.tips_seen:
        seat.tips_seen = [*seat.tips_seen, tip]
    seat.epoch += prompted


def note_menu(
    table: Table, number: int, menu: tuple[TurnMove, ...], now: float, *, asked_for: bool
) -> None:
    """A digit may only pick a line that was shown."""
    seat = table.seats[number]
    seat.hand_shown = table.dealt.hands[number] if menu else ()
    if menu and table.waits_for_move_by(number):
        waiting.show_menu(table, menu)
    elif menu:
        offers.note_offered(table, number, menu, now, asked_for=asked_for)


def _scores(table: Table) -> dict[int, Score]:
    group = table.group or group_of(table.seated())
    scores = {n: seat.score_with(group) for n, seat in enumerate(table.seats) if seat.player}
    if table.game and (outcome := table.game.outcome):
        for number in filter(table.finished_by, scores):
            scores[number] = scores[number].after_a_game(won=number == outcome.winner)
    return scores


def _latecomer(table: Table, now: float) -> tuple[str, int] | None:
    guest, seat = latecomers.next_guest(table, now), latecomers.free_seat(table)
    return None if guest is None or seat is None else (guest.name, seat)


def _about_the_wait(table: Table, number: int, now: float) -> dict[str, Any]:
    match table.wait:
        case Lobby(code):
            return {"code": code}
        case Turn(since, deadline, menu=menu):
            mover = table.dealt.mover
            wakes_at = table.hours_of(mover).wakes_at(now)
            about = {"since": since, "deadline": deadline}
            if mover != number:
                return about | {"mover_wakes_at": wakes_at if wakes_at > now else None}
            seat = table.seats[number]
            unseen = Cue.PROMPT in (seat.cue, seat.queued_cue) or now < seat.digits_from
            return about | {"menu": menu, "menu_unseen": unseen, "menu_kept": seat.menu_kept}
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
    limit = CROSSING_SECONDS if table.waits_for_move_by(number) else _LATE_MOVE_SECONDS
    return 0 <= moment.now - timed_out_at < min(limit, moment.times.turn / 3)


def _stale_alert(table: Table, number: int, moment: Moment) -> bool:
    window, missed_at = table.wait, table.seats[number].missed_alert_at
    if missed_at is None or not isinstance(window, Window):
        return False
    if number not in window.alerted:
        return True
    crossing = min(CROSSING_SECONDS, moment.times.block / 3)
    return moment.now - window.since < crossing and window.since - missed_at < moment.times.solve
