"""Case files. The author gives names and wording; who each clue fits is worked out for them."""

import tomllib
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

import templates
from engine.cards import CLUE_BACKS, CLUES_BY_BACK, SUSPECTS, Back, Card, Cards
from engine.case import Case, Flaw, NeverGuilty, NotOneKiller, Puzzle, TwoCluesEnough, flaws
from smsgame.errors import OperatorError
from smsgame.talk.gsm import outside_gsm, to_gsm
from smsgame.talk.names import MAX_NAME, NameFault, clean_name, key_of, name_fault
from smsgame.talk.noise import words_of
from smsgame.talk.words import RESERVED, SYNONYMS, TONES

DEFAULT_CASE = "pumpkin"
MAX_FILE_BYTES = 64 * 1024
MAX_LENGTH = {"title": 40, "story": 150, "culprit": 14, "clue": 32}

_TYPOGRAPHY = str.maketrans("‘’“”–—\u00a0", "''\"\"-- ") | {ord("…"): "..."}
_FLAWS_SHOWN = 3
_NAME_FAULTS = {
    NameFault.UNREADABLE: "must start with a letter",
    NameFault.TOO_LONG: f"is longer than {MAX_NAME} characters",
    NameFault.RESERVED: "reads as a command, colour or card",
}


class _Clue(Struct, forbid_unknown_fields=True):
    text: str
    true_of: list[str] = []


class _Clues(Struct, forbid_unknown_fields=True):
    purple: list[str | _Clue]
    green: list[str | _Clue]
    blue: list[str | _Clue]


class _File(Struct, forbid_unknown_fields=True):
    title: Annotated[str, Meta(min_length=1)]
    story: Annotated[str, Meta(min_length=1)]
    suspects: list[str]
    clues: _Clues
    culprit: Annotated[str, Meta(min_length=1)] = "killer"


class CaseError(OperatorError):
    def __init__(self, path: Path, faults: list[str]) -> None:
        super().__init__(f"{path} cannot be played:\n" + "\n".join(f"  - {f}" for f in faults))
        self.faults = faults


def load_cases(folder: Path | None) -> dict[str, Case]:
    """The built-in cases and the operator's own, by the word that picks them in NEW."""
    paths = sorted((templates.ROOT / "cases").glob("*.toml"))
    if folder:
        paths += sorted(p for p in folder.iterdir() if ".toml" in p.name.lower() and _is_saved(p))
    return {case_name(path): load_case(path) for path in paths}


def case_name(path: Path) -> str:
    if path.suffix.lower() != ".toml":
        raise CaseError(path, [f"its name must end in .toml, not {path.suffix or 'nothing'}"])
    if fault := name_fault(clean_name(path.stem)):
        why = f"players pick a case by its file name, and {path.stem!r} {_NAME_FAULTS[fault]}"
        raise CaseError(path, [why])
    return key_of(path.stem)


def load_case(path: Path) -> Case:
    file = _parse(path)
    clues = {back: list(map(_as_clue, getattr(file.clues, back))) for back in CLUE_BACKS}
    suspects = [clean_name(name) for name in file.suspects]
    if faults := _count_faults(suspects, clues) or _name_faults(file.suspects, suspects):
        raise CaseError(path, faults)
    by_card = {
        card: clue
        for back in clues
        for card, clue in zip(CLUES_BY_BACK[back], clues[back], strict=True)
    }
    texts = {card: _plain(clue.text).rstrip(".!") for card, clue in by_card.items()}
    names = dict(zip(SUSPECTS, suspects, strict=True))
    title, story, culprit = _plain(file.title), _plain(file.story), _plain(file.culprit)
    for what, text in [("title", title), ("story", story), ("culprit", culprit)]:
        faults += _wording_faults(what, text)
    for text in texts.values():
        faults += _wording_faults("clue", text)
    puzzle = Puzzle.of(_fits(by_card, names, faults))
    names |= _handles(texts, suspects, faults)
    case = Case(title, story, culprit, names, texts, puzzle)
    if faults := faults or _logic_faults(case):
        raise CaseError(path, faults)
    return case


def _is_saved(path: Path) -> bool:
    return path.suffix.lower() in (".toml", ".txt", ".rtf") and not path.name.startswith(".")


def _parse(path: Path) -> _File:
    text = ""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise CaseError(path, [f"it is over {MAX_FILE_BYTES // 1024} KB; a case needs about 2"])
        text = path.read_text(encoding="utf-8-sig")
        return msgspec.convert(tomllib.loads(text), _File)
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
        elif "\0" in text:
            fault = "it is not UTF-8 text. Save it again with the encoding set to UTF-8"
        elif "“" in text or "”" in text:
            fault += '. It has curly quotes: turn off smart quotes, and retype them as "'
        elif "\u00a0" in text:
            fault += ". It has no-break spaces: retype them as plain spaces"
    except msgspec.ValidationError as error:
        fault = str(error).replace("`$.", "`").replace("Object ", "")
    raise CaseError(path, [fault])


def _as_clue(clue: str | _Clue) -> _Clue:
    return _Clue(clue) if isinstance(clue, str) else clue


def _plain(text: str) -> str:
    return " ".join(text.translate(_TYPOGRAPHY).split())


def _count_faults(suspects: list[str], clues: dict[Back, list[_Clue]]) -> list[str]:
    counts = [("suspects", len(suspects), len(SUSPECTS))]
    counts += [(f"{back} clues", len(clues[back]), len(CLUES_BY_BACK[back])) for back in clues]
    return [f"there are {n} {what}; it takes {wanted}" for what, n, wanted in counts if n != wanted]


def _name_faults(typed: list[str], names: list[str]) -> list[str]:
    keys = [key_of(name) for name in names]
    faults = [
        f"the suspect {as_typed!r} {_NAME_FAULTS[fault]}"
        for as_typed, name in zip(typed, names, strict=True)
        if (fault := name_fault(name))
    ]
    twice = {name for name, key in zip(names, keys, strict=True) if keys.count(key) > 1}
    return faults + [f"two suspects would both be read as {name!r}" for name in sorted(twice)]


def _wording_faults(what: str, text: str) -> list[str]:
    faults = []
    if len(text) > MAX_LENGTH[what]:
        faults.append(
            f"the {what} {text!r} is too long: {len(text)} characters of {MAX_LENGTH[what]}"
        )
    for char in sorted(outside_gsm(text)):
        instead = f"write {to_gsm(char)!r}" if char.isalpha() else "leave it out"
        faults.append(f"the {what} {text!r} has {char!r}, which is outside GSM-7; {instead}")
    return faults


def _fits(clues: dict[Card, _Clue], names: dict[Card, str], faults: list[str]) -> dict[Card, Cards]:
    """Each colour splits the suspects in half, and its clues take the two halves in turn."""
    by_key = {key_of(name): suspect for suspect, name in names.items()}
    stated: dict[Card, Cards] = {}
    for card, clue in clues.items():
        keys = [key_of(clean_name(name)) for name in clue.true_of]
        strangers = [
            name for name, key in zip(clue.true_of, keys, strict=True) if key not in by_key
        ]
        faults += [f"{clue.text!r} is true of {name!r}, who is no suspect" for name in strangers]
        if keys:
            stated[card] = tuple(by_key[key] for key in keys if key in by_key)
    halves = {card.back: set(suspects) for card, suspects in reversed(stated.items())}
    for back in CLUE_BACKS:
        if back not in halves:
            # Every other suspect, in an order that keeps together those whom no colour yet parts.
            alike = sorted(SUSPECTS, key=lambda s: [s in half for half in halves.values()])
            halves[back] = set(alike[::2])
    return {
        card: stated.get(card) or tuple(s for s in SUSPECTS if (s in halves[back]) == (n % 2 == 0))
        for back, cards in CLUES_BY_BACK.items()
        for n, card in enumerate(cards)
    }


def _handles(texts: dict[Card, str], suspects: list[str], faults: list[str]) -> dict[Card, str]:
    """One word for each clue, by which Bad Cop's hands show it and players can name it."""
    taken = {*RESERVED, *SYNONYMS, *TONES, *map(key_of, suspects)}
    handles = {}
    for card, text in texts.items():
        others = {word for other in texts if other is not card for word in words_of(texts[other])}
        free = [w for w in words_of(text) if w.isalpha() and w not in taken and w not in others]
        if free:
            handles[card] = free[-1]
        else:
            faults.append(f"the clue {text!r} needs a word of its own, for players to call it by")
    return handles


def _logic_faults(case: Case) -> list[str]:
    found = flaws(case.puzzle)
    faults = []
    for kind in (NotOneKiller, TwoCluesEnough, NeverGuilty):
        of_kind = [flaw for flaw in found if isinstance(flaw, kind)]
        faults += [_describe(flaw, case) for flaw in of_kind[:_FLAWS_SHOWN]]
        if len(of_kind) > _FLAWS_SHOWN:
            faults[-1] += f" (and {len(of_kind) - _FLAWS_SHOWN} more like it)"
    advice = "to mend this, make each true_of list 4 suspects, or leave true_of out"
    return [*faults, advice] if faults else []


def _describe(flaw: Flaw, case: Case) -> str:
    if isinstance(flaw, NeverGuilty):
        return f"{case.names[flaw.suspect]} can never be the {case.culprit}"
    clues = " + ".join(repr(case.clues[clue]) for clue in flaw.clues)
    if isinstance(flaw, TwoCluesEnough):
        return f"two clues are enough to name {case.names[flaw.suspect]}: {clues}"
    suspects = " and ".join(case.names[suspect] for suspect in flaw.suspects) or "no one"
    return f"three clues must fit one suspect, but {clues} fit {suspects}"
