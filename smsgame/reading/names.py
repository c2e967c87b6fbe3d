"""Names that are safe to put in a text, and to pick out of one."""

import re
from collections.abc import Iterable
from functools import lru_cache

from smsgame.conversation.messages.lobby import NameFault
from smsgame.gsm import to_gsm
from smsgame.reading.noise import spell_out_marks, words_of
from smsgame.reading.words import RESERVED

MAX_NAME = 12
_MOST_DIGITS = 4  # so that a name cannot pass on a phone number
_MOST_WORDS = 2

_PIECE = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")


def name_pieces(text: str) -> list[str]:
    """The words of a text as typed, without emoji or punctuation around them."""
    return _PIECE.findall(spell_out_marks(text).replace("’", "'"))


def clean_name(text: str) -> str:
    """One word of letters and digits, so that it cannot forge a line, a menu or a link."""
    pieces = name_pieces(to_gsm(" ".join(name_pieces(text))))
    return "".join(_capitalised(piece) for piece in pieces)


def as_name(pieces: list[str]) -> str | None:
    """Two words are a name only if they are written alike: "Mary Ann", but not "Ann told"."""
    if len(pieces) > _MOST_WORDS or (pieces[1:] and pieces[0].istitle() and pieces[1].islower()):
        return None
    return clean_name(" ".join(pieces)) or None


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Two names with the same key cannot be told apart in a text."""
    return "".join(words_of(name))


def name_fault(name: str) -> NameFault | None:
    if not name[:1].isalpha() or not key_of(name)[:1].isalpha():
        return NameFault.UNREADABLE
    if sum(map(str.isdecimal, name)) > _MOST_DIGITS:
        return NameFault.DIGITS
    if len(name) > MAX_NAME:
        return NameFault.TOO_LONG
    # "Search4" and "Red-Ann" would be read as a command and a colour.
    parts = [key_of(name).rstrip("0123456789"), *words_of(name)]
    return NameFault.RESERVED if any(part in RESERVED for part in parts) else None


def fault_at_table(name: str, others: Iterable[str]) -> NameFault | None:
    return NameFault.TAKEN if key_of(name) in map(key_of, others) else name_fault(name)


def _capitalised(piece: str) -> str:
    if piece.isupper() and len(piece) > 2:
        piece = piece.lower()
    return to_gsm(piece[0].upper()) + to_gsm(piece[1:])  # É is in GSM-7, but È is not
