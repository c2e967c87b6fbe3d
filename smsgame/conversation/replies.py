"""What we say back to a text, and what comes after it."""

from enum import StrEnum, auto

from msgspec import Struct

from smsgame.conversation.intents import Look
from smsgame.conversation.messages import Message, Words
from smsgame.conversation.questions import Question


class Follow(StrEnum):
    """What comes after a reply, in the same text."""

    NOTHING = auto()  # the reply is long, so news keeps for the next text
    NEWS = auto()
    HELP = auto()  # whom the table waits for and what to send, then the news
    STATUS = auto()  # the news, then whom the table waits for
    EVERYTHING = auto()  # and the hand, and the menu
    HAND = auto()  # everything, with the hand's backs, the clues seen and the plan


class Reply(Struct, frozen=True):
    says: Words = ()
    follow: Follow = Follow.NEWS
    asks: Question | None = None  # put after `says`
    shows: Look | None = None
    understood: bool = True
    alone: bool = False  # it holds a link, which a carrier may filter, so no news goes with it


def say(message: Message, follow: Follow = Follow.NEWS) -> Reply:
    return Reply((message,), follow)
