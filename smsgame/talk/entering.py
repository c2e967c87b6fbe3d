"""Texts that carry free text: NEW, JOIN, SOLO and AGAIN, a name, and the other settings."""

import re
from collections.abc import Collection

from msgspec.structs import replace
from rapidfuzz.distance import OSA

from engine.view import Mode
from smsgame.table.clock import parse_quiet
from smsgame.table.options import Guard
from smsgame.table.pace import Pace
from smsgame.talk.codes import find_code
from smsgame.talk.intents import Enter, Rename, SetGuard, SetQuiet, Setting, SetZone
from smsgame.talk.names import clean_name, key_of, name_pieces
from smsgame.talk.read import Utterance
from smsgame.talk.words import AROUND_A_NAME, NUMBERS, REMARKS, TONES, Verb
from smsgame.talk.zones import find_zone

ENTRY_VERBS = (Verb.JOIN, Verb.SOLO, Verb.AGAIN, Verb.NEW)  # "new solo game" is SOLO

_SETTINGS = (Verb.NAME, Verb.GUARD, Verb.QUIET, Verb.ZONE)
_BEING_NEW = re.compile(r"\b(im|am|is|are|whats|brand) new\b(?! game)")
_MOST_NAME_WORDS = 2
_ABOUT_OTHERS = frozenset({"from", "told", "friends"})
_OPTIONS: dict[str, dict[str, object]] = {
    "bad": {"mode": Mode.BAD_COP},
    "badcop": {"mode": Mode.BAD_COP},
    "good": {"mode": Mode.GOOD_COP},
    "goodcop": {"mode": Mode.GOOD_COP},
    "quick": {"quick": True},
    **{pace.value: {"pace": pace} for pace in Pace},
}
_GUARDS = {
    **{guard.value: guard for guard in Guard},
    "everything": Guard.ALL,
    "off": Guard.AUTO,
    "none": Guard.AUTO,
}


def read_entry(said: Utterance, cases: Collection[str]) -> Enter | None:
    """None if the text is not about getting to a table."""
    spoken = _spoken(said, *ENTRY_VERBS)
    meant = {token.meaning for token in said.tokens if token.word in spoken}
    verb = next((verb for verb in ENTRY_VERBS if verb in meant), None)
    found = find_code(said.text, any_word=verb is Verb.JOIN)
    remark = verb is Verb.NEW and _BEING_NEW.search(" ".join(said.words))
    if found is None and (verb is None or remark):
        return None
    code, text = found or (None, said.text)
    entry = Enter(Verb.JOIN if code or not verb else verb, code=code)
    options = _OPTIONS | {name: {"case": name} for name in cases}
    pieces: list[str] = []
    for piece in _pieces(text, besides=spoken):
        word = key_of(piece)
        if pieces and word not in options and not piece.istitle():  # "Ann quik", not "Ann Quirk"
            near = (full for full in options if len(full) > 3 and OSA.distance(word, full) == 1)
            word = next(near, word)
        if word in options:
            entry = replace(entry, **options[word])
        else:
            pieces.append(piece)
    if len(pieces) > _MOST_NAME_WORDS and not code:
        return None  # "new phone, who is this"
    about_others = not _ABOUT_OTHERS.isdisjoint(said.words)
    return replace(entry, name=None if about_others else _as_name(pieces))


def is_plain(said: Utterance, entry: Enter, name: str | None) -> bool:
    """Plain enough to give up a solo game or a lobby for, unasked."""
    leads = entry.code or said.tokens[0].meaning in ENTRY_VERBS
    return (
        bool(leads)
        and entry.name in (None, name)
        and not (said.asked or REMARKS & set(said.words) - {"good"})
    )


def has_code(said: Utterance) -> bool:
    return find_code(said.text) is not None


def read_name(said: Utterance) -> str | None:
    return _as_name(_pieces(said.text, besides=_spoken(said, Verb.NAME)))


def setting_named(said: Utterance) -> Verb | None:
    """Only when it comes before any other command: "ZONE New York" opens no table."""
    verb = next(
        (t.meaning for t in said.tokens if isinstance(t.meaning, Verb) and not t.shaky), None
    )
    return verb if verb in _SETTINGS and said.unknown <= _MOST_NAME_WORDS + 1 else None


def read_setting(said: Utterance, verb: Verb) -> Setting | None:
    if said.asked or {"not", "dont"} & set(said.words):
        return None
    own_words = _spoken(said, verb)
    return _value(verb, said, [word for word in said.words if word not in own_words])


def _as_name(pieces: list[str]) -> str | None:
    """Two words are a name only if they look like one: "Mary Ann", not "Ann told" or "one sec"."""
    if len(pieces) == _MOST_NAME_WORDS:
        ordinary = any(key_of(piece) in TONES or key_of(piece) in NUMBERS for piece in pieces[1:])
        if (
            ordinary
            or key_of(pieces[0]) in NUMBERS
            or (pieces[0].istitle() and pieces[1].islower())
        ):
            return None
    return (clean_name(" ".join(pieces)) or None) if len(pieces) <= _MOST_NAME_WORDS else None


def _value(verb: Verb, said: Utterance, words: list[str]) -> Setting | None:
    if verb is Verb.NAME:
        name = read_name(said)
        return Rename(name) if name else None
    if verb is Verb.GUARD:
        guards = {_GUARDS[word] for word in words if word in _GUARDS}
        return SetGuard(guards.pop()) if len(guards) == 1 else None
    words = [
        w
        for w in words
        if w not in AROUND_A_NAME - {"am"} | {"hours", "from", "time", "in", "take"}
    ]
    if verb is Verb.ZONE:
        zone = find_zone([word for word in words if word != "am"])
        return SetZone(zone) if zone else None
    try:
        return SetQuiet(parse_quiet(" ".join(word for word in words if word != "00")))
    except ValueError:
        return None


def _spoken(said: Utterance, *verbs: Verb) -> list[str]:
    """The words that stood for these verbs. "John" is a name, not a mistyped JOIN."""
    tokens = [token for token in said.tokens if token.meaning in verbs and not token.shaky]
    exact = [token.word for token in tokens if token.word in verbs]
    return exact or [token.word for token in tokens[:1]]


def _pieces(text: str, besides: list[str]) -> list[str]:
    """The words of the text, as typed, that could be part of a name."""
    pieces = [piece for piece in name_pieces(text) if not (piece.isdecimal() and len(piece) > 2)]
    return [p for p in pieces if key_of(p) not in AROUND_A_NAME and key_of(p) not in besides]
