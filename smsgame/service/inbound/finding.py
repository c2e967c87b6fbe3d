"""The table that a JOIN or an AGAIN means."""

from msgspec.structs import replace

from smsgame.conversation.asking import ask
from smsgame.conversation.intents import Enter
from smsgame.conversation.messages import lobby
from smsgame.conversation.questions import Awaits, Question
from smsgame.conversation.replies import Reply, say
from smsgame.limits import WRONG_CODES_A_DAY
from smsgame.players import Player
from smsgame.service.inbound.naming import TurnedAwayError
from smsgame.service.unit_of_work import UnitOfWork
from smsgame.table.model import Table
from smsgame.table.pace import DAY
from smsgame.table.waits import Over


def by_code(entry: Enter, player: Player, uow: UnitOfWork) -> Table:
    wrong_codes = player.profile.limits.wrong_codes
    question = Question(replace(entry, code=None), Awaits.CODE)
    if entry.code is None:
        raise TurnedAwayError(ask(question, None))
    if wrong_codes.at(uow.now, DAY) >= WRONG_CODES_A_DAY:
        raise TurnedAwayError(say(lobby.TooManyCodes(wrong_codes.since + DAY)))
    if table := uow.table(uow.tx.tables.with_code(entry.code)):
        return table
    wrong_codes.add(uow.now, DAY)
    raise TurnedAwayError(Reply((lobby.UnknownCode(entry.code),), asks=question))


def rematch(player: Player, uow: UnitOfWork) -> Table | None:
    """The one that they were invited to, which a solo game in between does not displace."""
    last = uow.table(player.profile.last_table)
    for table_id in (player.profile.invited_to, last.rematch if last else None):
        table = uow.table(table_id)
        if table and not isinstance(table.wait, Over) and player.id not in table.barred:
            return table
    return None


def last_game(player: Player, uow: UnitOfWork) -> Table:
    last = uow.table(player.profile.last_table)
    if last is None:
        raise TurnedAwayError(say(lobby.NoLastGame()))
    if not isinstance(last.wait, Over):
        raise TurnedAwayError(say(lobby.LastGameRunning()))
    return last
