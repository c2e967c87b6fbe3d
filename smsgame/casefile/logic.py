"""Whom each clue fits, and what is wrong when an author's own choices spoil the puzzle."""

from engine.cards import CLUE_BACKS, CLUES_BY_BACK, SUSPECTS, Card, Cards
from engine.case import Case, Flaw, NeverGuilty, NotOneKiller, TwoCluesEnough, flaws
from smsgame.casefile.parsing import Clue
from smsgame.reading.names import clean_name, key_of

_FLAWS_SHOWN = 3


def fits(clues: dict[Card, Clue], names: dict[Card, str], faults: list[str]) -> dict[Card, Cards]:
    """Each colour splits the suspects in half, and its clues take the two halves in turn."""
    by_key = {key_of(name): suspect for suspect, name in names.items()}
    stated: dict[Card, Cards] = {}
    for card, clue in clues.items():
        keys = [key_of(clean_name(name)) for name in clue.true_of]
        strangers = [
            name for name, key in zip(clue.true_of, keys, strict=True) if key not in by_key
        ]
        faults += [f"{clue.text!r} is true of {name!r}, who is no suspect" for name in strangers]
        if keys:
            stated[card] = tuple(by_key[key] for key in keys if key in by_key)
    halves = {card.back: set(suspects) for card, suspects in reversed(stated.items())}
    for back in CLUE_BACKS:
        if back not in halves:
            # Every other suspect, in an order that keeps together those whom no colour yet parts.
            alike = sorted(SUSPECTS, key=lambda s: [s in half for half in halves.values()])
            halves[back] = set(alike[::2])
    return {
        card: stated.get(card) or tuple(s for s in SUSPECTS if (s in halves[back]) == (n % 2 == 0))
        for back, cards in CLUES_BY_BACK.items()
        for n, card in enumerate(cards)
    }


def logic_faults(case: Case) -> list[str]:
    found = flaws(case.puzzle)
    faults = []
    for kind in (NotOneKiller, TwoCluesEnough, NeverGuilty):
        of_kind = [flaw for flaw in found if isinstance(flaw, kind)]
        faults += [_describe(flaw, case) for flaw in of_kind[:_FLAWS_SHOWN]]
        if len(of_kind) > _FLAWS_SHOWN:
            faults[-1] += f" (and {len(of_kind) - _FLAWS_SHOWN} more like it)"
    advice = "to mend this, make each true_of list 4 suspects, or leave true_of out"
    return [*faults, advice] if faults else []


def _describe(flaw: Flaw, case: Case) -> str:
    if isinstance(flaw, NeverGuilty):
        return f"{case.names[flaw.suspect]} can never be the {case.culprit}"
    clues = " + ".join(repr(case.clues[clue]) for clue in flaw.clues)
    if isinstance(flaw, TwoCluesEnough):
        return f"two clues are enough to name {case.names[flaw.suspect]}: {clues}"
    suspects = " and ".join(case.names[suspect] for suspect in flaw.suspects) or "no one"
    return f"three clues must fit one suspect, but {clues} fit {suspects}"
