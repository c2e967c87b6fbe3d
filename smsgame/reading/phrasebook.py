"""The phrasebook's lines, as the examples that `training` learns from."""

import re
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from zlib import crc32

from msgspec import Struct

import templates
from engine.cards import SUSPECTS
from smsgame.reading import features
from smsgame.reading.features import Features
from smsgame.reading.labels import MOODS, WITH_NAMES, Label
from smsgame.reading.names import key_of, name_pieces
from smsgame.reading.noise import words_of
from smsgame.reading.usage import Clauses
from smsgame.reading.utterance import Utterance, parse
from smsgame.reading.vocabulary import Vocabulary

FOLDER = templates.ROOT / "phrasebook"

# Every line is written as if at one table.
_SUSPECTS = ("Cook", "Valet", "Nanny", "Vicar", "Major", "Judge", "Baker", "Poet")
_RIVALS = ("Bob", "Cara", "Eli")
_CASES = ("pumpkin", "museum")
_SEATED = Vocabulary(dict(zip(SUSPECTS, _SUSPECTS, strict=True)), _RIVALS, cases=_CASES)
_UNSEATED = Vocabulary({}, cases=_CASES)

_MARKED = re.compile(r"\[(\w+)\]|\{[^}]*\}")
_COMMON_IN_LINES = 3
_LONGEST_TO_PAD = 36
_NEVER_PADDED = MOODS | {Label.GREETING, Label.AUTOMATIC}


class Line(Struct, frozen=True):
    label: Label
    text: str  # with [a name] and {a place} marked

    def said(self, common: frozenset[str]) -> Utterance:
        vocabulary = _UNSEATED if self.label in WITH_NAMES else _SEATED
        return parse(re.sub(r"[][{}]", "", self.text), vocabulary).without_guesses(common)


class Examples(Struct, frozen=True):
    common: frozenset[str]
    ordinary: frozenset[str]
    asides: frozenset[str]
    clauses: Clauses
    texts: list[tuple[Features, Label]]
    names: list[tuple[Features, bool]]

    def fingerprint(self) -> str:
        """Changes with any line, or with what is seen of it. It is the same on every machine."""
        words = map(sorted, (self.ordinary, self.asides, *self.clauses.values()))
        digest = sha256(ascii([*words]).encode())
        for groups, answer in (*self.texts, *self.names):
            digest.update(f"{answer} {[sorted(group) for group in groups]!a}".encode())
        return digest.hexdigest()


def lines() -> list[Line]:
    return [
        Line(Label(path.stem), text)
        for path in sorted(FOLDER.glob("*.txt"))
        for text in _read(path)
    ]


def _padded(lines: list[Line]) -> Iterator[Line]:
    """Lines again with an aside before or after, which teaches that an aside changes nothing."""
    asides = _read(FOLDER / "asides.list")
    for line in lines:
        luck = crc32(line.text.encode())  # so that a new line leaves the others as they were
        if len(line.text) <= _LONGEST_TO_PAD and line.label not in _NEVER_PADDED:
            aside, joint = asides[luck % len(asides)], (". ", ", ", " ")[luck // 1000 % 3]
            parts = (aside, line.text) if luck // 500 % 2 else (line.text, aside)
            yield Line(line.label, joint.join(parts))


def _read(path: Path) -> list[str]:
    return [text for text in path.read_text("utf-8").splitlines() if text]


def examples(lines: list[Line]) -> Examples:
    counts = Counter(word for line in lines for word in set(words_of(_MARKED.sub("", line.text))))
    cast = {f"{name.lower()}{ending}" for name in _RIVALS for ending in ("", "s")}
    places = {it.lower() for line in lines for it in re.findall(r"\{(\w+)\}", line.text)}
    common = frozenset(w for w, n in counts.items() if n >= _COMMON_IN_LINES) - cast - places
    texts, names = [], []
    for line in (*lines, *_padded(lines)):
        said = line.said(common)
        texts.append((features.of_text(said, common), line.label))
        if line.label in WITH_NAMES:
            own = {name.lower() for name in _MARKED.findall(line.text)}
            for text in (said.text, said.text.lower()):
                pieces = features.of_pieces(text, common)
                names += [(seen, piece.lower() in own) for piece, seen in pieces]
    asides = (Line(Label.LIFE, text).said(common) for text in _read(FOLDER / "asides.list"))
    return Examples(
        common,
        _ordinary_words(lines),
        frozenset(" ".join(features.wording(aside, common)) for aside in asides),
        {label: _wordings(lines, label, common) for label in Label},
        texts,
        names,
    )


def _ordinary_words(lines: list[Line]) -> frozenset[str]:
    """Those that some line has in lower case, unless they are names too."""
    marked = (name for line in lines for name in _MARKED.findall(line.text))
    names = {key_of(name) for name in (*_RIVALS, *marked, *_read(FOLDER / "names.list"))}
    pieces = (piece for line in lines for piece in name_pieces(line.text))
    return frozenset(key_of(piece) for piece in pieces if piece.islower()) - names


def _wordings(lines: list[Line], label: Label, common: frozenset[str]) -> set[str]:
    clauses = (it for line in lines if line.label is label for it in line.said(common).clauses())
    return {" ".join(features.wording(it.without_guesses(common), common)) for it in clauses}
