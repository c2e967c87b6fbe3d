"""What follows when a text will not arrive, as the carrier tells us at once or later.

A failure is held against a phone only once a text to some other phone is known to have got through.
"""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from smsgame.carriers import Fate, Outcome
from smsgame.logs import log
from smsgame.players import Player
from smsgame.service import consent, telling
from smsgame.service.outbound.outages import SETTLED_SECONDS
from smsgame.service.running import BrokenGameError, insist
from smsgame.service.runtime import Runtime
from smsgame.service.unit_of_work import Place, UnitOfWork
from smsgame.store.outbox import TRIES, Priority, Text
from smsgame.table.advance import go_away
from smsgame.table.briefing import Cue
from smsgame.table.clock import came_before
from smsgame.table.notices import ClockRestarted
from smsgame.table.pace import HOUR, MINUTE
from smsgame.writing.compose import Purpose


class Resending(Struct, frozen=True):
    times: int  # to one phone, until we next hear from it
    seconds: float


RESENDING = {
    Outcome.TRY_LATER: Resending(3, 30),
    Outcome.NOTHING_GETS_THROUGH: Resending(3, 30),
    Outcome.PHONE_OFF: Resending(1, 5 * MINUTE),
    Outcome.UNREACHABLE: Resending(0, 10),
    Outcome.REFUSED: Resending(0, 30),
}
_SOONEST_SECONDS = 3
_ALERT_RESENDS = 3


class Bounce(Struct, frozen=True):
    text_id: int
    fate: Fate


def bounce(runtime: Runtime, bounce: Bounce) -> None:
    with suppress(BrokenGameError):
        insist(runtime, _handle, bounce)


def _handle(bounce: Bounce, uow: UnitOfWork) -> None:
    text, fate = uow.tx.outbox.get(bounce.text_id), bounce.fate
    player = uow.player_with_table(text.player_id) if text else None
    if not (text and player and uow.tx.outbox.bounce(text.id, fate, uow.now)):
        return
    log.warning("event=undelivered code=%d advice=%r", fate.code, fate.advice)
    if came_before(text.created_at, player.profile.opted_in_at, uow.now):
        return  # they have since come back
    place = uow.place_of(player)
    if place and text.table_id != place.table.id:
        place = None
    if fate.outcome is Outcome.OPTED_OUT:
        _keep_news(text, place)
        consent.opt_out(player, uow)
    elif text.purpose == Purpose.ALERT:
        _resend_alert(text, fate.outcome, place, uow)
    else:
        _resend_or_give_up(text, fate.outcome, player, place, uow)


def _resend_alert(text: Text, outcome: Outcome, place: Place | None, uow: UnitOfWork) -> None:
    """Nothing that others could see may follow, as that would show who holds a Block."""
    _keep_news(text, place)
    if text.resent < _ALERT_RESENDS:
        _resend(replace(text, rate_cost=0), RESENDING[outcome].seconds, uow)


def _resend_or_give_up(
    text: Text, outcome: Outcome, player: Player, place: Place | None, uow: UnitOfWork
) -> None:
    resending, profile = RESENDING[outcome], player.profile
    if not text.resent and text.attempts < TRIES:
        # What got through while it only waited its turn proves nothing about this failure.
        text = replace(text, created_at=uow.now)
    if uow.runtime.conditions.stalled_since:
        return _resend(text, resending.seconds, uow)
    profile.bounces += 1
    if text.priority >= Priority.EXTRA:
        profile.limits.share_used.add(uow.now, text.segments)
    if (beyond := profile.bounces - resending.times) <= 0:
        return _resend(text, resending.seconds, uow)
    proven = uow.tx.outbox.got_through_to_another(text, uow.now - SETTLED_SECONDS)
    worth_it = text.priority < Priority.EXTRA and not (place and place.seat.away)
    if not proven and worth_it and outcome is not Outcome.REFUSED:
        if beyond == 1 and place and uow.brief(place).my_turn:
            place.table.announce(ClockRestarted())  # whether this arrives will settle it
            place.table.owe_everyone()
        return telling.resend(text, min(resending.seconds * 2 ** min(beyond, 10), HOUR), uow)
    if outcome is not Outcome.REFUSED or beyond == 1:  # else the news may be what is filtered
        _keep_news(text, place)
    if text.table_id is None or text.reply:
        profile.disclosed = False  # this may have been their first text
    if text.asks:
        profile.question = None
    if outcome is Outcome.UNREACHABLE and proven:
        player.unreachable = True
        consent.fall_silent(player, uow)
    elif outcome is not Outcome.REFUSED and place and place.seat.present and proven:
        go_away(place.table, place.number)
        place.seat.cue = Cue.NEWS
    return None


def _resend(text: Text, seconds: float, uow: UnitOfWork) -> None:
    """Sooner, if that is what it takes to come well before its deadline."""
    left = text.expires_at - uow.now
    soon_enough = max(left / 3, _SOONEST_SECONDS) if left > 0 else seconds
    telling.resend(text, min(seconds, soon_enough), uow)


def _keep_news(text: Text, place: Place | None) -> None:
    if place:
        place.seat.unread(text.news_from)
