"""An author's words as a text can carry them."""

from unicodedata import category, normalize

from smsgame.gsm import to_gsm

_TYPOGRAPHY = str.maketrans("‘’`´“”„«»–—\u00a0", "''''" + '"""""' + "-- ") | {ord("…"): "..."}


def plain(text: str) -> str:
    """In the SMS alphabet, but for emoji: spelled out or dropped, they would spoil the sense."""
    text = " ".join(normalize("NFC", text).translate(_TYPOGRAPHY).split())
    return " ".join("".join(char if _is_emoji(char) else to_gsm(char) for char in text).split())


def plain_confession(text: str) -> str:
    """Ready to stand inside the quotation marks that our texts put around it."""
    text = plain(text)
    if text.count('"') == 2 and text[0] == text[-1] == '"':
        text = text[1:-1].strip()
    return text.replace('"', "'")


def _is_emoji(char: str) -> bool:
    spelled_in_letters = char in "°©®" or normalize("NFKC", char) != char  # such as ™ and ℃
    return category(char) in ("So", "Cn") and not spelled_in_letters
