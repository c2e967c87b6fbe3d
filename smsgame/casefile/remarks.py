"""What an author should know about a case that is fit to play."""

from pathlib import Path

from engine.cards import SUSPECTS
from engine.case import Case
from smsgame.casefile.parsing import as_suspect, parse
from smsgame.casefile.traits import typed_traits
from smsgame.reading.names import key_of


def remarks(path: Path, case: Case) -> list[str]:
    worked_out = []
    for card, suspect in zip(SUSPECTS, map(as_suspect, parse(path).suspects), strict=True):
        given = set(map(key_of, typed_traits(suspect)))
        if ours := [trait for trait in case.traits_of(card) if key_of(trait) not in given]:
            worked_out.append(f"\n  {case.names[card]} is {', '.join(ours)}")
    found = [f"Worked out for you:{''.join(worked_out)}"] if worked_out else []
    silent = [case.names[card] for card in SUSPECTS if card not in case.confessions]
    if case.confessions and silent:
        found.append(f"No confession yet for {', '.join(silent)}.")
    if not case.traits:
        found.append("This case has no traits. To see how to add them: check-case --starter")
    return found
