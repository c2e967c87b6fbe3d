"""What a message is made of. `writing/values.py` puts each type of field into words."""

from enum import Enum, auto
from typing import Annotated

from msgspec import Struct

from engine.cards import Card


class Message(Struct, tag=True):
    """A sentence, or a phrase for use in one."""


Words = tuple[Message, ...]


class As(Enum):
    """For a field whose type alone does not say how to word it."""

    SEAT = auto()  # its player's name
    FACT = auto()  # what a clue says, rather than what its card is called
    CHOICE = auto()  # never put into words, but only chosen by
    TIME = auto()
    DEADLINE = auto()  # a time, or the seconds left if they are few


Seat = Annotated[int, As.SEAT]
Fact = Annotated[Card, As.FACT]
Time = Annotated[float, As.TIME]
Deadline = Annotated[float, As.DEADLINE]
