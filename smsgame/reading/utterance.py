"""Text to `Utterance`: its words, and what each of them names. Decides nothing."""

import re
from collections.abc import Container
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Card
from smsgame.reading import noise
from smsgame.reading.codes import with_its_digits
from smsgame.reading.vocabulary import Token, Vocabulary
from smsgame.reading.words import HEDGES, JUST_NO, OPT_OUT, TAKING_BACK, Verb

MAX_WORDS = 40  # of a longer text only the two ends are read
_END = 160  # characters: room for half of those words

T = TypeVar("T")

_TAKE_FREE_TEXT = (Verb.NEW, Verb.JOIN, Verb.SOLO, Verb.NAME, Verb.ZONE)
_SIGN_OFF = re.compile(r"([.!?,~-])\s?(?:(?:love|from|yours),? )?(\w+)[ x.!]*\Z", re.IGNORECASE)
_LONGEST_SIGN_OFF = 30
_MOST_CLAUSES = 4
_A_WORD = re.compile(r"[^\W_]")
_ASKING_NICELY = (("could",), ("would",))
_SECOND_THOUGHTS = HEDGES | JUST_NO | TAKING_BACK


class Utterance(Struct, frozen=True):
    text: str  # without its signature
    words: tuple[str, ...]
    tokens: tuple[Token, ...]
    vocabulary: Vocabulary

    def all(self, kind: type[T]) -> list[T]:
        """Each distinct meaning of this type, in the order said."""
        return list(dict.fromkeys(t.meaning for t in self.tokens if isinstance(t.meaning, kind)))

    def names(self, *kinds: type) -> bool:
        return any(isinstance(token.meaning, kinds) for token in self.tokens)

    def has(self, verb: Verb) -> bool:
        # Verbs and kinds of card are both strings, and BLOCK is both, so compare by identity.
        return any(token.meaning is verb for token in self.tokens)

    def says(self, words: Container[str]) -> bool:
        return any(word in words for word in self.words)

    @property
    def asked(self) -> bool:
        """The question mark of "could you deal?" is only good manners."""
        is_a_request = self.words[:1] in _ASKING_NICELY and self.words[1:2] in (("you",), ("u",))
        return ("?" in self.text or "¿" in self.text) and not is_a_request

    @property
    def card(self) -> Card | None:
        """The suspect or clue named, where no player could be meant."""
        cards = [*self.all(Card), *(token.namesake for token in self.tokens if token.namesake)]
        return cards[0] if cards else None

    def clauses(self) -> list["Utterance"]:
        """Of a text with many, those at its two ends."""
        texts = [text for text in noise.clauses_of(self.text) if _A_WORD.search(text)]
        if len(texts) <= 1:
            return [self]
        del texts[_MOST_CLAUSES // 2 : -_MOST_CLAUSES // 2]
        return [_utterance(text, self.vocabulary, MAX_WORDS // 2) for text in texts]

    def without_guesses(self, real_words: Container[str]) -> "Utterance":
        """In a sentence, "care" is itself, and no slip for Cara."""
        tokens = [Token(t.word) if t.guessed and t.word in real_words else t for t in self.tokens]
        return replace(self, tokens=tuple(tokens))


def parse(body: str, vocabulary: Vocabulary) -> Utterance:
    text = with_its_digits(_two_ends(noise.tidy(body)))
    text = _without_own_name(_without_signature(text, vocabulary), vocabulary)
    return _utterance(text, vocabulary, MAX_WORDS)


def _two_ends(text: str) -> str:
    """Cut between words where there are any, since half of one may be a command."""
    if len(text) <= 2 * _END:
        return text
    head, tail = text[:_END], text[-_END:]
    return f"{head.rsplit(' ', 1)[0]} {tail.split(' ', 1)[-1]}"


def _utterance(text: str, vocabulary: Vocabulary, most_words: int) -> Utterance:
    words = noise.words_of(text)
    del words[most_words // 2 : -most_words // 2]
    return Utterance(text, tuple(words), tuple(vocabulary.tokens(words)), vocabulary)


def _without_signature(text: str, vocabulary: Vocabulary) -> str:
    """Drop a marked signature, or closing lines that look like one. Never a "no wait"."""
    body, signature = noise.split_signature(text)
    if not signature and "\n" in text:
        body, _, signature = text.partition("\n")
        if not _signs(noise.words_of(body), signature.strip(), vocabulary):
            return text
    return body if _SECOND_THOUGHTS.isdisjoint(noise.words_of(signature)) else text


def _without_own_name(text: str, vocabulary: Vocabulary) -> str:
    """As in "The green one, please. Love, Ann x"."""
    found = _SIGN_OFF.search(text[-_LONGEST_SIGN_OFF:])
    if found is None or noise.words_of(found[2]) != [vocabulary.own_name]:
        return text
    return text[: len(text) - len(found[0])] + found[1].strip(",-~")


def _signs(first_line: list[str], rest: str, vocabulary: Vocabulary) -> bool:
    words = noise.words_of(rest)
    if len(first_line) + len(words) > MAX_WORDS:
        return False
    first = vocabulary.tokens(first_line)
    if any(token.meaning in _TAKE_FREE_TEXT for token in first):
        return False
    if words[:1] == [vocabulary.own_name] and len(words) <= 2:
        return True
    commands = "".join(first_line) in OPT_OUT or any(t.meaning for t in first)
    goes_on = any(token.meaning and not token.guessed for token in vocabulary.tokens(words))
    return commands and rest[:1].isupper() and not goes_on
