"""How a transaction can fail."""

from smsgame.errors import OperatorError


class StoreError(OperatorError):
    """The database is full, locked or out of reach. Nothing was written."""


class ConflictError(StoreError):
    """Another transaction got in the way. Running this one again will do."""
