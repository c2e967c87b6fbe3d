"""What phones add to a text: reactions, signatures, emoticons and invisible marks."""

import re
import unicodedata

from anyascii import anyascii

from smsgame.reading.words import COMMAND_WORDS, PICTURES

_REACTION = re.compile(
    r"""(\W{0,20}(?:liked|loved|disliked|laughed\ at|emphasi[sz]ed|questioned
    |(?:reacted|removed|added|replied)\b.{0,40}?|to|from))
    [\s:\u200a\u200b]{0,5}(?:["“”„«']|an?\ (?:image|photo|movie|video|attachment|audio|message))""",
    re.IGNORECASE | re.VERBOSE,
)
# In other languages we know only the shape: a few words around a quotation, which may be cut off.
_QUOTATION = re.compile(r'([^"“„«「]{0,60})["“„«「](.{10,})', re.DOTALL)
_QUOTATION_END = re.compile(r'["”“»」]([^"”“»」]{0,40})\Z')
_LONGEST_QUOTED_MOVE = 45
_SIGNATURE = re.compile(
    r"\n[ \t]*(--|[-~–—_][ \t]*[^\d\s])|\W{0,5}\b(sent (from|via|with|using)|get outlook)\b",
    re.IGNORECASE,
)
_EMOTICON = re.compile(r"</?3+|(?<!\w)[:;=]-?[3DPp)(](?!\w)|(?<!\w)\+1\b|\bx[dD3]\b")
_CLAUSE_END = re.compile(r"[,.!?;:\n]+(?!\d)\s*|\n| - ")
_STARRED_CORRECTION = re.compile(r"(?<=[\w.]) \*(?=\w+\Z)")  # "steal Bob green *blue"
_APOSTROPHES = re.compile(r"['’‘`´ʼ]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff\u20e3]")
_WORD = re.compile(r"[^\W_]+|[$£€%]")
# The scripts from Devanagari to Malayalam are laid out alike, in blocks of 128.
_INDIC = range(0x900, 0xD80, 0x80)
_CONSONANTS = "".join(f"{chr(at + 0x15)}-{chr(at + 0x39)}" for at in _INDIC)
_LETTERS = "".join(f"{chr(at + 0x01)}-{chr(at + 0x39)}" for at in _INDIC)
_BARE_CONSONANT = re.compile(f"[{_CONSONANTS}](?=[{_LETTERS}])")
_INDIC_WORD = re.compile(f"[{chr(_INDIC.start)}-{chr(_INDIC.stop - 1)}]+")
_PICTURES = str.maketrans({picture: f" {word} " for picture, word in PICTURES.items()})


def reaction_in(text: str) -> str | None:
    """What a phone put around its quotation of one of our texts, if that is what this is."""
    if found := _REACTION.match(text):
        return found[1]
    if not (found := _QUOTATION.fullmatch(text.strip())):
        return None
    end = _QUOTATION_END.search(found[2])
    quoted = (found[2][: end.start()] if end else found[2]).strip()
    around = f"{found[1]} {end[1] if end else ''}".strip()
    like_ours = len(quoted) > _LONGEST_QUOTED_MOVE or any(mark in quoted for mark in ".!?…")
    commands = not COMMAND_WORDS.keys().isdisjoint(words_of(around))
    return around if around and like_ours and not commands else None


def tidy(text: str) -> str:
    """The text without invisible marks and emoticons, and with wide characters made plain."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).translate(_PICTURES)
    return _STARRED_CORRECTION.sub(", I mean ", _EMOTICON.sub(" ", text).strip())


def clauses_of(text: str) -> list[str]:
    return [clause for clause in _CLAUSE_END.split(text) if clause]


def split_signature(text: str) -> tuple[str, str]:
    found = _SIGNATURE.search(text)
    return (text[: found.start()], text[found.start() :]) if found and found.start() else (text, "")


def spell_out_marks(text: str) -> str:
    """Indian scripts write vowels as marks, which would otherwise cut a word into its letters.

    A consonant with no mark has an "a" of its own, which is seldom said at the end of a word.
    """
    if text.isascii():
        return text
    text = _BARE_CONSONANT.sub(r"\g<0>a", unicodedata.normalize("NFC", text))
    text = _INDIC_WORD.sub(lambda word: anyascii(word[0]), text)  # or a second call would add more
    return "".join(anyascii(c) if unicodedata.category(c) in ("Mn", "Mc") else c for c in text)


def words_of(text: str) -> list[str]:
    """Lower-case ASCII words. Emoji are dropped first, or they would be spelled out."""
    words = _WORD.findall(_APOSTROPHES.sub("", spell_out_marks(text)))
    if text.isascii():
        return [word.lower() for word in words]
    return ["".join(_WORD.findall(anyascii(word).lower())) or "_" for word in words]
