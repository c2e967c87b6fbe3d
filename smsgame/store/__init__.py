"""The database: SQLite for one machine, PostgreSQL for several."""

from smsgame.store.database import Store, Transaction
from smsgame.store.errors import ConflictError, StoreError

__all__ = ["ConflictError", "Store", "StoreError", "Transaction"]
