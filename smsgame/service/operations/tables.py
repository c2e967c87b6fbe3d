"""What an operator can do to a table."""

from smsgame.service.unit_of_work import UnitOfWork
from smsgame.table import flow, lobby, waiting
from smsgame.table.advance import go_away
from smsgame.table.notices import Reopened
from smsgame.table.waits import Closure, Over, Timed


def close(table_id: str, uow: UnitOfWork) -> bool:
    """End a table and tell its players, or delete one set aside. False if neither is there."""
    table = uow.table(table_id)
    if table is None or isinstance(table.wait, Over):
        return uow.tx.tables.delete(table_id, only_if_aside=True)
    flow.close(table, Closure.OPERATOR, uow.now)
    return True


def reopen(table_id: str, uow: UnitOfWork) -> bool:
    """Put back a table that was set aside. A bot takes the seat of anyone now playing elsewhere."""
    table = uow.table(table_id) if uow.tx.tables.put_back(table_id) else None
    if table is None:
        return False
    uow.tables[table_id].stored_mid_game = False
    table.heard_at = uow.now
    for player_id in sorted(table.seated()):
        player, number = uow.player(player_id), table.seat_of(player_id)
        assert number is not None
        if player is None or player.table_id:
            lobby.leave(table, number)
            continue
        player.table_id, table.seats[number].hours = table_id, player.profile.hours
        if player.opted_out or player.unreachable:
            go_away(table, number)
    if isinstance(table.wait, Timed):
        waiting.unsettle(table)
    table.announce(Reopened())
    table.owe_everyone()
    return True
