"""Whether the phrasebook has a precedent for a text, which is the second witness that acting needs.

The classifier only says which label a text is most like, and "let her sleep" is most like a Pass.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise

from engine.cards import Back, Card, Kind
from smsgame.reading import features
from smsgame.reading.labels import Label
from smsgame.reading.model import Model
from smsgame.reading.usage import Usage
from smsgame.reading.utterance import Utterance
from smsgame.reading.vocabulary import Rival

_LONGEST_ASIDE = 6  # words
_WORDS_PER_SLIP = 5
_A_SENTENCE = 5  # words; a shorter phrase with a keyword is as often an idiom: "good deal"
_OF_SEVERAL_PARTS = (Label.STEAL, Label.SWAP, Label.SEARCH)


class Precedent(Enum):
    NONE = auto()
    FAINT = auto()  # a whole sentence, with a keyword somewhere in it
    LOOSE = auto()  # put much as some line is
    CLOSE = auto()  # a clause has a keyword, and is put just as the lines are


def find(label: Label, alike: Sequence[Label], said: Utterance, model: Model) -> Precedent:
    """Among the lines of `label`, and of any that come to the same here."""
    usage = model.usage[label].joined_with([model.usage[it] for it in alike])
    found, all_familiar, one_is_phrased = Precedent.NONE, True, False
    words = features.wording(said, model.common)
    if len(words) >= _A_SENTENCE and (usage.keywords & {*words} or _names_its_parts(label, said)):
        found = Precedent.FAINT
    for clause in said.clauses():
        clause = clause.without_guesses(model.common)
        cores = list(_without_asides(features.wording(clause, model.common), model.asides))
        if all(_colours_something_else(core, usage, model.glue) for core in cores):
            return Precedent.NONE
        phrased = [core for core in cores if core and all(usage.pairs_known(core))]
        if any(usage.keywords.intersection(core) for core in phrased):
            return Precedent.CLOSE
        opens_alike = any(usage.pairs_known(core[:1])[0] for core in cores if core)
        if any(_uses_a_keyword(core, usage, model.glue) for core in cores) or (
            opens_alike and _names_its_parts(label, clause)
        ):
            found = Precedent.LOOSE
        one_is_phrased |= bool(phrased) and usage.everyday.isdisjoint(map(" ".join, phrased))
        all_familiar &= any(not usage.foreign_words(core, model.glue) for core in cores)
    # With no keyword to go by, "let him, I'll get milk" may be about milk.
    return Precedent.LOOSE if one_is_phrased and all_familiar else found


def _uses_a_keyword(words: list[str], usage: Usage, glue: frozenset[str]) -> bool:
    """As the lines do, unlike "big deal" and "start the oven". A long clause has some leeway."""
    leeway, known = len(words) // _WORDS_PER_SLIP, usage.pairs_known(words)
    fits = any if leeway else all
    in_place = any(fits(known[at : at + 2]) for at, it in enumerate(words) if it in usage.keywords)
    return known[0] and in_place and usage.foreign_words(words, glue) <= leeway


def _colours_something_else(words: list[str], usage: Usage, glue: frozenset[str]) -> bool:
    """As in "grab Cara's blue bag"."""
    pairs = zip(pairwise(words), usage.pairs_known(words)[1:], strict=False)
    return any(it == "@colour" and not (known or then in glue) for (it, then), known in pairs)


def _names_its_parts(label: Label, said: Utterance) -> bool:
    """Small talk does not name a rival and a colour, or a spot and a card."""
    parts = sum(map(said.names, (Rival, Back, int))) + said.names(Kind, Card)
    return label in _OF_SEVERAL_PARTS and parts >= 2


def _without_asides(words: list[str], asides: frozenset[str]) -> Iterator[list[str]]:
    """The clause, and what is left of it as asides are taken off either end."""
    starts, ends = [0], [len(words)]
    for start in starts:
        reach = range(start + 1, min(start + _LONGEST_ASIDE, len(words)) + 1)
        starts += [at for at in reach if at not in starts and " ".join(words[start:at]) in asides]
    for end in ends:
        reach = range(max(end - _LONGEST_ASIDE, 0), end)
        ends += [at for at in reach if at not in ends and " ".join(words[at:end]) in asides]
    return (words[start:end] for start in starts[:4] for end in ends[:4] if start <= end)
