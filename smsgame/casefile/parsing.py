"""A case file as its author wrote it, or the reason why it cannot be read."""

import tomllib
from pathlib import Path

import msgspec
from msgspec import Struct

from smsgame.casefile.slips import NOT_UTF8, shape_slip, syntax_slip
from smsgame.errors import OperatorError

MAX_FILE_BYTES = 64 * 1024


class Clue(Struct, forbid_unknown_fields=True):
    text: str
    true_of: list[str] = []


ByTrait = dict[str, list[str]]


class Clues(Struct, forbid_unknown_fields=True):
    purple: list[str | Clue] | ByTrait
    green: list[str | Clue] | ByTrait
    blue: list[str | Clue] | ByTrait


class Suspect(Struct, forbid_unknown_fields=True):
    name: str
    traits: str | list[str] = ""
    confession: str = ""


class CaseFile(Struct, forbid_unknown_fields=True):
    title: str
    story: str
    suspects: list[str | Suspect]
    clues: Clues
    culprit: str = "killer"


class CaseError(OperatorError):
    def __init__(self, path: Path, faults: list[str]) -> None:
        super().__init__(f"{path} cannot be played:\n" + "\n".join(f"  - {f}" for f in faults))


def parse(path: Path) -> CaseFile:
    text = ""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise CaseError(path, [f"it is over {MAX_FILE_BYTES // 1024} KB; a case needs about 3"])
        text = path.read_text(encoding="utf-8-sig")
        return msgspec.convert(tomllib.loads(text), CaseFile)
    except OSError as error:
        fault = f"it cannot be opened: {error.strerror}"
    except UnicodeDecodeError:
        fault = NOT_UTF8
    except RecursionError:
        fault = "its brackets are nested too deeply"
    except tomllib.TOMLDecodeError as error:
        fault = syntax_slip(str(error), text)
    except msgspec.ValidationError as error:
        fault = shape_slip(str(error))
    raise CaseError(path, [fault])


def as_clue(clue: str | Clue) -> Clue:
    return Clue(clue) if isinstance(clue, str) else clue


def as_suspect(suspect: str | Suspect) -> Suspect:
    return Suspect(suspect) if isinstance(suspect, str) else suspect
