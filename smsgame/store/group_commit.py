"""Several writes that wait for the disk once. Each of them is still all or nothing."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from smsgame.store.errors import StoreError
from smsgame.store.transaction import Transaction


class GroupCommit(ExitStack):
    """The transaction begins with the first write, and commits on the way out."""

    def __init__(self, begin: Callable[[], AbstractContextManager[Transaction]]) -> None:
        super().__init__()
        self._begin = begin
        self._transaction: Transaction | None = None
        self._is_whole = True

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        self.check()
        if self._transaction is None:
            self._transaction = self.enter_context(self._begin())
        cursor = self._transaction.cursor
        cursor.execute("SAVEPOINT part")
        self._is_whole = False
        try:
            yield self._transaction
        except BaseException:
            # This fails if a full disk has already made SQLite undo the earlier writes too.
            cursor.execute("ROLLBACK TO part")
            self._is_whole = True
            raise
        cursor.execute("RELEASE part")
        self._is_whole = True

    def check(self) -> None:
        if not self._is_whole:
            raise StoreError("The database undid a group of writes.")
