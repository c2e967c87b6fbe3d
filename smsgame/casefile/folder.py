"""Finding cases, and the word by which players pick each one."""

from pathlib import Path

import templates
from engine.case import Case
from smsgame.casefile.build import load_case
from smsgame.casefile.reading import CaseError
from smsgame.casefile.wording import NAME_FAULTS
from smsgame.talk.entering import read_entry
from smsgame.talk.names import NameFault, clean_name, key_of, name_fault
from smsgame.talk.read import read
from smsgame.talk.vocabulary import Vocabulary

DEFAULT_CASE = "pumpkin"
BUILT_IN = templates.ROOT / "cases"
STARTER = BUILT_IN / "starter.toml.example"


def load_cases(folder: Path | None) -> dict[str, Case]:
    """The built-in cases and the operator's own, which replace any built-in of the same name."""
    return _load_folder(BUILT_IN) | (_load_folder(folder) if folder else {})


def load_named(path: Path) -> tuple[str, Case]:
    """A case, and the word that picks it in NEW."""
    if path.suffix.lower() != ".toml":
        raise CaseError(path, [f"its name must end in .toml, not {path.suffix or 'nothing'}"])
    name, case = key_of(clean_name(path.stem)), load_case(path)
    entry = read_entry(read(f"NEW {name}", Vocabulary(case, [])), [name])
    picked = entry is not None and entry.case == name
    if fault := name_fault(clean_name(path.stem)) or (None if picked else NameFault.RESERVED):
        why = f"players pick a case by its file name, and {path.stem!r} {NAME_FAULTS[fault]}"
        raise CaseError(path, [why])
    return name, case


def _load_folder(folder: Path) -> dict[str, Case]:
    cases: dict[str, Case] = {}
    for path in sorted(filter(_is_meant_as_a_case, folder.iterdir())):
        name, case = load_named(path)
        if name in cases:
            raise CaseError(path, [f"another file in its folder is also picked by NEW {name}"])
        cases[name] = case
    return cases


def _is_meant_as_a_case(path: Path) -> bool:
    """Notepad and TextEdit add an ending of their own, and their users should hear of it."""
    name = path.name.lower()
    return name.endswith((".toml", ".toml.txt", ".toml.rtf")) and not name.startswith(".")
