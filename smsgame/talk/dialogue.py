"""`Utterance` to `Intent`, given what the phone's owner knows and what we last asked them.

The rule throughout: never act on a guess. What is ambiguous, negated or asked gets a question.
This module takes what can be said anywhere; `seated` takes what needs a seat.
"""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Card, Kind
from smsgame.table.briefing import Stage
from smsgame.table.clock import Hours
from smsgame.table.commands import Kick, MakeMove, Order
from smsgame.table.options import Guard
from smsgame.talk import entering, seated, status
from smsgame.talk.drafts import ACTION_VERBS
from smsgame.talk.intents import (
    Awaits,
    Change,
    Enter,
    Follow,
    Forget,
    Intent,
    Look,
    Question,
    Rename,
    Reply,
    Undo,
    asking,
)
from smsgame.talk.read import Sort, Utterance
from smsgame.talk.vocabulary import Rival
from smsgame.talk.voice import Voice, say
from smsgame.talk.wondering import LOOK_UPS, wondering
from smsgame.talk.words import COMMAND_WORDS, WHOLE_MESSAGE, Tone, Verb

CONFIRM_SECONDS = 3600  # for LEAVE and FORGET ME; tomorrow's "yes" is about something else

_ACTS = (*ACTION_VERBS, Verb.PLAY, Verb.DEAL, Verb.BOT, Verb.KICK)
_HINTS_AT_LEAVING = frozenset({"stop", "quit", "leave", "end", "away", "pause", "forget"})


class Context(Struct, frozen=True):
    now: float
    voice: Voice | None  # None for a phone with no game
    question: Question | None
    cases: Collection[str]
    name: str | None
    guard: Guard | None
    hours: Hours


def interpret(said: Utterance, context: Context) -> Intent:
    voice, question = context.voice, _still_open(context)
    if said.sort is Sort.EMPTY:
        return _unreadable(said, voice, question, say.no_text())
    if question and said.sort is not Sort.IGNORED and (answer := _answer(said, question)):
        return answer
    if said.sort is not Sort.WORDS:
        return None
    if said.only_verb is Verb.SURE and not said.asked and not (voice and voice.briefing.asked):
        return Reply(say.nothing_to_confirm(), Follow.STATUS) if voice else None
    intent: Intent = wondering(said) if voice or not said.unknown or said.has(Verb.RULES) else None
    intent = intent or _from_anywhere(said, context)
    if intent is None and voice and not said.is_small_talk:
        overtaken = context.question if question is None else None
        intent = seated.interpret(said, voice, question, overtaken)
    return intent or _unreadable(said, voice, question)


def _still_open(context: Context) -> Question | None:
    question = context.question
    if question is None or question.epoch != (context.voice.briefing.epoch if context.voice else 0):
        return None
    if (
        question.turn is not None
        and context.voice
        and context.voice.view.turns_played != question.turn
    ):
        return None
    lapses = question.about in (Order.LEAVE, Forget(), Order.DEAL)
    return None if lapses and context.now > question.asked_at + CONFIRM_SECONDS else question


def _answer(said: Utterance, question: Question) -> Intent:
    """The text as an answer to our open question. `seated` takes the parts of a move."""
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
        case Change(Verb.NAME), _:
            return Rename(name) if (name := _name_in(said)) else None
        case Change(setting), _:
            return entering.read_setting(said, setting)
        case ((Enter() | Rename() | Forget() | MakeMove() | Kick() | Order()), Awaits.SURE):
            if verb is Verb.SURE and not said.asked:
                return about
    # "OK" may only mean "I see", and we ask only about what should not be guessed at.
    unclear = verb is Verb.SURE or said.words in (("ok",), ("okay",), ("k",))
    nameless = question.awaits is Awaits.NAME and said.sort is Sort.CHATTER and bool(said.words)
    return question.again() if unclear or nameless else None


def _name_in(said: Utterance) -> str | None:
    """Asked for a name, Hank is a name and not a mistyped HAND."""
    commands = [
        token
        for token in said.tokens
        if isinstance(token.meaning, Verb)
        and token.meaning is not Verb.NAME
        and (token.word in COMMAND_WORDS or token.word in WHOLE_MESSAGE)
    ]
    if said.sort is not Sort.WORDS or said.asked or commands or entering.has_code(said):
        return None
    return entering.read_name(said)


def _from_anywhere(said: Utterance, context: Context) -> Intent:
    """Getting to a table, settings, look-ups, and FORGET ME."""
    voice = context.voice
    dealt = bool(voice and voice.briefing.view)
    if said.only_verb is Verb.FORGET:
        return asking(Forget(), say.confirm_forget())
    makes_a_move = dealt and (said.has(*ACTION_VERBS) or Kind.FULL_COOPERATION in said.all(Kind))
    if makes_a_move:
        return None
    if verb := entering.setting_named(said):
        return _setting(said, verb, context)
    entry = None if said.has(Tone.NEGATION) else entering.read_entry(said, context.cases)
    if entry and voice and not entering.is_plain(said, entry, context.name):
        return asking(entry, say.confirm_entry()) if _could_lose_seat(voice) else None
    if entry:
        return entry
    look = next((verb for verb in LOOK_UPS if said.has(verb)), None)
    peeks = look is Verb.HAND and dealt and said.names(Rival)  # "look at Bob's hand"
    if look and not (said.has(*_ACTS) or peeks or said.is_small_talk):
        return Look(look, next(iter(said.all(Card)), None))
    if (
        voice is None
        and said.names(Verb)
        and not said.unknown
        and not said.has(Verb.START, Verb.PLAY)
    ):
        return Reply(say.no_game())
    return None


def _could_lose_seat(voice: Voice) -> bool:
    """Only a solo game or an empty lobby gives way to another table."""
    briefing = voice.briefing
    alone = len(briefing.names) - len(briefing.bots) == 1
    return briefing.options.solo or (alone and briefing.view is None)


def _setting(said: Utterance, verb: Verb, context: Context) -> Intent:
    setting = entering.read_setting(said, verb)
    if isinstance(setting, Rename) and said.tokens[0].meaning is not Verb.NAME:
        return asking(setting, say.confirm_name(setting.name))  # "nice name", "my name is wrong"
    current = {
        Verb.NAME: context.name,
        Verb.GUARD: context.guard or Guard.ME,
        Verb.QUIET: context.hours.quiet,
        Verb.ZONE: context.hours.zone,
    }
    how = say.setting_help(verb, current[verb]).strip()
    # Asking for the value would end an open question, whose digits would then reach the menu.
    return setting or (
        Reply(how) if _still_open(context) else asking(Change(verb), how, Awaits.VALUE)
    )


def _unreadable(
    said: Utterance, voice: Voice | None, question: Question | None, sorry: str = ""
) -> Reply:
    if question and question.awaits is Awaits.VALUE:
        question = None  # it was an offer, not a question that must be answered
    if voice and voice.briefing.asked and not question:
        sorry = sorry or say.answer_with(voice.briefing.stage is Stage.WINDOW)
    elif _HINTS_AT_LEAVING & set(said.words) and voice:
        sorry = say.ways_out()
    elif said.has(Tone.GREETING) and not said.unknown:
        sorry = say.greeting()
    sorry = sorry or say.not_understood()
    if question:
        return Reply(f"{sorry} {question.text}", question=question, understood=False)
    if voice is None:
        return Reply(say.welcome(), understood=False)
    hint = say.hint(len(voice.briefing.menu), voice.briefing.asked)
    return Reply(f"{sorry} {status.waiting_for(voice)} {hint}".strip(), understood=False)
