"""Loading `templates/texts`. Any mistake there is met now, at start, and never in a game."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import templates
from smsgame.conversation import messages
from smsgame.conversation.messages import Message
from smsgame.errors import OperatorError
from smsgame.writing.template import Template, TemplateError, compile_template

FOLDER = templates.ROOT / "texts"


Wording = dict[type[Message], Template]


def file_of(message: type[Message]) -> str:
    return f"{message.__module__.rpartition('.')[2]}.toml"


@cache
def load_wording(folder: Path = FOLDER) -> Wording:
    """Raises one error that names every mistake."""
    files = {name: _read(folder / name) for name in set(map(file_of, messages.ALL))}
    compiled, faults = {}, []
    for message in messages.ALL:
        file, name = file_of(message), message.__name__
        try:
            compiled[message] = compile_template(message, files[file].pop(name, None))
        except TemplateError as error:
            faults.append(f"{file}: {name} {error}")
    faults += [f"{file}: no message is called {name}" for file in files for name in files[file]]
    if faults:
        raise OperatorError("\n  ".join([f"Fix the wording in {folder}:", *faults]))
    return compiled


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise OperatorError(f"{path} cannot be read: {error}") from None
