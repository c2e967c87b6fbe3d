"""The complaints of the TOML and type checkers, put so that a party host can act on them."""

import re

from engine.cards import CLUE_BACKS

NOT_UTF8 = "it is not UTF-8 text. Save it again with the encoding set to UTF-8"

_TYPES = {
    "str": "words in quotes",
    "array": "a list in [ ]",
    "object": "a section",
    "int": "a number",
    "float": "a number",
    "bool": "true or false",
}
_KEYS = {
    "the file": (
        "Its top takes title, story and culprit; the rest goes under [clues.purple], "
        "[clues.green], [clues.blue] or [[suspects]]"
    ),
    "suspects": "A suspect takes name, traits and confession; title, story and culprit go on top",
    "clues": "Clues go under purple, green and blue; title, story and culprit go on top",
}


def syntax_slip(error: str, text: str) -> str:
    if text.startswith("{\\rtf"):
        return "it is rich text. In TextEdit choose Format > Make Plain Text, and save again"
    if "\0" in text:
        return NOT_UTF8
    at = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(at[1]) - 1].strip() if at else ""
    fault = f"it is not valid TOML: {error}. {_syntax_advice(error, text, line)}"
    return f"{fault}\n      {line[:120]}" if line else fault


def _syntax_advice(error: str, text: str, line: str) -> str:
    if "```" in text:
        return "Delete the ``` lines that were pasted in with it"
    if "“" in line or "”" in line or re.search(r"(^|[=\[,])\s*‘", line):
        return 'It has curly quotes: turn off smart quotes, and retype them as "'
    if "\u00a0" in text:
        return "It has no-break spaces: retype them as plain spaces"
    if line.startswith("[suspects]"):
        return "Start each suspect with [[suspects]], in double brackets"
    if error.startswith("Cannot overwrite"):
        return "This is given twice. Is a [[suspects]] or [clues...] line missing above it?"
    if error.startswith("Cannot declare"):
        return "This heading is given twice"
    if re.match(r"\w+\s*:", line):
        return "Write = in place of the colon"
    if error.startswith("Expected '='"):
        return 'Before the = goes one word, in quotes if it has an accent: "naïve" = ...'
    if re.match(r'traits\s*=\s*".*",\s*"', line):
        return 'Put all the traits in one pair of quotes: "tall, loud"'
    return (
        "Check this line and the one above: words go in \"quotes\" on one line, with 'single' "
        "ones inside, and a list needs its commas and its closing ]"
    )


def shape_slip(error: str) -> str:
    what, _, path = error.partition(" - at `$.")
    # People count from 1.
    place = re.sub(r"\[(\d+)\]", lambda n: f" number {int(n[1]) + 1}", path.rstrip("`"))
    place = place.replace(".", " > ") or "the file"
    if "[...]" in path:
        return (
            f"under [{path.partition('[')[0]}], each trait takes a list of clues: "
            'tall = ["bumped the ceiling", ...]. Or is a [[suspects]] line missing below it?'
        )
    if found := re.search(r"unknown field `(.*)`", what, re.DOTALL):
        keys = "It takes text and true_of" if path.startswith("clues.") else None
        keys = keys or _KEYS.get(place.split()[0], _KEYS["the file"])
        return f"{found[1]!r} does not belong in {place}. {keys}"
    if found := re.search(r"missing required field `(.*)`", what):
        if found[1] in CLUE_BACKS:
            return f"the {found[1]} clues are missing; they go under [clues.{found[1]}]"
        return f"{found[1]!r} is missing from {place}"
    if found := re.fullmatch(r"Expected `(.*)`, got `(.*)`", what):
        wanted = " or ".join(_TYPES.get(kind, kind) for kind in found[1].split(" | "))
        fault = f"{place} should be {wanted}, not {_TYPES.get(found[2], found[2])}"
        if path == "suspects`":
            fault += ". Start each suspect with [[suspects]], in double brackets"
        return fault
    return f"{place}: {what}"
