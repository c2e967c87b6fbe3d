"""The database: SQLite for one machine, PostgreSQL for several."""

from smsgame.store.database import ConflictError, Store, StoreError, Transaction

__all__ = ["ConflictError", "Store", "StoreError", "Transaction"]
