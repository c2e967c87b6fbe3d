"""`make phrasebook`: learn the weights. The server never imports this, nor what it needs."""

import zlib
from collections import Counter
from collections.abc import Sequence
from math import sqrt

import numpy
from msgspec import msgpack
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from smsgame.reading import phrasebook, usage
from smsgame.reading.features import Features
from smsgame.reading.gazetteer import write_places
from smsgame.reading.labels import Label
from smsgame.reading.model import WEIGHTS, Linear, Model

_FIT = 0.7  # how closely; chosen by cross-validation
_LEAST_WEIGHT = 0.06  # dropping smaller ones costs no accuracy, and most of the file


def train(examples: phrasebook.Examples) -> Model:
    of_texts, labels = _fit(examples.texts, _FIT)
    of_names, _ = _fit(examples.names, 3 * _FIT)
    return Model(
        examples.fingerprint(),
        examples.common,
        examples.ordinary,
        examples.asides,
        usage.glue(examples.clauses),
        usage.of_each(examples.clauses),
        [*map(Label, labels)],
        of_texts,
        of_names,
    )


def _fit(examples: Sequence[tuple[Features, object]], fit: float) -> tuple[Linear, list[str]]:
    seen = Counter(feature for groups, _ in examples for group in groups for feature in group)
    rows = [
        # A run of letters that only one line has says no more than that line's word does.
        {f: 1 / sqrt(len(group)) for group in groups for f in group if seen[f] > 1 or f[0] != "#"}
        for groups, _ in examples
    ]
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(rows)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    machine = LinearSVC(C=fit, random_state=0).fit(matrix, [str(it) for _, it in examples])
    weights = numpy.where(abs(machine.coef_) < _LEAST_WEIGHT, 0, machine.coef_).T
    kept, step = weights.any(axis=1), float(abs(weights).max() / 127)
    linear = Linear(
        {str(name): row for row, name in enumerate(vectorizer.get_feature_names_out()[kept])},
        (weights[kept] / step).round().astype("int8").tobytes(),
        step,
        machine.intercept_.tolist(),
    )
    return linear, machine.classes_.tolist()


if __name__ == "__main__":
    write_places()
    model = train(phrasebook.examples(phrasebook.lines()))
    WEIGHTS.write_bytes(zlib.compress(msgpack.encode(model, order="deterministic"), 9))
