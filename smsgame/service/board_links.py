"""BOARD: which table a phone would look at, and its link to it."""

from smsgame.conversation.messages import lobby, lookups
from smsgame.conversation.replies import Follow, Reply, say
from smsgame.players import Player
from smsgame.service import guests
from smsgame.service.runtime import Runtime
from smsgame.service.unit_of_work import UnitOfWork
from smsgame.store import Transaction
from smsgame.table import onlookers
from smsgame.table.model import Table
from smsgame.table.waits import Over


def answer(player: Player, uow: UnitOfWork, *, renew: bool) -> Reply:
    table = _table_for(player, uow.tx)
    renewed = table is not None and renew and uow.tx.links.key(player.id, table.id) is not None
    if table and renewed:
        uow.tx.links.drop(player.id, table.id)
    key = uow.tx.links.give_key(player.id, table.id) if table else None
    if table is None or key is None:
        return say(lobby.NoGame())
    link = lookups.BoardLink(
        uow.runtime.coverage.site + _path(key),
        secret=table.seat_of(player.id) is not None,
        over=isinstance(table.wait, Over),
        renewed=renewed,
    )
    return Reply((link,), Follow.NOTHING, alone=True)


def path_for(runtime: Runtime, player_id: str) -> str | None:
    """Only the first call for a table writes."""
    with runtime.store.read() as transaction:
        player = transaction.players.get(player_id) if runtime.has_board else None
        table = _table_for(player, transaction) if player else None
        if table is None:
            return None
        key = transaction.links.key(player_id, table.id)
    key = key or runtime.store.transact(lambda tx: tx.links.give_key(player_id, table.id))
    return _path(key) if key else None


def _path(key: str) -> str:
    return f"/board/{key}"


def _table_for(player: Player, transaction: Transaction) -> Table | None:
    """The one that they sit at; or else wait at, as a guest; or else played at last."""
    links = transaction.links
    table = links.table(player.table_id) or guests.table_followed(player.id, transaction)
    table = table or links.table(player.profile.last_table)
    return table if table and onlookers.may_look(table, player.id) else None
