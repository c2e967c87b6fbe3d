"""The traits that an author gave, and whom each clue fits as a result."""

import re

from engine.cards import CLUES_BY_BACK, SUSPECTS, Card, Cards
from smsgame.casefile.casting import Pairs, cast
from smsgame.casefile.parsing import Suspect
from smsgame.casefile.typography import plain
from smsgame.casefile.wording import wording_faults
from smsgame.reading.names import key_of

_TRAIT = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")


def fits_by_trait(
    traits: dict[Card, str], suspects: list[Suspect], faults: list[str]
) -> dict[Card, Cards]:
    """Whom each clue fits, or nothing if the traits are at fault."""
    pairs = [(traits[clues[0]], traits[clues[1]]) for clues in CLUES_BY_BACK.values()]
    if found := _word_faults([trait for pair in pairs for trait in pair]):
        faults += found
        return {}
    wishes = [_wishes(suspect, pairs, found) for suspect in suspects]
    parts = cast([suspect.name for suspect in suspects], wishes, pairs, found)
    faults += found
    return {
        clue: tuple(s for s, part in zip(SUSPECTS, parts, strict=True) if trait in part)
        for clue, trait in traits.items()
        if not found
    }


def typed_traits(suspect: Suspect) -> list[str]:
    typed = suspect.traits if isinstance(suspect.traits, str) else " ".join(suspect.traits)
    return [word for word in _TRAIT.findall(plain(typed)) if word.lower() != "and"]


def _word_faults(traits: list[str]) -> list[str]:
    keys = [key_of(trait) for trait in traits]
    faults = []
    for n, trait in enumerate(traits):
        if misfits := wording_faults("trait", trait):
            faults += misfits
        elif not _TRAIT.fullmatch(trait):
            faults.append(f"the trait {trait!r} must be one word")
        elif keys[n] in keys[:n]:
            faults.append(f"the trait {trait!r} is used twice; all six must differ")
    return faults


def _wishes(suspect: Suspect, pairs: Pairs, faults: list[str]) -> set[str]:
    """The suspect's traits as the clues spell them, less any that are at fault."""
    known = {key_of(trait): trait for pair in pairs for trait in pair}
    typed = typed_traits(suspect)
    if strangers := [word for word in typed if key_of(word) not in known]:
        choices = ", ".join(" or ".join(pair) for pair in pairs)
        faults.append(
            f"{suspect.name} is {', '.join(map(repr, strangers))}, but the clues' traits are "
            f"{choices}"
        )
        return set()
    wishes = {known[key_of(word)] for word in typed}
    for first, second in pairs:
        if {first, second} <= wishes:
            faults.append(f"{suspect.name} cannot be both {first} and {second}")
            wishes -= {first, second}
    return wishes
