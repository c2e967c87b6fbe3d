"""How the phrasebook words each label: its clauses, its keywords, and the words that all share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from smsgame.reading.labels import ACTS, SMALL_TALK, Label
from smsgame.reading.words import Verb

Clauses = Mapping[Label, set[str]]  # as `features.wording` has them, with spaces between words

_EDGE = "|"
_KEYWORD_CLAUSES, _KEYWORD_SHARE = 4, 0.5
_GLUE_LABELS = 8
_OF_THE_GAME = {
    Label.PICK: {"@digit"},
    Label.PART: {"@colour", "@card"},
    **{label: {"@card"} for label in (Label.DISCARD, Label.SOLVE, Label.COOP, Label.ASK)},
    Label.PASS: {"block"},
    Label.NO: {"mind"},
}


class Usage(Struct, frozen=True):
    clauses: str  # all in one string, which is far smaller than a set of their pairs of words
    keywords: frozenset[str]
    everyday: frozenset[str]  # the clauses that small talk has too, such as "its fine"

    def joined_with(self, others: Sequence["Usage"]) -> "Usage":
        clauses = "".join(it.clauses for it in (self, *others))
        return Usage(clauses, self.keywords.union(*(it.keywords for it in others)), self.everyday)

    def has_clause(self, words: list[str]) -> bool:
        return " ".join([_EDGE, *words, _EDGE]) in self.clauses

    def pairs_known(self, words: list[str]) -> list[bool]:
        """For each gap between words, and for the two ends, whether some clause has the same."""
        return [f" {a} {b} " in self.clauses for a, b in pairwise([_EDGE, *words, _EDGE])]

    def foreign_words(self, words: list[str], glue: frozenset[str]) -> int:
        return sum(word not in glue and f" {word} " not in self.clauses for word in words)


def of_each(clauses: Clauses) -> dict[Label, Usage]:
    """A keyword is a command's own word, or one that mostly comes with this label, as "deputy"."""
    counts = {label: _word_counts(texts) for label, texts in clauses.items()}
    everywhere = sum(counts.values(), Counter[str]())
    small_talk = {clause for label in SMALL_TALK for clause in clauses[label]}
    found = {}
    for label in sorted(ACTS):
        least = {it: max(_KEYWORD_CLAUSES, _KEYWORD_SHARE * everywhere[it]) for it in counts[label]}
        keywords = {word for word, count in counts[label].items() if count >= least[word]}
        keywords |= _OF_THE_GAME.get(label, set()) | ({label.value} & {verb.value for verb in Verb})
        joined = f" {_EDGE} ".join(["", *sorted(clauses[label]), ""])
        found[label] = Usage(joined, frozenset(keywords), frozenset(clauses[label] & small_talk))
    return found


def glue(clauses: Clauses) -> frozenset[str]:
    """Words such as "can" and "the", which have a place in any request."""
    labels = Counter(word for label in ACTS for word in _word_counts(clauses[label]))
    return frozenset(word for word, count in labels.items() if count >= _GLUE_LABELS)


def _word_counts(clauses: set[str]) -> Counter[str]:
    return Counter(word for clause in clauses for word in set(clause.split()))
