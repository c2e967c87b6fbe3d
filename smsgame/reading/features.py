"""What the classifier sees of a text. Names are masked, so that one table's lesson fits all."""

import re
import unicodedata
from collections.abc import Container
from itertools import pairwise

from engine.cards import Back, Card, Kind
from smsgame.reading.codes import find_code
from smsgame.reading.names import key_of, name_pieces
from smsgame.reading.noise import clauses_of, words_of
from smsgame.reading.utterance import MAX_WORDS, Utterance
from smsgame.reading.vocabulary import Rival, Token
from smsgame.reading.words import NEGATIONS, Verb
from smsgame.reading.zones import places_in

Features = list[set[str]]  # in groups, each of which counts the same whatever its size

_RARE = "_"
_CODE = "joincode"
_STAND_INS = {
    **dict.fromkeys(("he", "she", "they", "him", "her", "them", "his", "their"), "@rival"),
    **{f"@{kind}": "@card" for kind in Kind},
}
_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_SHORT_CLAUSE = 4
_LONGEST_WORD = 14
_MOST_LETTERS = 160
_NEGATED_WORDS = 3


def of_text(said: Utterance, common: Container[str]) -> Features:
    """Its words, the letters in them, and its outline. `common` has the usual words."""
    words = _masked(said, common)
    emoji = [char for char in said.text[:_MOST_LETTERS] if unicodedata.category(char) == "So"]
    shapes = [word if word in common or word[0] == "@" else _RARE for word in words]
    grams = {*words, *emoji, *_pairs(["^", *words, "$"]), *_pairs(["^", *shapes, "$"])}
    grams |= {f"~{token.meaning}" for token in said.tokens if isinstance(token.meaning, Verb)}
    for at, word in enumerate(words):
        if word in NEGATIONS or word == "no":
            grams |= {f"not>{after}" for after in words[at + 1 : at + 1 + _NEGATED_WORDS]}
    return [grams, _letters(words), _outline(said, words, shapes, emoji)]


def of_pieces(text: str, common: Container[str]) -> list[tuple[str, Features]]:
    """Each word as typed, with what may show it to be the sender's name."""
    pieces = name_pieces(_without_its_code(text))[:MAX_WORDS]
    keys = [key if (key := key_of(p)) in common or key == _CODE else _RARE for p in pieces]
    near = ["^", "^", *keys, "$", "$"]
    found = []
    for at, piece in enumerate(pieces):
        far_left, left, own, right, far_right = near[at : at + 5]
        look = f"{own == _RARE} {piece.istitle() and at > 0}"
        features = {f"is {own}", f"looks {look}", f"< {left}", f"> {right}", f"<> {left} {right}"}
        features |= {f"<< {far_left} {left}", f">> {right} {far_right}", f"<{left} {look}"}
        features |= {"owns"} if piece.lower().endswith("'s") else set()
        found.append((piece, [features]))
    return found


def wording(said: Utterance, common: Container[str]) -> list[str]:
    """Its words, made alike wherever a difference would not change what is meant."""
    return [_STAND_INS.get(word) or _DRAWN_OUT.sub(r"\1", word) for word in _masked(said, common)]


def _masked(said: Utterance, common: Container[str]) -> list[str]:
    tokens = said.tokens
    if (text := _without_its_code(said.text)) != said.text:
        tokens = tuple(said.vocabulary.tokens(words_of(text)[:MAX_WORDS]))
    words = ["@case" if t.word in said.vocabulary.cases else _mask(t) for t in tokens]
    words = " ".join(words).replace("do not", "dont").split()
    for start, end, _ in reversed(list(places_in(words))):
        if end - start > 1 or words[start] not in common:
            words[start:end] = ["@place"]
    return words


def _mask(token: Token) -> str:
    match token.meaning:
        case _ if token.shaky and not isinstance(token.meaning, int):
            return token.word
        case Rival():
            return "@rival"
        case Card() as card:
            return "@suspect" if card.kind is Kind.SUSPECT else token.word
        case Back():
            return "@colour"
        case Kind() as kind if token.word not in ("fair", "crime", "scene", "fish"):
            return f"@{kind}"
        case int(number) if token.word not in ("one", "first", "second"):
            return "@digit" if 1 <= number <= 9 else "@number"
        case Verb() as verb if token.guessed:
            return verb.value
    return "@time" if token.word[0].isdecimal() else token.word


def _without_its_code(text: str) -> str:
    found = find_code(text)
    if found is None:
        return text
    word, digits = found[0].rstrip("0123456789"), found[0].lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    return re.sub(rf"{word}[\s#-]*{digits}", _CODE, text, flags=re.IGNORECASE)


def _pairs(words: list[str]) -> set[str]:
    return {f"{first} {second}" for first, second in pairwise(words)}


def _letters(words: list[str]) -> set[str]:
    """Runs of three and four letters, by which a typo or another ending is still recognised."""
    text = " ".join(word[:_LONGEST_WORD] for word in words if word[0] != "@")[:_MOST_LETTERS]
    spelled = [f" {word} " for word in text.split()]
    return {f"#{w[at : at + n]}" for w in spelled for n in (3, 4) for at in range(len(w) - n + 1)}


def _outline(said: Utterance, words: list[str], shapes: list[str], emoji: list[str]) -> set[str]:
    """What is named, and each short clause whole: "1, I'm in a meeting" has a digit alone."""
    masks = sorted({word for word in words if word[0] == "@"})
    outline = {f"names {' '.join(masks)}", f"length {len(words).bit_length()}"}
    outline |= {f"rare {min(shapes.count(_RARE), 3)}", f"asked {said.asked}"}
    if len(words) <= _SHORT_CLAUSE:
        outline.add(f"= {' '.join(words or emoji[:1])}")
    masked = {token.word: _mask(token) for token in said.tokens}
    clauses = clauses_of(said.text)
    for clause in map(words_of, clauses[:1] + clauses[-1:] if len(clauses) > 1 else ()):
        if len(clause) <= _SHORT_CLAUSE:
            outline.add(f"= {' '.join(masked.get(word, word) for word in clause)}")
    return outline
