"""The SMS alphabet, and how many segments a text is billed as."""

import re

from anyascii import anyascii

MAX_SEGMENTS = 4  # of any text that we send
# Parts from a toll-free number hold one character fewer than the usual 153 and 67.
_PART, _WIDE_PART = 152, 66

_BASIC = frozenset(
    "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?"
    "¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
)
_ALL_BASIC = re.compile(f"[{re.escape(''.join(_BASIC))}]*")
_ESCAPED = frozenset("^{}\\[]~|€\f")  # these take two places, and never straddle segments
_ALPHABET = _BASIC | _ESCAPED


def outside_gsm(text: str) -> set[str]:
    """The characters that would turn the whole text into UCS-2, at over twice the price."""
    return set(text) - _ALPHABET


def to_gsm(text: str) -> str:
    return "".join(char if char in _ALPHABET else anyascii(char) for char in text)


def segments(text: str) -> int:
    if _ALL_BASIC.fullmatch(text):
        return 1 if len(text) <= 160 else -(-len(text) // _PART)
    if _ALPHABET.issuperset(text):
        return _pack([2 if char in _ESCAPED else 1 for char in text], alone=160, part=_PART)
    return _pack([2 if ord(char) > 0xFFFF else 1 for char in text], alone=70, part=_WIDE_PART)


def _pack(widths: list[int], *, alone: int, part: int) -> int:
    if sum(widths) <= alone:
        return 1
    count, used = 1, 0
    for width in widths:
        if used + width > part:
            count, used = count + 1, 0
        used += width
    return count
