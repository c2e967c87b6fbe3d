"""From one file to a playable case, or to a list of its faults."""

from pathlib import Path

from engine.cards import CLUE_BACKS, CLUES_BY_BACK, SUSPECTS
from engine.case import Case, Puzzle
from smsgame.casefile.logic import fits, logic_faults
from smsgame.casefile.reading import CaseError, as_clue, parse
from smsgame.casefile.wording import count_faults, handles, name_faults, plain, wording_faults
from smsgame.talk.names import clean_name


def load_case(path: Path) -> Case:
    file = parse(path)
    clues = {back: list(map(as_clue, getattr(file.clues, back))) for back in CLUE_BACKS}
    suspects = [clean_name(name) for name in file.suspects]
    faults = name_faults(file.suspects, suspects)
    if miscounts := count_faults(suspects, clues):
        raise CaseError(path, miscounts + faults)
    by_card = {
        card: clue
        for back in clues
        for card, clue in zip(CLUES_BY_BACK[back], clues[back], strict=True)
    }
    texts = {card: plain(clue.text).rstrip(".!") for card, clue in by_card.items()}
    names = dict(zip(SUSPECTS, suspects, strict=True))
    title, story, culprit = plain(file.title), plain(file.story), plain(file.culprit)
    for what, text in [("title", title), ("story", story), ("culprit", culprit)]:
        faults += wording_faults(what, text)
    for text in texts.values():
        faults += wording_faults("clue", text)
    puzzle = Puzzle.of(fits(by_card, names, faults))
    names |= handles(texts, suspects, faults)
    case = Case(title, story, culprit, names, texts, puzzle)
    if faults := faults or logic_faults(case):
        raise CaseError(path, faults)
    return case
