"""Texts to those who are not at a table: its guests' ending, and the invitation to a rematch."""

from engine.view import Mode
from smsgame.conversation.messages import Words, endings, news
from smsgame.players import Player
from smsgame.service.unit_of_work import Notice, UnitOfWork
from smsgame.store import Transaction
from smsgame.table import banter, onlookers
from smsgame.table.model import Table


def table_followed(player_id: str, transaction: Transaction) -> Table | None:
    """The game whose ending they are owed, though they have no seat in it."""
    tables = transaction.links.open_tables(player_id)
    followed = (table for table in tables if onlookers.is_guest(table, player_id))
    return max(followed, key=lambda table: table.heard_at, default=None)


def tell_the_ending(table: Table, uow: UnitOfWork) -> None:
    outcome = table.game.outcome if table.game else None
    if outcome is None:
        return
    winner = None if outcome.winner is None else table.seats[outcome.winner].name
    says: Words = (endings.GameYouFollowed(winner),)
    if culprit := outcome.killer or outcome.accused:
        case = uow.tx.tables.case(table.options.case)
        confession = case.confessions.get(culprit)
        framed = table.options.mode is Mode.BAD_COP
        says += (endings.CulpritWas(case.culprit, case.names[culprit], confession, framed),)
    for guest in _still_here([guest.player for guest in table.guests], uow):
        guest.profile.last_table = table.id
        uow.notices.append(Notice(guest.id, (*says, endings.OfferAgain())))


def invite(last: Table, rematch: Table, host: Player, uow: UnitOfWork) -> bool:
    """Whether there was anyone to invite."""
    last.invited = True
    everyone = [seat.player for seat in last.seats] + [guest.player for guest in last.guests]
    others = _still_here([other for other in everyone if other and other != host.id], uow)
    for player in others:
        player.profile.invited_to = rematch.id
        invitation = endings.Invitation(rematch.seats[0].name)
        uow.notices.append(Notice(player.id, (*parting_words(last, player), invitation)))
    return bool(others)


def parting_words(last: Table, player: Player) -> Words:
    """How the others took the ending."""
    number = last.seat_of(player.id)
    unheard = [] if number is None else banter.take_unheard(last, number)
    return tuple(news.Reacted(said.name, said.mood, said.variety) for said in unheard)


def _still_here(player_ids: list[str], uow: UnitOfWork) -> list[Player]:
    players = (uow.player(player_id) for player_id in sorted(player_ids))
    return [player for player in players if player and not player.erased_at]
