"""The host's role, which always rests with someone who is there to use it."""

from smsgame.table.model import Table
from smsgame.table.notices import NowHost
from smsgame.table.waits import Lobby, Paused


def keep_a_host(table: Table) -> None:
    """Pass the role to the earliest person present, if its holder has gone."""
    present = [seat for seat in table.seats if seat.present]
    if not present or any(seat.host for seat in present):
        return
    for seat in table.seats:
        seat.host = seat is present[0]
    table.announce(NowHost(present[0].name))
    if isinstance(table.wait, Lobby | Paused):  # nothing moves until they act
        present[0].owe_text()
