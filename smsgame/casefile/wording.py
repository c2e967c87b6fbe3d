"""Will these names and clues fit in a text, and be understood when a player types them?"""

from unicodedata import normalize

from engine.cards import CLUES_BY_BACK, SUSPECTS, Back, Card
from smsgame.casefile.reading import Clue
from smsgame.talk.gsm import outside_gsm, to_gsm
from smsgame.talk.names import MAX_NAME, NameFault, key_of, name_fault
from smsgame.talk.noise import words_of
from smsgame.talk.words import RESERVED, SYNONYMS, TONES

MAX_LENGTH = {"title": 40, "story": 150, "culprit": 14, "clue": 32}
NAME_FAULTS = {
    NameFault.UNREADABLE: "must start with a letter",
    NameFault.TOO_LONG: f"is longer than {MAX_NAME} characters",
    NameFault.RESERVED: "reads as a command, colour or card",
}

_TYPOGRAPHY = str.maketrans("‘’“”–—\u00a0", "''\"\"-- ") | {ord("…"): "..."}


def plain(text: str) -> str:
    return " ".join(normalize("NFC", text).translate(_TYPOGRAPHY).split())


def count_faults(suspects: list[str], clues: dict[Back, list[Clue]]) -> list[str]:
    counts = [("suspects", len(suspects), len(SUSPECTS))]
    counts += [(f"{back} clues", len(clues[back]), len(CLUES_BY_BACK[back])) for back in clues]
    return [f"there are {n} {what}; it takes {wanted}" for what, n, wanted in counts if n != wanted]


def name_faults(typed: list[str], names: list[str]) -> list[str]:
    keys = [key_of(name) for name in names]
    faults = [
        f"the suspect {as_typed!r} {NAME_FAULTS[fault]}"
        for as_typed, name in zip(typed, names, strict=True)
        if (fault := name_fault(name))
    ]
    twice = {name for name, key in zip(names, keys, strict=True) if keys.count(key) > 1}
    return faults + [f"two suspects would both be read as {name!r}" for name in sorted(twice)]


def wording_faults(what: str, text: str) -> list[str]:
    faults = [] if text else [f"the {what} is empty"]
    if len(text) > MAX_LENGTH[what]:
        faults.append(
            f"the {what} {text!r} is too long: {len(text)} characters of {MAX_LENGTH[what]}"
        )
    if costly := outside_gsm(text):
        letters_only = "".join(char for char in text if char.isalpha() or char not in costly)
        faults.append(
            f"the {what} {text!r} has {' '.join(map(repr, sorted(costly)))}, outside GSM-7, which "
            f"doubles the price of a text; try {plain(to_gsm(letters_only))!r}"
        )
    return faults


def handles(texts: dict[Card, str], suspects: list[str], faults: list[str]) -> dict[Card, str]:
    """One word for each clue, by which Bad Cop's hands show it and players can name it."""
    taken = {*RESERVED, *SYNONYMS, *TONES, *map(key_of, suspects)}
    handles = {}
    for card, text in texts.items():
        others = {word for other in texts if other is not card for word in words_of(texts[other])}
        free = [w for w in words_of(text) if w.isalpha() and w not in taken and w not in others]
        if free:
            handles[card] = free[-1]
        else:
            faults.append(f"the clue {text!r} needs a word of its own, for players to call it by")
    return handles
