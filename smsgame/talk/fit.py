"""Fitting a text into as few segments as clarity allows."""

from enum import IntEnum

from msgspec import Struct

from smsgame.talk.gsm import segments

PROMPT_SEGMENTS = 2
MAX_SEGMENTS = 4


class Trim(IntEnum):
    """What is given up, in order. Each level includes those before it."""

    NOTHING = 0
    EXTRAS = 1  # welcome only when they are free
    DETAIL = 2  # the same facts in fewer words
    LABELS = 3  # card names before menu lines
    # From here on something is withheld, so only to keep a prompt or any text within its limit.
    TIPS = 4  # they keep for a later text
    MINOR_NEWS = 5
    LAST_MENU_LINE = 6
    # And from here on, only for the limit on any text. LOG has what was cut.
    PUBLIC_NEWS = 7
    OLD_NEWS = 8
    STORY = 9  # a long one, when the deal is also a phone's first text and first turn


class Part(Struct, frozen=True):
    """Some words, and what they become at each level of trimming."""

    text: str
    trims: dict[Trim, str] = {}

    def at(self, level: Trim) -> str:
        text = self.text
        for trim, shorter in self.trims.items():
            if trim <= level:
                text = shorter
        return text


Layout = list[list[Part]]  # lines, each of parts


def optional(text: str, trim: Trim = Trim.EXTRAS) -> Part:
    return Part(text, {trim: ""})


def fit(layout: Layout, *, is_prompt: bool) -> tuple[str, Trim]:
    """The fullest version among those that cost the fewest segments."""
    floor = PROMPT_SEGMENTS if is_prompt else 1
    free = Trim.LAST_MENU_LINE if is_prompt else Trim.LABELS
    best, best_level = _join(layout, Trim.NOTHING), Trim.NOTHING
    cost = segments(best)
    for level in sorted({trim for line in layout for part in line for trim in part.trims}):
        if cost <= floor or (level > free and cost <= MAX_SEGMENTS):
            break
        text = _join(layout, level)
        if (saved := segments(text)) < cost:
            best, best_level, cost = text, level, saved
    return best, best_level


def _join(layout: Layout, level: Trim) -> str:
    lines = (" ".join(filter(None, [part.at(level) for part in line])) for line in layout)
    return "\n".join(filter(None, lines))
