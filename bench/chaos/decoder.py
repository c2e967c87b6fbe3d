"""Reads texts back into the messages that made them.

Its patterns are built from the templates themselves, so no rewording can blind the judge.
"""

import re
from collections import Counter
from dataclasses import dataclass
from typing import get_type_hints

from engine.cards import BACKS, Back, Card, Kind
from smsgame.casefile import load_cases
from smsgame.conversation.messages import Message, phrases
from smsgame.conversation.messages.base import Seat
from smsgame.writing.renderer import Renderer
from smsgame.writing.template import Blank, Form
from smsgame.writing.wording import Wording, load_wording

NAMES = ("Ann", "Bob", "Cy", "Di")
CASE = "pumpkin"
YOU = "you"


@dataclass(frozen=True)
class Said:
    message: type[Message]
    values: dict[str, str]  # as worded, except that the reader's own seat is always YOU
    start: int
    end: int


class Decoder:
    def __init__(self, wording: Wording | None = None) -> None:
        self._wording = wording or load_wording()
        case = load_cases(None)[CASE]
        words = self.words = Renderer(self._wording, case, 0).render
        self._you = words(phrases.You())
        self._patterns: dict[type[Message], list[tuple[re.Pattern[str], dict[str, str]]]] = {}
        self._blanks: dict[object, str] = {
            int: r"\d+",
            Seat: _any_of(self._you, *NAMES),
            Back: _any_of(*(words(phrases.Colour(back)) for back in BACKS)),
            Kind: _any_of(*(words(phrases.CardKind(kind)) for kind in Kind)),
            str: r"\w+",  # a clue's handle, which must not take in the comma after it
        }
        clue_cards = (
            self._regex(phrases.ClueCard, f, named=False) for f in self._forms(phrases.ClueCard)
        )
        suspects = (name for card, name in case.names.items() if card.kind is Kind.SUSPECT)
        self._blanks[Card] = "|".join([*clue_cards, _any_of(*suspects), self._blanks[Kind]])
        self._blanks[str] = r"\S+"  # anywhere else

    def find(self, text: str, *messages: type[Message]) -> list[Said]:
        """Each use of these messages, in order. Of two that overlap, the longer is believed."""
        found = [
            Said(message, implied | self._values(match), *match.span())
            for message in messages
            for pattern, implied in self._patterns_of(message)
            for match in pattern.finditer(text)
        ]
        kept: list[Said] = []
        for said in sorted(found, key=lambda said: (said.start, -said.end)):
            if not kept or said.start >= kept[-1].end:
                kept.append(said)
        return kept

    def cards(self, text: str) -> Counter[str]:
        cards: Counter[str] = Counter()
        for held in self.find(text, phrases.Held):
            cards[held.values["card"]] += int(held.values.get("copies", 1))
        return cards

    def _values(self, match: re.Match[str]) -> dict[str, str]:
        you = self._you.casefold()
        return {
            key: YOU if text.casefold() == you else text for key, text in match.groupdict().items()
        }

    def _forms(self, message: type[Message]) -> list[Form]:
        return list(dict.fromkeys(self._wording[message].forms.values()))

    def _patterns_of(self, message: type[Message]) -> list[tuple[re.Pattern[str], dict[str, str]]]:
        if message not in self._patterns:
            self._patterns[message] = [
                (
                    re.compile(rf"(?<!\w){self._regex(message, form)}", re.I),
                    self._implied(message, form),
                )
                for form in self._forms(message)
            ]
        return self._patterns[message]

    def _implied(self, message: type[Message], form: Form) -> dict[str, str]:
        """The seats that must be the reader's own for this form to be used."""
        template = self._wording[message]
        uses = [tags for tags, chosen in template.forms.items() if chosen == form]
        fields = enumerate(choice.field for choice in template.choices)
        return {field: YOU for n, field in fields if all(tags[n] == YOU for tags in uses)}

    def _regex(self, message: type[Message], form: Form, *, named: bool = True) -> str:
        hints, pieces, seen = get_type_hints(message, include_extras=True), [], set()
        for n, piece in enumerate(form):
            if not isinstance(piece, Blank):
                pieces.append(re.escape(piece))
                continue
            hint, anything = hints.get(piece.field), ".+" if n == len(form) - 1 else ".+?"
            known = (regex for kind, regex in self._blanks.items() if hint in (kind, kind | None))  # type: ignore[operator]
            name = f"P<{piece.field}>" if named and piece.field not in seen else ":"
            pieces.append(f"(?{name}{next(known, anything)})")
            seen.add(piece.field)
        return "".join(pieces)


def _any_of(*words: str) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
