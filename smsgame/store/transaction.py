"""The queries on the path of a text, from its arrival to its answer's sending."""

from sqlalchemy.engine.interfaces import DBAPICursor

from engine.case import Case
from smsgame.store.links import Links
from smsgame.store.outbox import Outbox
from smsgame.store.players import Inbox, Players
from smsgame.store.status import SharedStatus
from smsgame.store.tables import Tables


class Transaction:
    """Any other query uses `Store.session`."""

    def __init__(self, cursor: DBAPICursor, dialect: str, cases: dict[str, Case]) -> None:
        self.cursor = cursor
        self.tables = Tables(cursor, dialect, cases)
        self.players = Players(cursor, dialect)
        self.links = Links(cursor, dialect)
        self.inbox = Inbox(cursor, dialect)
        self.outbox = Outbox(cursor, dialect)
        self.status = SharedStatus(cursor, dialect)
        self.excludes_others = dialect == "sqlite"  # so whatever it reads is as good as locked
