"""The only place where the store meets the pure layers. One transaction a unit of work."""

from smsgame.service.runtime import Coverage
from smsgame.service.service import Service

__all__ = ["Coverage", "Service"]
