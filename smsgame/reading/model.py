"""The weights that `training` learns from the phrasebook, and the sums that apply them."""

import zlib
from functools import cache
from math import exp, sqrt

from msgspec import Struct, msgpack

import templates
from smsgame.reading import features
from smsgame.reading.features import Features
from smsgame.reading.labels import Label
from smsgame.reading.names import clean_name, key_of
from smsgame.reading.usage import Usage
from smsgame.reading.utterance import Utterance
from smsgame.reading.words import AROUND_A_NAME

WEIGHTS = templates.ROOT / "phrasebook" / "learned" / "weights.bin"
SHARPNESS = 5.0  # turns margins into probabilities; `bench.reading --folds` shows how truly
_NAME_MARGIN = 0.25
_NAME_LEAD = 0.3  # over any other word; with less, we would rather ask


class Linear(Struct, frozen=True):
    """A linear classifier, with a signed byte for each feature and class."""

    rows: dict[str, int]
    weights: bytes
    step: float  # what 1 in a byte stands for
    biases: list[float]

    def margins(self, groups: Features) -> list[float]:
        width, weights = len(self.biases), memoryview(self.weights).cast("b")
        totals = self.biases
        for group in groups:
            starts = [self.rows[feature] * width for feature in group if feature in self.rows]
            if starts:
                sums = map(sum, zip(*(weights[at : at + width] for at in starts), strict=True))
                scale = self.step / sqrt(len(group))  # so unknown words water the known ones down
                totals = [total + scale * it for total, it in zip(totals, sums, strict=True)]
        return totals


class Model(Struct, frozen=True):
    fingerprint: str  # of the examples that it learned from
    common: frozenset[str]
    ordinary: frozenset[str]  # every word in the phrasebook that is no one's name
    asides: frozenset[str]
    glue: frozenset[str]
    usage: dict[Label, Usage]
    labels: list[Label]
    of_texts: Linear
    of_names: Linear

    def likelihoods(self, said: Utterance) -> dict[Label, float]:
        """In proportion to each label's probability, before the situation is taken into account."""
        margins = self.of_texts.margins(features.of_text(said, self.common))
        return {label: exp(SHARPNESS * m) for label, m in zip(self.labels, margins, strict=True)}

    def strange_words(self, said: Utterance) -> int:
        return sum(not (token.meaning or token.word in self.common) for token in said.tokens)

    def name_in(self, said: Utterance) -> str | None:
        """The word by which the sender introduces themselves, if one stands out."""
        margins = {
            piece: self.of_names.margins(seen)[0]
            for piece, seen in features.of_pieces(said.text, self.common)
            if not piece[-1].isdecimal()  # a try at a code
            and not (piece.islower() and piece in self.common)
            and key_of(piece) not in AROUND_A_NAME
        }
        best, second = sorted([*margins.values(), -1, -1], reverse=True)[:2]
        if best < _NAME_MARGIN or best - second < _NAME_LEAD:
            return None
        return clean_name(max(margins, key=margins.__getitem__)) or None


@cache
def shipped() -> Model:
    return msgpack.decode(zlib.decompress(WEIGHTS.read_bytes()), type=Model)
