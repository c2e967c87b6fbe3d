"""Going quiet on a phone, and erasing a person."""

from smsgame.conversation.messages import Message, phrases
from smsgame.conversation.messages import lobby as said
from smsgame.limits import FAREWELLS_A_DAY
from smsgame.players import Player, Profile
from smsgame.service.unit_of_work import Notice, UnitOfWork
from smsgame.table import lobby, offers
from smsgame.table.advance import go_away
from smsgame.table.briefing import Cue


def hear_from(player: Player, sent_at: float, uow: UnitOfWork) -> None:
    """A phone that texts us may be texted, and can be reached again."""
    profile = player.profile
    if profile.bounces or uow.runtime.conditions.stalled_since:
        uow.tx.outbox.retry_all(uow.now, player.id)
    player.heard_at, profile.bounces = sent_at, 0
    if player.opted_out or player.unreachable:
        player.opted_out = player.unreachable = False
        profile.opted_in_at = sent_at
        uow.tx.players.save(player)  # the outbox reads the row


def opt_out(player: Player, uow: UnitOfWork) -> None:
    player.opted_out, player.profile.owed_way_back = True, False
    fall_silent(player, uow)


def opt_out_in_words(player: Player, uow: UnitOfWork) -> None:
    """The carrier knows nothing of it, so the confirmation is ours to send."""
    opt_out(player, uow)
    player.profile.owed_way_back = True
    _say_farewell(player, said.OptedOut(), uow)


def show_the_way_back(player: Player, uow: UnitOfWork) -> None:
    player.profile.owed_way_back = False
    _say_farewell(player, said.WayBack(), uow)


def fall_silent(player: Player, uow: UnitOfWork) -> None:
    """Take back what is queued. Its news, and the disclosure, keep for the player's return."""
    if place := uow.place_of(player):
        news_from = uow.tx.outbox.withdraw(player.id, place.table.id)
        if news_from is not None:
            place.seat.unread(news_from)
            offers.withdraw(place.table, place.number)
        go_away(place.table, place.number)
        place.seat.cue = Cue.NONE
    uow.tx.outbox.clear(player.id)
    player.profile.disclosed = False


def erase(player: Player, uow: UnitOfWork, *, keep_number: bool = False) -> None:
    """All goes but the hashed number, which holds an opt-out, and for a day the phone's limits.

    With `keep_number`, housekeeping takes the number once a farewell has been sent to it.
    """
    player.erased_at, player.table_id = uow.now, None
    player.profile = Profile(limits=player.profile.limits)
    words = uow.renderer_for().render
    for table_id in uow.tx.tables.take_sittings(player.id):
        if table := uow.table(table_id):
            lobby.erase(table, player.id, lambda n: words(phrases.ForgottenName(n + 1)))
        else:
            uow.tx.tables.delete(table_id, only_if_aside=True)
    uow.tx.outbox.clear(player.id, sent_too=True)
    if not keep_number:
        player.phone = None


def _say_farewell(player: Player, message: Message, uow: UnitOfWork) -> None:
    if player.profile.limits.farewells.add(uow.now) <= FAREWELLS_A_DAY:
        uow.notices.append(Notice(player.id, (message,), expected=True, farewell=True))
