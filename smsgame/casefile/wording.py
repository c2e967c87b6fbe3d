"""Will these names and clues fit in a text, and be understood when a player types them?"""

from engine.cards import Card
from smsgame.conversation.messages.lobby import NameFault
from smsgame.gsm import outside_gsm
from smsgame.reading.names import MAX_NAME, key_of, name_fault
from smsgame.reading.noise import words_of
from smsgame.reading.words import RESERVED, SMALL_WORDS, SYNONYMS

MAX_LENGTH = {"title": 40, "story": 150, "culprit": 14, "clue": 32, "trait": 8, "confession": 100}
NAME_FAULTS = {
    NameFault.UNREADABLE: "must start with a letter",
    NameFault.DIGITS: "has too many digits",
    NameFault.TOO_LONG: f"is longer than {MAX_NAME} characters",
    NameFault.RESERVED: "reads as a command, colour or card",
}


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
        faults.append(
            f"the {what} {text!r} has {' '.join(map(repr, sorted(costly)))}, outside GSM-7, which "
            "doubles the price of a text; take it out, or say it in words"
        )
    return faults


def handles(texts: dict[Card, str], suspects: list[str], faults: list[str]) -> dict[Card, str]:
    """One word for each clue, by which Bad Cop's hands show it and players can name it.

    A name is the last resort, since it may be a player's.
    """
    taken = {*RESERVED, *SYNONYMS, *SMALL_WORDS, *map(key_of, suspects)}
    handles = {}
    for card, text in texts.items():
        others = {word for other in texts if other is not card for word in words_of(texts[other])}
        free = [w for w in words_of(text) if w.isalpha() and w not in taken and w not in others]
        names = words_of(" ".join(word for word in text.split() if word[0].isupper()))
        if free:
            handles[card] = ([word for word in free if word not in names] or free)[-1]
        else:
            faults.append(f"the clue {text!r} needs a word of its own, for players to call it by")
    return handles
