"""Going quiet on a phone, and erasing a person."""

from smsgame.players import Player, Profile
from smsgame.service.step import Step
from smsgame.table import flow, lobby
from smsgame.table.advance import go_away
from smsgame.table.briefing import Cue
from smsgame.table.model import Table
from smsgame.talk.voice import say


def opt_out(step: Step, player: Player, table: Table | None) -> None:
    player.opted_out, player.profile.question = True, None
    fall_silent(step, player, table)


def fall_silent(step: Step, player: Player, table: Table | None) -> None:
    """Take back what is queued. Its news, and the disclosure, keep for the player's return."""
    if table and (number := table.seat_of(player.id)) is not None:
        seat, news_from = table.seats[number], step.tx.outbox.withdraw(player.id, table.id)
        if news_from is not None:
            seat.unread(news_from)
    step.tx.outbox.clear(player.id)
    player.profile.disclosed = False
    hand_to_deputy(step, player, table)


def hand_to_deputy(step: Step, player: Player, table: Table | None, cue: Cue = Cue.NONE) -> None:
    if table and (number := table.seat_of(player.id)) is not None:
        go_away(table, number)
        table.seats[number].cue = cue
        flow.settle(table, step.moment(table))
        step.finish(table)


def erase(step: Step, player: Player, *, keep_number: bool = False) -> None:
    """All goes but the hashed number, which holds an opt-out, and for a day the phone's limits.

    With `keep_number`, housekeeping takes the number once a farewell has been sent to it.
    """
    player.erased_at, player.table_id = step.now, None
    player.profile = Profile(limits=player.profile.limits)
    for table_id in step.tx.tables.take_sittings(player.id):
        if table := step.lock_table(table_id):
            lobby.erase(table, player.id, say.forgotten_name)
            flow.settle(table, step.moment(table))
            step.finish(table)
        else:
            step.tx.tables.delete(table_id, only_if_aside=True)
    step.tx.outbox.clear(player.id, sent_too=True)
    if not keep_number:
        player.phone = None
