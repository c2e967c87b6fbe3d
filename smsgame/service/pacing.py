"""A text's place in the queue, and its cost against the number's rate.

Neither may depend on a hidden card, or one player could learn it from when their own texts leave.
So a game's texts cost the same whatever their length, and all who watch a play are queued alike,
whether or not they hold a Block.
"""

from msgspec.structs import replace

from smsgame.limits import BUSY_SEGMENTS
from smsgame.service.unit_of_work import Answer, Place, UnitOfWork
from smsgame.store.outbox import NO_NEWS, NewText, Priority
from smsgame.table.commands import Order
from smsgame.table.pace import MINUTE
from smsgame.table.waiting import LEAST_SHARE_LEFT

GAME_TEXT_SEGMENTS = 2  # about the mean
LIVE_ALERT_SEGMENTS = 1


def of_the_game(text: NewText, place: Place, uow: UnitOfWork) -> NewText:
    table = place.table
    if table.game is None or not table.has_friends:
        return replace(text, priority=Priority.GAME)
    if place.number not in uow.tables[table.id].newly_asked():
        return replace(text, priority=Priority.GAME, rate_cost=GAME_TEXT_SEGMENTS)
    cost = LIVE_ALERT_SEGMENTS if table.options.everyone_is_told else GAME_TEXT_SEGMENTS
    length = (table.deadline or text.stale_at) - uow.now
    stale_at = min(text.stale_at, uow.now + length * (1 - LEAST_SHARE_LEFT))
    return replace(text, priority=Priority.ALERT, rate_cost=cost, stale_at=stale_at)


def of_an_answer(text: NewText, answer: Answer, place: Place | None, uow: UnitOfWork) -> NewText:
    # A game against bots goes as fast as its player likes, so it must not outrank the others.
    if place and place.table.has_friends:
        loaded = uow.tables[place.table.id]
        if loaded.has_moved() or text.opens_turn or loaded.newly_asked():
            return of_the_game(text, place, uow)
    recent = answer.player.profile.limits.recent_segments
    is_busy = recent.add(uow.now, MINUTE, text.segments) - text.segments >= BUSY_SEGMENTS
    if is_busy and (place is None or text.news_from == NO_NEWS):  # news must keep its order
        # The game's texts may pass it, so what it says of a table is written as it leaves.
        stale_at = uow.now if place else text.stale_at
        return replace(text, priority=Priority.BUSY_PHONE, stale_at=stale_at)
    if place and _holds_up_friends(place):  # their clock runs while they wait for this
        return replace(text, priority=Priority.GAME)
    # Only a Block's holder has cause to send PASS, so their alert has paid for our answer.
    return replace(text, rate_cost=0) if answer.reply is Order.PASS else text


def _holds_up_friends(place: Place) -> bool:
    return place.table.waits_for_move_by(place.number) and place.table.has_friends
