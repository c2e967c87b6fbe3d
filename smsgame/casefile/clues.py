"""An author's clues, laid on the 15 clue cards, with the trait that each points at."""

from engine.cards import CLUE_BACKS, CLUES_BY_BACK, Back, Card
from smsgame.casefile.parsing import ByTrait, Clue, Clues, as_clue
from smsgame.casefile.typography import plain


def count_faults(written: Clues) -> list[str]:
    """What must be mended before the clues can be laid out."""
    colours = {back: getattr(written, back) for back in CLUE_BACKS}
    with_traits = [back for back, clues in colours.items() if isinstance(clues, dict)]
    faults = []
    for back, clues in colours.items():
        if isinstance(clues, dict):
            faults += _trait_count_faults(back, clues)
        elif with_traits:
            faults.append(
                f"the {with_traits[0]} clues have traits, so the {back} ones need them too: "
                f"list them by trait under [clues.{back}]"
            )
        elif len(clues) != len(CLUES_BY_BACK[back]):
            faults.append(f"there are {len(clues)} {back} clues; it takes 5")
    return faults


def lay_out(written: Clues) -> tuple[dict[Card, Clue], dict[Card, str]]:
    """Each card's clue, and its trait if the case has traits."""
    clues: dict[Card, Clue] = {}
    traits: dict[Card, str] = {}
    for back, cards in CLUES_BY_BACK.items():
        colour = getattr(written, back)
        if isinstance(colour, dict):
            # The two take turns, as the halves of a case without traits do.
            pair = sorted(colour, key=lambda trait: -len(colour[trait]))
            for n, card in enumerate(cards):
                clues[card] = Clue(colour[pair[n % 2]][n // 2])
                traits[card] = plain(pair[n % 2])
        else:
            clues.update(zip(cards, map(as_clue, colour), strict=True))
    return clues, traits


def _trait_count_faults(back: Back, by_trait: ByTrait) -> list[str]:
    if len(by_trait) != 2:
        listed = ", ".join(by_trait) or "none"
        return [f"the {back} clues take 2 traits, such as tall and short, but have: {listed}"]
    if sorted(map(len, by_trait.values())) != [2, 3]:
        counts = " and ".join(f"{len(clues)} for {trait}" for trait, clues in by_trait.items())
        return [f"the {back} clues are {counts}; it takes 3 for one and 2 for the other"]
    return []
