"""A table's options, such as LIVE, BAD and a case's name, on their own or in a sentence."""

from collections.abc import Collection, Sequence
from typing import Any

from rapidfuzz.distance import OSA

from engine.view import Mode
from smsgame.conversation.intents import SetOptions
from smsgame.reading.names import key_of, name_pieces
from smsgame.reading.utterance import Utterance
from smsgame.reading.words import NEGATIONS, POLITE, word_set
from smsgame.table.pace import Pace

Choice = tuple[str, Any]  # a field of `SetOptions`, and its value

_OPTIONS: dict[str, Choice] = {
    **dict.fromkeys(("bad", "badcop"), ("mode", Mode.BAD_COP)),
    **dict.fromkeys(("good", "goodcop"), ("mode", Mode.GOOD_COP)),
    **{pace.value: ("pace", pace) for pace in Pace},
    "quick": ("quick", True),
    "sleuth": ("sleuth", True),
}
# These say what is wanted only in a text that is known to be about the options.
_DESCRIPTIONS: dict[str, Choice] = {
    **dict.fromkeys(word_set("fast faster real realtime quicker"), ("pace", Pace.LIVE)),
    **dict.fromkeys(word_set("slower longer relaxed leisurely days"), ("pace", Pace.SLOW)),
    **dict.fromkeys(word_set("normal default regular usual standard"), ("pace", Pace.DAY)),
    **dict.fromkeys(word_set("frame framing"), ("mode", Mode.BAD_COP)),
    "classic": ("mode", Mode.GOOD_COP),
    "shorter": ("quick", True),
}
_BESIDE_AN_OPTION = POLITE | word_set("cop mode pace case game")
_RULING_OUT = NEGATIONS | word_set("off no disable instead than from")


def exactly(said: Utterance) -> SetOptions | None:
    """Options and nothing else, unless they make a pleasantry: "good game", "slow day"."""
    chosen, rest = among(name_pieces(said.text), said.vocabulary.cases)
    praises = "good" in said.words and "cop" not in said.words
    if not chosen or praises or "day" in said.words[1:] or said.words == ("bad", "game"):
        return None
    return SetOptions(**chosen) if _BESIDE_AN_OPTION.issuperset(map(key_of, rest)) else None


def asked_for(said: Utterance) -> SetOptions:
    """From a sentence that is about the options."""
    named = _found_in(said.words, said.vocabulary.cases, _OPTIONS)
    return named if named != SetOptions() else _found_in(said.words, (), _DESCRIPTIONS)


def in_passing(said: Utterance) -> SetOptions:
    """From any other sentence, in which "good" and "day" are as likely to be a greeting."""
    words = [word for word in said.words if word not in ("good", "day")]
    return _found_in(words, said.vocabulary.cases, _OPTIONS)


def clash(said: Utterance) -> bool:
    """As they do in "live, as slow is dull"."""
    choices = {_choice(it, said.vocabulary.cases, _OPTIONS, forgiving=False) for it in said.words}
    fields = [choice[0] for choice in choices if choice]
    return len(fields) > len(set(fields))


def among(pieces: list[str], cases: Collection[str]) -> tuple[dict[str, Any], list[str]]:
    """The options among the words of a command, and the words that are left."""
    chosen: dict[str, Any] = {}
    rest: list[str] = []
    for piece in pieces:
        forgiving = bool(rest) and not piece.istitle()  # "Ann quik", but not "Olive" or "Ann Quirk"
        if choice := _choice(key_of(piece), cases, _OPTIONS, forgiving=forgiving):
            chosen[choice[0]] = choice[1]
        else:
            rest.append(piece)
    return chosen, rest


def _found_in(words: Sequence[str], cases: Collection[str], known: dict[str, Choice]) -> SetOptions:
    chosen: dict[str, Any] = {}
    for at, word in enumerate(words):
        if choice := _choice(word, cases, known, forgiving=len(word) > 5):
            field, value = choice
            after = words[at + 1 : at + 2]
            if _RULING_OUT.isdisjoint(words[max(at - 2, 0) : at]) and "off" not in after:
                chosen.setdefault(field, value)
            elif value is True:
                chosen[field] = False
    return SetOptions(**chosen)


def _choice(
    word: str, cases: Collection[str], known: dict[str, Choice], *, forgiving: bool
) -> Choice | None:
    known = known | {name: ("case", name) for name in cases}
    if forgiving and word not in known:
        word = next((full for full in known if len(full) > 3 and OSA.distance(word, full) == 1), "")
    return known.get(word)
