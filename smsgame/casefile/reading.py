"""A case file as its author wrote it, or the reason why it cannot be read."""

import tomllib
from pathlib import Path

import msgspec
from msgspec import Struct

from smsgame.errors import OperatorError

MAX_FILE_BYTES = 64 * 1024


class Clue(Struct, forbid_unknown_fields=True):
    text: str
    true_of: list[str] = []


class Clues(Struct, forbid_unknown_fields=True):
    purple: list[str | Clue]
    green: list[str | Clue]
    blue: list[str | Clue]


class CaseFile(Struct, forbid_unknown_fields=True):
    title: str
    story: str
    suspects: list[str]
    clues: Clues
    culprit: str = "killer"


class CaseError(OperatorError):
    def __init__(self, path: Path, faults: list[str]) -> None:
        super().__init__(f"{path} cannot be played:\n" + "\n".join(f"  - {f}" for f in faults))
        self.faults = faults


def parse(path: Path) -> CaseFile:
    text = ""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise CaseError(path, [f"it is over {MAX_FILE_BYTES // 1024} KB; a case needs about 2"])
        text = path.read_text(encoding="utf-8-sig")
        return msgspec.convert(tomllib.loads(text), CaseFile)
    except OSError as error:
        fault = f"it cannot be opened: {error.strerror}"
    except UnicodeDecodeError:
        fault = "it is not UTF-8 text. Save it again with the encoding set to UTF-8"
    except RecursionError:
        fault = "its brackets are nested too deeply"
    except tomllib.TOMLDecodeError as error:
        fault = f"it is not valid TOML: {error}"
        if text.startswith("{\\rtf"):
            fault = "it is rich text. In TextEdit choose Format > Make Plain Text, and save again"
        elif "```" in text:
            fault += ". Delete the ``` lines that were pasted in with it"
        elif "\0" in text:
            fault = "it is not UTF-8 text. Save it again with the encoding set to UTF-8"
        elif "“" in text or "”" in text:
            fault += '. It has curly quotes: turn off smart quotes, and retype them as "'
        elif "\u00a0" in text:
            fault += ". It has no-break spaces: retype them as plain spaces"
    except msgspec.ValidationError as error:
        fault = str(error).replace("`$.", "`").replace("Object ", "")
    raise CaseError(path, [fault])


def as_clue(clue: str | Clue) -> Clue:
    return Clue(clue) if isinstance(clue, str) else clue
