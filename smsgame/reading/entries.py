"""Getting to a table: NEW, JOIN, SOLO and AGAIN."""

import re

from msgspec.structs import asdict, replace

from smsgame.conversation.intents import Enter, Gist, Intent, Unclear, Unsure, Way
from smsgame.conversation.situation import Situation
from smsgame.reading import options
from smsgame.reading.codes import find_code
from smsgame.reading.model import shipped
from smsgame.reading.names import as_name, key_of, name_pieces
from smsgame.reading.utterance import Utterance
from smsgame.reading.words import AROUND_A_NAME, NO_NAMES, POLITE, Verb, word_set
from smsgame.reading.zones import zone_named

_WAYS = (Verb.JOIN, Verb.SOLO, Verb.AGAIN, Verb.NEW)  # "new solo game" is SOLO
_CORRECTING = word_set("mean meant oops")
_DRAWN_OUT = re.compile(r"(.)\1\1")  # "plzzz"
_EXCLAIMS = re.compile(r"\d[.!]+ \w+!")  # "JOIN MAPLE42. Woop!"


def exactly(said: Utterance, situation: Situation) -> Intent | None:
    """The command first, and then only a code, options and a name."""
    briefing, first = situation.briefing, said.tokens[0]
    if said.asked:
        return None
    if briefing and briefing.view is None and (changes := options.exactly(said)):
        return changes
    if briefing is None and options.exactly(said):
        return Unclear(Gist.GREETING)  # the welcome says how to open a table
    verb = first.meaning if first.meaning in _WAYS else None
    code, text = find_code(said.text, any_word=verb is Verb.JOIN) or (None, said.text)
    if not (verb or (code and "".join(said.words).startswith(code.lower()))):
        return None
    pieces = name_pieces(text)
    chosen, rest = options.among(pieces[1:] if verb else pieces, said.vocabulary.cases)
    rest = [piece for piece in rest if key_of(piece) not in (*_WAYS, "game", "cop", *POLITE)]
    ways = [way for way in _WAYS if way is verb or way in said.words]
    entry = Enter(Way.JOIN if code else Way(ways[0]), as_name(rest), code, **chosen)
    if not rest or key_of("".join(rest)) == key_of(situation.name or ""):
        return entry
    if entry.way is Way.AGAIN or not (entry.name and _is_a_name(rest, code, said)):
        return None
    return Unsure(entry) if briefing and not code else entry


def entry(way: Way, said: Utterance, name: str | None) -> Enter:
    """From a sentence. A name that is in any doubt is left out, and so is asked for."""
    if said.says(_CORRECTING) or _EXCLAIMS.search(said.text):
        name = None
    if name and _is_ordinary(name):
        name = None
    if found := find_code(said.text):
        return Enter(Way.JOIN, name, found[0])
    if way in (Way.JOIN, Way.AGAIN):
        return Enter(way, name)
    chosen = asdict(options.in_passing(said))
    return replace(Enter(way, name), **{field: it for field, it in chosen.items() if it})


def is_an_option(word: str) -> bool:
    """Whether NEW would take it for one, so that no case may have it as its name."""
    return bool(options.among([word], ())[0])


def _is_a_name(pieces: list[str], code: str | None, said: Utterance) -> bool:
    """Unlike what follows the command in "New York" and "JOIN MAPLE42 now"."""
    if any(key_of(piece) in AROUND_A_NAME | NO_NAMES for piece in pieces) or zone_named(said.words):
        return False
    if code and (pieces[-1][-1].isdecimal() or _EXCLAIMS.search(said.text)):
        return False  # digits are a first try at the code
    if pieces[0].islower() != pieces[-1].islower():
        return False
    return reads_as_a_name(pieces[0], said)


def reads_as_a_name(word: str, said: Utterance) -> bool:
    """An ordinary word does only if typed as we print it: "NEW Tiger", but not "New Year"."""
    command, *pieces = name_pieces(said.text)
    as_printed = (
        command.isalpha()
        and command.isupper()
        and any(it.istitle() and it in word for it in pieces)
    )
    return as_printed or not _is_ordinary(word)


def _is_ordinary(word: str) -> bool:
    return key_of(word) in shipped().ordinary or _DRAWN_OUT.search(word) is not None
