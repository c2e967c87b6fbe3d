"""Our last question to a phone: whether it still stands, and whether a text answers it."""

from msgspec.structs import replace

from engine.cards import Back, Card, Kind
from smsgame.table.commands import Kick, MakeMove, Order
from smsgame.talk import entering
from smsgame.talk.intents import (
    Awaits,
    Change,
    Enter,
    Forget,
    Intent,
    Question,
    Rename,
    Reply,
    Undo,
)
from smsgame.talk.read import Sort, Utterance
from smsgame.talk.voice import Voice, say
from smsgame.talk.words import COMMAND_WORDS, WHOLE_MESSAGE, Verb
from smsgame.talk.zones import find_zone

CONFIRM_SECONDS = 3600  # for what cannot be taken back; tomorrow's "yes" is about something else
_FOR_GOOD = (Order.LEAVE, Order.DEAL, Forget())


def still_open(question: Question | None, voice: Voice | None, now: float) -> Question | None:
    if question is None or question.epoch != (voice.briefing.epoch if voice else 0):
        return None
    if voice and question.turn is not None and question.turn != voice.view.turns_played:
        return None
    lapsed = question.about in _FOR_GOOD and now > question.asked_at + CONFIRM_SECONDS
    return None if lapsed else question


def answer(said: Utterance, question: Question) -> Intent:
    """None if the text is about something else. `seated` takes the parts of a move."""
    about, verb = question.about, said.only_verb
    if verb is Verb.UNDO:
        return Undo()
    if verb is Verb.HELP and question.awaits is Awaits.PART:  # its numbers still stand
        return Reply(f"{question.text} {say.or_undo()}", question=question)
    match about, question.awaits:
        case Enter(), Awaits.CODE:
            entry = entering.read_entry(said, ())
            if entry and entry.code:
                return replace(entry, name=entry.name or about.name)
        case ((Enter() | Rename()), Awaits.NAME) if name := _name_in(said):
            return replace(about, name=name)
        case Change(setting), _:
            if said.pick is not None or said.names(Kind, Card, Back) or _gives_a_command(said):
                return None
            return entering.read_setting(said, setting) if said.sort is Sort.WORDS else None
        case ((Enter() | Rename() | Forget() | MakeMove() | Kick() | Order()), Awaits.SURE):
            if verb is Verb.SURE and not said.asked:
                return about
    # "OK" may only mean "I see", and we ask only about what should not be guessed at.
    unclear = verb is Verb.SURE or said.words in (("ok",), ("okay",), ("k",))
    nameless = question.awaits is Awaits.NAME and said.sort is Sort.CHATTER and bool(said.words)
    return question.again() if unclear or nameless else None


def _name_in(said: Utterance) -> str | None:
    other_business = _gives_a_command(said) or said.pick is not None or entering.has_code(said)
    if said.sort is not Sort.WORDS or said.asked or other_business:
        return None
    return entering.read_name(said)


def _gives_a_command(said: Utterance) -> bool:
    """Spelled right, that is: Hank is a name here, not a mistyped HAND. So is New York a city."""
    return any(
        isinstance(token.meaning, Verb)
        and token.meaning is not Verb.NAME
        and (token.word in COMMAND_WORDS or token.word in WHOLE_MESSAGE)
        for token in said.tokens
    ) and not find_zone(list(said.words))
