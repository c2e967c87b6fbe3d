"""Who may look at a table, and what is seen by someone who has no seat at it."""

from engine.view import NO_SEAT
from smsgame.table import delivery
from smsgame.table.briefing import Briefing, Cue
from smsgame.table.clock import Hours
from smsgame.table.model import Moment, Table
from smsgame.table.options import Guard
from smsgame.table.waits import Over


def may_look(table: Table, player: str) -> bool:
    if isinstance(table.wait, Over) and table.game is None:
        return False
    return table.seat_of(player) is not None or is_guest(table, player)


def is_guest(table: Table, player: str) -> bool:
    return any(guest.player == player for guest in table.guests)


def brief(table: Table, hours: Hours, moment: Moment) -> Briefing:
    """What is public is copied field by field, so that no new secret comes along by default."""
    seated = delivery.brief(table, 0, moment)
    view = table.game.onlookers_view if table.game else None
    return Briefing(
        table=table.id,
        now=moment.now,
        seat=NO_SEAT,
        options=table.options,
        names=seated.names,
        bots=seated.bots,
        away=seated.away,
        alone=False,
        host=seated.host,
        view=view.as_sleuth(None) if view and table.options.sleuth else view,
        stage=seated.stage,
        cue=Cue.NONE,
        news=[],
        news_is_partial=False,
        history=table.seen_by(NO_SEAT),
        hours=hours,
        guard=Guard.AUTO,
        plan=None,
        plans_ahead=False,
        tips_seen=[],
        epoch=0,
        too_late=False,
        stale_alert=False,
        new_offer=(),
        hand_just_shown=False,
        knew_at=None,
        solves_blocked=0,
        scores={},
        latecomer=None,
        introduced=False,
        deadline=seated.deadline,
        paused_by=seated.paused_by,
        closure=seated.closure,
    )
