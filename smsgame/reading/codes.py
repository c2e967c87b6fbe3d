"""Join codes: an ordinary word and digits, which autocorrect leaves alone."""

import re
from random import Random

# fmt: off
WORDS = (
    "acorn", "anchor", "apple", "badger", "bamboo", "banjo", "basket", "beacon", "button",
    "cactus", "camel", "candle", "canoe", "carrot", "castle", "cedar", "cherry", "cloud",
    "comet", "copper", "coral", "cricket", "dolphin", "dragon", "eagle", "falcon", "feather",
    "forest", "fossil", "garden", "giraffe", "guitar", "hammer", "helmet", "honey", "igloo",
    "island", "jacket", "jungle", "kettle", "kitten", "koala", "ladder", "lantern", "lemon",
    "lizard", "magnet", "mango", "maple", "marble", "meadow", "melon", "mirror", "muffin",
    "noodle", "ocean", "orange", "otter", "panda", "parrot", "peach", "pebble", "pencil",
    "penguin", "pepper", "piano", "pickle", "pillow", "planet", "pocket", "puzzle", "rabbit",
    "radish", "ribbon", "rocket", "saddle", "salmon", "shadow", "silver", "spider", "sunset",
    "tiger", "tomato", "trumpet", "tulip", "tunnel", "turtle", "velvet", "violin", "waffle",
    "walnut", "walrus", "window", "winter", "wizard", "zebra",
)
# fmt: on

_KNOWN = re.compile(rf"(?<![a-z])({'|'.join(WORDS)})[\s#-]*(\d{{2,6}})\b", re.IGNORECASE)
_ANY = re.compile(r"\b(?!join\b)([a-z]{3,10})[\s#-]*(\d{1,6})\b", re.IGNORECASE)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SPELLED = re.compile(
    rf"\b({'|'.join(WORDS)}) ({'|'.join(_TENS)})(?:[ -]({'|'.join(_UNITS)}))?\b", re.IGNORECASE
)


def make_code(chance: Random, collisions: int) -> str:
    """Two digits, and more only when those are getting used up."""
    digits = min(2 + collisions // 2, 6)
    return f"{chance.choice(WORDS).upper()}{chance.randrange(10 ** (digits - 1), 10**digits)}"


def with_its_digits(text: str) -> str:
    """Dictation may spell a code out: "maple forty two"."""

    def in_digits(found: re.Match[str]) -> str:
        units = _UNITS.index(found[3].lower()) + 1 if found[3] else 0
        return f"{found[1]}{_TENS.index(found[2].lower()) + 2}{units}"

    return _SPELLED.sub(in_digits, text)


def find_code(text: str, *, any_word: bool = False) -> tuple[str, str] | None:
    """The code in a text, and the rest of the text."""
    found = _KNOWN.search(text) or (_ANY.search(text) if any_word else None)
    if found is None:
        return None
    return f"{found[1].upper()}{found[2]}", f"{text[: found.start()]} {text[found.end() :]}"
