"""Everything that we can say. Each message is worded in the file of `templates/texts` that is named
after its module."""

from smsgame.conversation.messages import (
    advice,
    carrier,
    endings,
    limits,
    lobby,
    lookups,
    news,
    phrases,
    prompts,
    replies,
)
from smsgame.conversation.messages.base import Message, Words

ALL = tuple(Message.__subclasses__())

__all__ = [
    "ALL",
    "Message",
    "Words",
    "advice",
    "carrier",
    "endings",
    "limits",
    "lobby",
    "lookups",
    "news",
    "phrases",
    "prompts",
    "replies",
]
