"""What each word means at one table, typos and prefixes included."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.cards import Back, Card, Kind
from engine.case import Case
from smsgame.talk.names import key_of
from smsgame.talk.words import (
    CARD_NAMES,
    COMMAND_WORDS,
    LOOKALIKES,
    NUMBERS,
    SYNONYMS,
    TONES,
    Tone,
    Verb,
)


class Rival(Struct, frozen=True):
    seat: int


Meaning = Verb | Kind | Back | Card | Rival | Tone | int


class Token(Struct, frozen=True):
    word: str
    meaning: Meaning | None
    shaky: bool = False  # it may be this, or a different word altogether


_EXACT: dict[str, Meaning] = {**TONES, **NUMBERS, **SYNONYMS, **COMMAND_WORDS}
_NEVER_GUESSED = (Verb.SURE, Verb.START, Verb.TAKE, Verb.NEW, Verb.NAME)
_GUESSABLE = {word: it for word, it in COMMAND_WORDS.items() if it not in _NEVER_GUESSED}
_GLUED = re.compile(r"([a-z]+)(\d+)|(\d+)([a-z]+)")


class Vocabulary:
    def __init__(self, case: Case, names: Sequence[str] = ()) -> None:
        self._local: dict[str, Meaning] = {key_of(name): card for card, name in case.names.items()}
        self.at_a_table = bool(names)
        self._local.update((key_of(name), Rival(seat)) for seat, name in enumerate(names))

    def tokens(self, words: list[str]) -> list[Token]:
        tokens: list[Token] = []
        at = 0
        while at < len(words):
            if pair := self._pair(words[at : at + 2]):
                tokens.append(pair)
            elif words[at - 1 : at] == ["i"] and words[at] in TONES:
                tokens.append(
                    Token(words[at], TONES[words[at]])
                )  # "I will", with Will at the table
            else:
                tokens.extend(self._single(words[at]))
            at += 2 if pair else 1
        return _without_card_name_halves(tokens)

    def _pair(self, words: list[str]) -> Token | None:
        if len(words) < 2:
            return None
        joined = "".join(words)
        meaning = CARD_NAMES.get(" ".join(words)) or self._named(joined)
        # With both Ann and AnnA at the table, "ann a green" stays about Ann.
        return Token(joined, meaning) if meaning and words[0] not in self._local else None

    def _named(self, word: str) -> Meaning | None:
        return self._local.get(word) or (self._local.get(word[:-1]) if word[-1] == "s" else None)

    def _single(self, word: str) -> Iterator[Token]:
        if meaning := self._local.get(word) or _EXACT.get(word) or self._named(word):
            yield Token(word, meaning)
        elif word.isdecimal():
            yield Token(word, int(word[:9]))
        elif glued := _GLUED.fullmatch(word):
            for half in filter(None, glued.groups()):
                yield from self._single(half)
        else:
            yield self._guess(word)

    def _guess(self, word: str) -> Token:
        if len(word) < 3:
            return Token(word, None)
        known = {**_GUESSABLE, **self._local}
        close = [full for full in known if full.startswith(word)]
        if not close:
            slips = 2 if len(word) >= 8 else 1
            found = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=slips)
            close = [full for full, distance, _ in found if distance == found[0][1]]
        if len({known[full] for full in close}) != 1:
            return Token(word, None)
        return Token(word, known[close[0]], shaky=word in LOOKALIKES or word[0] != close[0][0])


def _without_card_name_halves(tokens: list[Token]) -> list[Token]:
    """Make "red hering" one card, as "red herring" is."""
    return [
        token
        for token, following in zip(tokens, [*tokens[1:], None], strict=False)
        if not (
            token.meaning is Back.RED
            and following
            and following.meaning is Kind.RED_HERRING
            and not following.word.startswith("red")
        )
    ]
