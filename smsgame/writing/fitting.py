"""Fitting a text into as few segments as clarity allows."""

from enum import IntEnum

from msgspec import Struct

from smsgame.conversation.messages import Message, Words
from smsgame.gsm import MAX_SEGMENTS, segments
from smsgame.writing.renderer import Renderer

PROMPT_SEGMENTS = 2


class Trim(IntEnum):
    """What is given up, in order. Each level includes those before it."""

    NOTHING = 0
    EXTRAS = 1  # welcome only when they are free
    DETAIL = 2  # the same facts in fewer words
    LABELS = 3  # card names before menu lines
    # From here on something is withheld, so only to keep a prompt or any text within its limit.
    TIPS = 4  # they keep for a later text
    MINOR_NEWS = 5
    # And from here on, only for the limit on any text. LOG has what was cut.
    PUBLIC_NEWS = 6
    OLD_NEWS = 7
    STORY = 8  # a long one, when the deal is also a phone's first text and first turn


class Part(Struct, frozen=True):
    """Some messages, and what they become at each level of trimming."""

    says: Words
    trims: dict[Trim, Words] = {}

    def at(self, level: Trim) -> Words:
        says = self.says
        for trim, shorter in self.trims.items():
            if trim <= level:
                says = shorter
        return says


Layout = list[list[Part]]  # lines, each of parts


def part(*messages: Message) -> Part:
    return Part(messages)


def optional(says: Words, trim: Trim = Trim.EXTRAS) -> Part:
    return Part(says, {trim: ()})


def fit(layout: Layout, renderer: Renderer, *, squeeze: bool = False) -> tuple[str, Trim]:
    """The fullest version among those that cost the fewest segments.

    With `squeeze`, even tips and minor news give way, but only to reach `PROMPT_SEGMENTS`.
    """
    rendered: dict[int, str] = {}  # most messages are in every version

    def version(level: Trim) -> str:
        lines = []
        for line in layout:
            said = []
            for part in line:
                if says := part.at(level) if level else part.says:
                    if id(says) not in rendered:
                        rendered[id(says)] = renderer.sentences(says)
                    said.append(rendered[id(says)])
            lines.append(" ".join(filter(None, said)))
        return "\n".join(filter(None, lines))

    floor = PROMPT_SEGMENTS if squeeze else 1
    free = Trim.MINOR_NEWS if squeeze else Trim.LABELS
    best, best_level = version(Trim.NOTHING), Trim.NOTHING
    cost = segments(best)
    for level in sorted({trim for line in layout for part in line for trim in part.trims}):
        if cost <= floor or (level > free and cost <= MAX_SEGMENTS):
            break
        text = version(level)
        if (saved := segments(text)) < cost:
            best, best_level, cost = text, level, saved
    return best, best_level
