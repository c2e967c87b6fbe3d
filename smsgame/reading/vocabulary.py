"""What each word names at one table, typos and prefixes included."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.cards import Back, Card, Kind
from smsgame.reading.names import key_of
from smsgame.reading.words import (
    AROUND_A_MOVE,
    AROUND_A_PICK,
    CARD_NAMES,
    COMMAND_WORDS,
    LOOKALIKES,
    NO_NAMES,
    NUMBERS,
    SOUND_ALIKES,
    SYNONYMS,
    Verb,
)


class Rival(Struct, frozen=True):
    seat: int


Meaning = Verb | Kind | Back | Card | Rival | int


class Token(Struct, frozen=True):
    word: str
    meaning: Meaning | None = None
    guessed: bool = False  # from a typo or a prefix
    shaky: bool = False  # and it may well be a different word altogether
    namesake: Card | None = None  # a card that has this rival's name, and may be what is meant


_EXACT: dict[str, Meaning] = {**NUMBERS, **SYNONYMS, **COMMAND_WORDS}
_NEVER_GUESSED = (Verb.SURE, Verb.START, Verb.NEW, Verb.NAME)
_GUESSABLE = {word: it for word, it in COMMAND_WORDS.items() if it not in _NEVER_GUESSED}
_GLUED = re.compile(r"([a-z]+)(\d+)")
_PLAIN = AROUND_A_MOVE | AROUND_A_PICK | NO_NAMES
_OWNERS = ("the", "a", "my", "his", "her")
_LONGEST_TYPO = 16


class Vocabulary:
    def __init__(
        self,
        cards: Mapping[Card, str],
        players: Sequence[str] = (),
        seat: int | None = None,
        cases: Collection[str] = (),
    ) -> None:
        """`seat` is the sender's, and `cases` are the names of those that could be played."""
        self.cases = cases
        self.own_name = None if seat is None else key_of(players[seat])
        self._cards = {key_of(name): card for card, name in cards.items()}
        self._local: dict[str, Meaning] = dict(self._cards)
        for number, key in enumerate(map(key_of, players)):
            if number != seat or key not in self._cards:  # no move is aimed at oneself
                self._local[key] = Rival(number)

    def tokens(self, words: Sequence[str]) -> list[Token]:
        tokens: list[Token] = []
        at = 0
        while at < len(words):
            if pair := self._pair(words[at : at + 2]):
                tokens.append(pair)
            elif tokens and (token := self._after(tokens[-1], words[at])):
                tokens.append(token)
            else:
                tokens.extend(self._single(words[at]))
            at += 2 if pair else 1
        return _without_card_name_halves(tokens)

    def _after(self, before: Token, word: str) -> Token | None:
        """A word that the one before it explains."""
        if before.word == "i" and word in ("will", "may"):
            return Token(word)  # even with Will at the table
        if before.word in ("spot", "number", "option") and word in SOUND_ALIKES:
            return Token(word, SOUND_ALIKES[word], shaky=word in ("to", "for"))
        if word == "read" and (isinstance(before.meaning, Rival) or before.word in _OWNERS):
            return Token("red", Back.RED)
        if before.word == "red" and word.endswith("ring"):
            return Token("herring", Kind.RED_HERRING)
        return None

    def _pair(self, words: Sequence[str]) -> Token | None:
        # With both Ann and AnnA at the table, "ann a green" stays about Ann.
        if len(words) < 2 or words[0] in self._local:
            return None
        kind = CARD_NAMES.get(" ".join(words))
        return Token("".join(words), kind) if kind else self._named("".join(words))

    def _named(self, word: str) -> Token | None:
        if meaning := self._local.get(word):
            namesake = self._cards.get(word) if isinstance(meaning, Rival) else None
            return Token(word, meaning, namesake=namesake)
        owner = self._local.get(word[:-1]) if word[-1] == "s" and word not in _EXACT else None
        return Token(word, owner) if owner else None

    def _single(self, word: str) -> Iterator[Token]:
        if named := self._named(word):
            yield named
        elif word in _EXACT or word in _PLAIN:
            yield Token(word, _EXACT.get(word))
        elif word.isdecimal():
            yield Token(word, int(word[:9]))
        elif (glued := _GLUED.fullmatch(word)) and glued[1] in {*COMMAND_WORDS, *_PLAIN}:
            for half in glued.groups():  # "search4"
                yield from self._single(half)
        else:
            yield self._guess(word)

    def _guess(self, word: str) -> Token:
        if not 3 <= len(word) <= _LONGEST_TYPO:
            return Token(word)
        known = self._by_initial.get(word[0], {}) | (self._rivals if len(word) > 3 else {})
        close = [full for full in known if full.startswith(word)]
        if not close:
            slips = 2 if len(word) >= 8 else 1
            found = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=slips)
            close = [full for full, distance, _ in found if distance == found[0][1]]
        if len({known[full] for full in close}) != 1:
            return Token(word)
        meaning = known[close[0]]
        namesake = self._cards.get(close[0]) if isinstance(meaning, Rival) else None
        return Token(word, meaning, guessed=True, shaky=word in LOOKALIKES, namesake=namesake)

    @cached_property
    def _rivals(self) -> dict[str, Meaning]:
        """Whose spelling a friend may not know: Kara, or Kara's, for Cara."""
        rivals = {key: it for key, it in self._local.items() if isinstance(it, Rival)}
        return {key + end: it for key, it in rivals.items() if len(key) > 3 for end in ("", "s")}

    @cached_property
    def _by_initial(self) -> dict[str, dict[str, Meaning]]:
        """A slip in the first letter more often makes another word: "clock" is no BLOCK."""
        found: dict[str, dict[str, Meaning]] = {}
        for word, meaning in {**_GUESSABLE, **self._local}.items():
            found.setdefault(word[:1], {})[word] = meaning
        return found


def _without_card_name_halves(tokens: list[Token]) -> list[Token]:
    """Make "red hering" one card, as "red herring" is, and "full co-op" too."""
    return [
        token
        for token, after in zip(tokens, [*tokens[1:], Token("")], strict=False)
        if not (token.word == "full" and after.meaning is Kind.FULL_COOPERATION)
        and not (token.word == "red" and after.meaning is Kind.RED_HERRING and after.word[0] == "h")
    ]
