"""Names that are safe to put in a text, and to pick out of one."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from engine.case import Case
from smsgame.talk.gsm import to_gsm
from smsgame.talk.noise import words_of
from smsgame.talk.words import RESERVED

MAX_NAME = 12

_PIECE = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")


class NameFault(StrEnum):
    """Each is also the name of its wording."""

    UNREADABLE = "name_unreadable"
    TOO_LONG = "name_too_long"
    RESERVED = "name_reserved"
    IN_THE_CASE = "name_in_the_case"
    TAKEN = "name_taken"


def name_pieces(text: str) -> list[str]:
    """The words of a text as typed, without emoji or punctuation around them."""
    return _PIECE.findall(text.replace("’", "'"))


def clean_name(text: str) -> str:
    """One word of letters and digits, so that it cannot forge a line, a menu or a link."""
    pieces = name_pieces(to_gsm(" ".join(name_pieces(text))))
    return "".join(_capitalised(piece) for piece in pieces)


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Two names with the same key cannot be told apart in a text."""
    return "".join(words_of(name))


def name_fault(name: str) -> NameFault | None:
    if not name[:1].isalpha() or not key_of(name)[:1].isalpha():
        return NameFault.UNREADABLE
    if len(name) > MAX_NAME:
        return NameFault.TOO_LONG
    # "Search4" and "Red-Ann" would be read as a command and a colour.
    parts = [key_of(name).rstrip("0123456789"), *words_of(name)]
    return NameFault.RESERVED if any(part in RESERVED for part in parts) else None


def fault_at_table(name: str, others: Iterable[str], case: Case) -> NameFault | None:
    key = key_of(name)
    if key in map(key_of, case.names.values()):
        return NameFault.IN_THE_CASE
    return NameFault.TAKEN if key in map(key_of, others) else name_fault(name)


def _capitalised(piece: str) -> str:
    if piece.isupper() and len(piece) > 2:
        piece = piece.lower()
    return to_gsm(piece[0].upper()) + to_gsm(piece[1:])  # É is in GSM-7, but È is not
