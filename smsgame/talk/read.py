"""Text to `Utterance`: which words were said, and in what tone. Decides nothing."""

from enum import Enum, auto
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from smsgame.talk import noise
from smsgame.talk.vocabulary import Rival, Token, Vocabulary
from smsgame.talk.words import (
    AROUND_A_COMMAND,
    AROUND_A_PICK,
    OPT_IN,
    QUESTION_OPENERS,
    REMARKS,
    TONES,
    WHOLE_MESSAGE,
    Tone,
    Verb,
)

MAX_WORDS = 40  # no command is this long, so a longer text is not searched for one

T = TypeVar("T")

_MOVE_WORDS = frozenset({"steal", "swap", "search", "discard", "solve", "block", "pass"})
_SOFT = (Tone.FILLER, Tone.CHATTER, Tone.GREETING)


class Sort(Enum):
    WORDS = auto()
    IGNORED = auto()  # a reaction or an auto-reply
    CHATTER = auto()
    OPT_OUT = auto()
    EMPTY = auto()


class Utterance(Struct, frozen=True):
    sort: Sort
    text: str = ""  # without its signature
    words: tuple[str, ...] = ()
    tokens: tuple[Token, ...] = ()
    asked: bool = False

    def all(self, kind: type[T]) -> list[T]:
        """Each distinct meaning of this type, in the order said."""
        return list(dict.fromkeys(t.meaning for t in self.tokens if isinstance(t.meaning, kind)))

    def names(self, *kinds: type) -> bool:
        return any(isinstance(token.meaning, kinds) for token in self.tokens)

    def has(self, *meanings: Verb | Tone) -> bool:
        # Verbs and kinds of card are both strings, and BLOCK is both, so compare by identity.
        return any(token.meaning is meaning for token in self.tokens for meaning in meanings)

    @property
    def only_verb(self) -> Verb | None:
        """The verb, when the text is that verb and at most some filler."""
        tokens = [token for token in self.tokens if token.meaning not in _SOFT]
        if len({token.meaning for token in tokens}) == 1 and not tokens[0].shaky:
            return tokens[0].meaning if isinstance(tokens[0].meaning, Verb) else None
        return None

    @property
    def only_numbers(self) -> bool:
        """As in "1 or 2?"."""
        others = [t for t in self.tokens if not isinstance(t.meaning, int)]
        return self.names(int) and all(t.meaning is Tone.EITHER for t in others)

    @property
    def is_bare(self) -> bool:
        """Nothing but game words, and the few others that a command is dressed in."""
        return all(_is_game_word(token) or token.word in AROUND_A_COMMAND for token in self.tokens)

    @property
    def opts_in(self) -> bool:
        return " ".join(self.words) in OPT_IN

    @property
    def unknown(self) -> int:
        return sum(token.meaning is None for token in self.tokens)

    @property
    def doubtful(self) -> bool:
        """It may not mean what its game words say, so it must not be acted on unconfirmed."""
        hedged = (None, Tone.NEGATION, Tone.EITHER)
        if self.asked or any(token.shaky or token.meaning in hedged for token in self.tokens):
            return True
        pairs = zip(self.tokens, self.tokens[1:], strict=False)
        about_a_rival = any(
            isinstance(a.meaning, Rival) and b.word in ("will", "would") for a, b in pairs
        )
        remarks = [t for t in self.tokens if t.word in REMARKS and isinstance(t.meaning, Tone)]
        return about_a_rival or (bool(remarks) and "uncovered" not in self.words)

    @property
    def is_small_talk(self) -> bool:
        return self.unknown > 1 and self.unknown >= sum(map(_is_game_word, self.tokens))

    @property
    def pick(self) -> int | None:
        """The number, if this is nothing but the choice of a numbered line."""
        tokens = [token for token in self.tokens if token.word not in AROUND_A_PICK]
        if len(tokens) == 2 and tokens[1].word == "one" and tokens[0].word.isalpha():
            del tokens[1]  # "the second one"
        if len(tokens) == 1 and isinstance(tokens[0].meaning, int) and not self.asked:
            return tokens[0].meaning
        return None


def read(body: str, vocabulary: Vocabulary) -> Utterance:
    if noise.is_reaction(body):
        return Utterance(Sort.IGNORED)
    whole = noise.tidy(body)
    all_words = noise.words_of(whole)
    plain = " ".join(all_words)
    text = _without_signature(whole, vocabulary) if len(all_words) <= MAX_WORDS else whole
    words = tuple(all_words if text is whole else noise.words_of(text))
    said = " ".join(words)
    if noise.is_opt_out(plain) or (text is not whole and noise.is_opt_out(said)):
        return Utterance(Sort.OPT_OUT)
    if "wrong number" in said and not vocabulary.at_a_table:  # a player means a menu's number
        return Utterance(Sort.OPT_OUT)
    if noise.is_auto_reply(said) and _MOVE_WORDS.isdisjoint(words):
        return Utterance(Sort.IGNORED)
    asked = "?" in text or "¿" in text
    if not words:
        if asked:
            return Utterance(Sort.WORDS, text, tokens=(Token("?", Verb.HELP),))
        return Utterance(Sort.CHATTER if body.strip() else Sort.EMPTY)
    if said in WHOLE_MESSAGE:
        return Utterance(Sort.WORDS, text, words, (Token(said, WHOLE_MESSAGE[said]),), asked)
    if len(words) > MAX_WORDS:
        return Utterance(Sort.WORDS, tokens=(Token("", None),) * 2)
    tokens = tuple(vocabulary.tokens(list(words)))
    meanings = {token.meaning for token in tokens}
    asked = asked or Tone.WHAT in meanings or (words[0] in QUESTION_OPENERS and len(words) > 1)
    chatter = (
        Tone.CHATTER in meanings
        and not asked
        and all(token.meaning in _SOFT or token.word == "one" for token in tokens)
    )
    utterance = Utterance(Sort.WORDS, text, words, tokens, asked)
    chatter = (chatter and utterance.pick is None) or said == "got it"
    return replace(utterance, sort=Sort.CHATTER) if chatter else utterance


def _without_signature(text: str, vocabulary: Vocabulary) -> str:
    """Drop a marked signature, or closing lines with no game word in them. Never a "no wait"."""
    body, signature = noise.split_signature(text)
    if not signature and "\n" in text:
        body, _, signature = text.partition("\n")
        first, rest = (vocabulary.tokens(noise.words_of(part)) for part in (body, signature))
        takes_a_name = any(token.meaning in _TAKES_FREE_TEXT for token in first)
        if takes_a_name or not any(map(_is_game_word, first)) or any(map(_is_game_word, rest)):
            return text
    if not signature or any(TONES.get(w) is Tone.NEGATION for w in noise.words_of(signature)):
        return text
    return body


_TAKES_FREE_TEXT = (Verb.NEW, Verb.JOIN, Verb.SOLO, Verb.NAME, Verb.ZONE)


def _is_game_word(token: Token) -> bool:
    return not (token.meaning is None or token.shaky or isinstance(token.meaning, Tone))
