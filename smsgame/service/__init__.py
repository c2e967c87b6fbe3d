"""The only place where the store meets the pure layers. One transaction a step."""

from smsgame.service.core import Service
from smsgame.service.visit import Door, Incoming

__all__ = ["Door", "Incoming", "Service"]
