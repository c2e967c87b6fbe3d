"""Finding cases, and the word by which players pick each one."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import templates
from engine.case import Case
from smsgame.casefile.build import load_case
from smsgame.casefile.parsing import CaseError
from smsgame.casefile.wording import NAME_FAULTS
from smsgame.conversation.messages.lobby import NameFault
from smsgame.reading.entries import is_an_option
from smsgame.reading.names import clean_name, key_of, name_fault

DEFAULT_CASE = "pumpkin"
BUILT_IN = templates.ROOT / "cases"
STARTER = BUILT_IN / "starter.toml.example"


def load_cases(folder: Path | None) -> dict[str, Case]:
    """The built-in cases and the operator's own, which replace any built-in of the same name."""
    return _built_in() | (_load_folder(folder) if folder else {})


def rotation(cases: Mapping[str, Case]) -> list[str]:
    """Of the cases from `load_cases`, those for a table that names none. The default is first.

    An operator's own case may name real guests, so it is dealt unasked only as the default.
    """
    # By identity: a mere copy of our pumpkin is how an operator says "always this one".
    ours = [name for name, case in _built_in().items() if cases.get(name) is case]
    others = [name for name in ours if name != DEFAULT_CASE]
    return [DEFAULT_CASE, *others] if DEFAULT_CASE in ours else [DEFAULT_CASE]


def load_named(path: Path) -> tuple[str, Case]:
    """A case, and the word that picks it in NEW."""
    if path.suffix.lower() != ".toml":
        raise CaseError(path, [f"its name must end in .toml, not {path.suffix or 'nothing'}"])
    name, case = key_of(clean_name(path.stem)), load_case(path)
    if fault := name_fault(clean_name(path.stem)) or (
        NameFault.RESERVED if is_an_option(name) else None
    ):
        why = f"players pick a case by its file name, and {path.stem!r} {NAME_FAULTS[fault]}"
        raise CaseError(path, [why])
    return name, case


@cache
def _built_in() -> dict[str, Case]:
    return _load_folder(BUILT_IN)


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
