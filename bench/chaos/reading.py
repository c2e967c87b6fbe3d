"""All that the chaos run knows about the wording of texts."""

import re
from collections import Counter

from smsgame.casefile import DEFAULT_CASE, load_cases
from smsgame.talk.voice import say

NAMES = ("Ann", "Bob", "Cy", "Di")

_RIVAL = "|".join(NAMES)
_RESULTS = {
    "steal": r"You stole",
    "swap": r"You swapped",
    "search": r"You took",
    "discard": r"You discarded",
    "look": rf"(?:{_RIVAL}) holds",
    "blocked": r"blocked your",
}
_MOVES = {
    "steal": r"steal",
    "swap": r"swap",
    "search": r"spot \d",
    "discard": r"discard",
    "look": r"ask to see|coop",
}
_RESULT = re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in _RESULTS.items()))
_MENU_LINE = re.compile(r"^[1-3] .*", re.MULTILINE)
_HAND = re.compile(r"^Hand: (.*)", re.MULTILINE)
_FACES = ["clue", *say.card_names.values(), *load_cases(None)[DEFAULT_CASE].names.values()]
_FACE = re.compile(rf"\b({'|'.join(map(re.escape, _FACES))})\b")
_RIVALS_PLAY = re.compile(rf"\b(?:{_RIVAL}) (?:stole|took|swapped|discarded|drew)[^.]*")


def join_code(body: str) -> str | None:
    found = re.search(r"JOIN ([A-Z]+\d+)", body)
    return found[1] if found else None


def first_choice(body: str) -> str | None:
    """The kind of move on the first line of a turn prompt."""
    line = _MENU_LINE.search(body) if "Your turn" in body else None
    if line is None:
        return None
    kinds = (kind for kind, words in _MOVES.items() if re.search(words, line[0], re.IGNORECASE))
    return next(kinds, "solve")


def results(body: str) -> list[str]:
    """How the reader's own moves came out, oldest first."""
    kinds = [str(found.lastgroup) for found in _RESULT.finditer(news(body))]
    # Seeing every hand takes a sentence for each.
    return [kind for n, kind in enumerate(kinds) if not (n and kind == kinds[n - 1] == "look")]


def news(body: str) -> str:
    return _MENU_LINE.sub("", _HAND.sub("", body)).partition("Tip:")[0]


def hand(body: str) -> Counter[str] | None:
    if (line := _HAND.search(body)) is None:
        return None
    cards: Counter[str] = Counter()
    for item in line[1].replace(f" {say.cleared}", "").split(", "):
        name, _, copies = item.partition(" x")
        cards[name] += int(copies or 1)
    return cards


def rivals_faces(body: str) -> list[str]:
    """News that names a card which passed between other people."""
    plays = _RIVALS_PLAY.findall(news(body))
    return [play for play in plays if not re.search(r"\byour?\b", play) and _FACE.search(play)]


def own_blocks(body: str) -> int:
    return body.count("Your Block")


def offers_block(body: str) -> bool:
    return "BLOCK" in body


def refuses_move(body: str) -> bool:
    return "No move made" in body or "Time ran out" in body


def is_ending(body: str) -> bool:
    return "AGAIN" in body
