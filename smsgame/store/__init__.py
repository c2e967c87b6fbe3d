"""The database: SQLite for one machine, PostgreSQL for several."""

from smsgame.store.database import Store
from smsgame.store.errors import ConflictError, StoreError
from smsgame.store.transaction import Transaction

__all__ = ["ConflictError", "Store", "StoreError", "Transaction"]
