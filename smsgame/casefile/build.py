"""From one file to a playable case, or to a list of its faults."""

from pathlib import Path

from engine.cards import SUSPECTS
from engine.case import Case, Puzzle
from smsgame.casefile.clues import count_faults, lay_out
from smsgame.casefile.logic import fits, logic_faults
from smsgame.casefile.parsing import CaseError, as_suspect, parse
from smsgame.casefile.traits import fits_by_trait, typed_traits
from smsgame.casefile.typography import plain, plain_confession
from smsgame.casefile.wording import handles, name_faults, wording_faults
from smsgame.reading.names import clean_name


def load_case(path: Path) -> Case:
    file = parse(path)
    suspects = list(map(as_suspect, file.suspects))
    cleaned = [clean_name(suspect.name) for suspect in suspects]
    faults = name_faults([suspect.name for suspect in suspects], cleaned)
    miscounts = count_faults(file.clues)
    if len(suspects) != len(SUSPECTS):
        miscounts.insert(0, f"there are {len(suspects)} suspects; it takes {len(SUSPECTS)}")
    if miscounts:
        raise CaseError(path, miscounts + faults)

    clues, traits = lay_out(file.clues)
    texts = {card: plain(clue.text).rstrip(".!") for card, clue in clues.items()}
    names = dict(zip(SUSPECTS, cleaned, strict=True))
    confessions = {
        card: confession
        for card, suspect in zip(SUSPECTS, suspects, strict=True)
        if (confession := plain_confession(suspect.confession))
    }
    title, story, culprit = plain(file.title), plain(file.story), plain(file.culprit)
    wording = [("title", title), ("story", story), ("culprit", culprit)]
    wording += [("clue", text) for text in texts.values()]
    wording += [("confession", text) for text in confessions.values()]
    for what, text in wording:
        faults += wording_faults(what, text)

    if not traits and any(map(typed_traits, suspects)):
        faults.append(
            "suspects have traits, but no clue points at one: list the clues by trait, as "
            "check-case --starter does"
        )
    fitting = fits_by_trait(traits, suspects, faults) if traits else fits(clues, names, faults)
    names |= handles(texts, cleaned, faults)
    if faults:
        raise CaseError(path, faults)
    case = Case(title, story, culprit, names, texts, Puzzle.of(fitting), traits, confessions)
    if faults := logic_faults(case):
        raise CaseError(path, faults)
    return case
