"""Texts that carry free text: NEW, JOIN, SOLO and AGAIN, a name, and the other settings."""

from collections.abc import Collection

from msgspec.structs import replace
from rapidfuzz.distance import OSA

from engine.view import Mode
from smsgame.table.clock import Hours, parse_quiet
from smsgame.table.options import Guard
from smsgame.table.pace import Pace
from smsgame.talk.codes import find_code
from smsgame.talk.intents import Enter, Rename, Reply, SetGuard, SetQuiet, Setting, SetZone
from smsgame.talk.names import clean_name, key_of, name_pieces
from smsgame.talk.read import Utterance
from smsgame.talk.voice import say
from smsgame.talk.words import AROUND_A_NAME, Verb
from smsgame.talk.zones import find_zone

ENTRY_VERBS = (Verb.JOIN, Verb.SOLO, Verb.AGAIN, Verb.NEW)  # "new solo game" is SOLO

_MOST_NAME_WORDS = 2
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
    verb = next((verb for verb in ENTRY_VERBS if _spoken(said, verb)), None)
    found = find_code(said.text, any_word=verb is Verb.JOIN)
    if verb is None and found is None:
        return None
    code, text = found or (None, said.text)
    entry = Enter(Verb.JOIN if code or not verb else verb, code=code)
    options = _OPTIONS | {name: {"case": name} for name in cases}
    pieces: list[str] = []
    for piece in _pieces(text, besides=_spoken(said, *ENTRY_VERBS)):
        word = key_of(piece)
        if pieces and word not in options:  # the name is given, so this may be a mistyped option
            near = (full for full in options if len(full) > 3 and OSA.distance(word, full) == 1)
            word = next(near, word)
        if word in options:
            entry = replace(entry, **options[word])
        else:
            pieces.append(piece)
    if len(pieces) > _MOST_NAME_WORDS:
        return entry if code else None  # "new phone, who is this"
    return replace(entry, name=clean_name(" ".join(pieces)) or None)


def has_code(said: Utterance) -> bool:
    return find_code(said.text) is not None


def read_name(said: Utterance) -> str | None:
    pieces = _pieces(said.text, besides=_spoken(said, Verb.NAME))
    return clean_name(" ".join(pieces)) if 0 < len(pieces) <= _MOST_NAME_WORDS else None


def read_setting(
    said: Utterance, name: str | None, guard: Guard | None, hours: Hours
) -> Setting | Reply | None:
    """A setting with no readable value is answered with its current one, and how to change it."""
    current = {
        Verb.NAME: name,
        Verb.GUARD: guard or Guard.ME,
        Verb.QUIET: hours.quiet,
        Verb.ZONE: hours.zone,
    }
    verb = next((verb for verb in current if _spoken(said, verb)), None)
    if verb is None or said.unknown > _MOST_NAME_WORDS + 1:
        return None
    own_words = _spoken(said, verb)
    words = [word for word in said.words if word not in own_words]
    value = None if said.asked or "not" in words or "dont" in words else _value(verb, said, words)
    return value or Reply(say.setting_help(verb, current[verb]).strip())


def _value(verb: Verb, said: Utterance, words: list[str]) -> Setting | None:
    if verb is Verb.NAME:
        name = read_name(said)
        return Rename(name) if name else None
    if verb is Verb.GUARD:
        guards = {_GUARDS[word] for word in words if word in _GUARDS}
        return SetGuard(guards.pop()) if len(guards) == 1 else None
    words = [w for w in words if w not in AROUND_A_NAME - {"am"} | {"hours", "from", "time", "in"}]
    if verb is Verb.ZONE:
        zone = find_zone(words)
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
