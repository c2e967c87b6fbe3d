"""The words that the SMS industry reserves."""

from enum import StrEnum, auto


class Keyword(StrEnum):
    STOP = auto()
    START = auto()
    HELP = auto()


WORDS = {
    Keyword.STOP: {"stop", "stopall", "unsubscribe", "cancel", "end", "quit", "revoke", "optout"},
    Keyword.START: {"start", "yes", "unstop"},
    Keyword.HELP: {"help", "info"},
}


def keyword_in(body: str) -> Keyword | None:
    """If the whole text is one of them."""
    word = body.strip().lower()
    return next((keyword for keyword, words in WORDS.items() if word in words), None)
