"""What follows when a text will not arrive, as Twilio tells us on the call or by callback."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from smsgame.carrier.failures import Remedy, advice
from smsgame.players import Player
from smsgame.service import consent
from smsgame.service.house import House, log
from smsgame.service.running import BrokenGameError, run_step
from smsgame.service.step import Step
from smsgame.store.outbox import NewText, Text
from smsgame.table.briefing import Cue
from smsgame.table.model import Table
from smsgame.table.pace import MINUTE

RESEND_SECONDS = {Remedy.RETRY: 30, Remedy.RETRY_ONCE: 5 * MINUTE}
RESENDS = {Remedy.RETRY: 3, Remedy.RETRY_ONCE: 1}  # to one phone, until we next hear from it


class Failure(Struct, frozen=True):
    code: int
    remedy: Remedy


def bounce(house: House, text_id: int, failure: Failure) -> None:
    def work(step: Step) -> None:
        text = step.tx.outbox.get(text_id)
        player, table = step.lock_player_and_table(text.player_id) if text else (None, None)
        if text and player and step.tx.outbox.bounce(text_id, failure.code, step.now):
            log.warning("event=undelivered code=%d advice=%r", failure.code, advice(failure.code))
            if text.created_at >= player.profile.opted_in_at:  # else they have since come back
                _apply(step, failure.remedy, text, player, table)

    for _ in range(2):  # a game that raises is set aside, and an opt-out must still be kept
        with suppress(BrokenGameError):
            run_step(house, work)
            break


def _apply(step: Step, remedy: Remedy, text: Text, player: Player, table: Table | None) -> None:
    if remedy in RESENDS:
        player.profile.bounces += 1
        if player.profile.bounces <= RESENDS[remedy]:
            step.queue(_second_copy(text), RESEND_SECONDS[remedy])
            return
    if text.table_id is None:
        player.profile.disclosed = False  # this may have been their first text
    if remedy is Remedy.DROP:
        return  # with its news, which could get the next text filtered too
    number = table.seat_of(player.id) if table else None
    seat = table.seats[number] if table and number is not None else None
    if table and seat and text.table_id == table.id:
        seat.unread(text.news_from)
    if remedy is Remedy.OPTED_OUT:
        consent.opt_out(step, player, table)
    elif remedy is Remedy.UNREACHABLE:
        player.unreachable = True
        consent.fall_silent(step, player, table)
    elif remedy is Remedy.RETRY_ONCE and seat and seat.present:
        consent.hand_to_deputy(step, player, table, Cue.NEWS)
    elif table:
        step.finish(table)


def _second_copy(text: Text) -> NewText:
    """A table's text comes back expired, so that it is written afresh if it still matters."""
    copy = NewText(*(getattr(text, name) for name in NewText.__struct_fields__))
    return replace(copy, expires_at=0) if text.table_id else copy
