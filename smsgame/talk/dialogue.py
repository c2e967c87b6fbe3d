"""`Utterance` to `Intent`, given what the phone's owner knows and what we last asked them.

The rule throughout: never act on a guess. What is ambiguous, negated or asked gets a question.
This module takes what can be said anywhere; `seated` takes what needs a seat.
"""

from collections.abc import Collection

from msgspec import Struct

from engine.cards import Card, Kind
from smsgame.table.briefing import Stage
from smsgame.table.clock import Hours
from smsgame.table.options import Guard
from smsgame.talk import entering, questions, seated, status
from smsgame.talk.drafts import ACTION_VERBS
from smsgame.talk.intents import (
    Awaits,
    Change,
    Follow,
    Forget,
    Intent,
    Look,
    Question,
    Rename,
    Reply,
    asking,
)
from smsgame.talk.read import Sort, Utterance
from smsgame.talk.vocabulary import Rival
from smsgame.talk.voice import Voice, say
from smsgame.talk.wondering import LOOK_UPS, wondering
from smsgame.talk.words import Tone, Verb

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
    voice = context.voice
    question = questions.still_open(context.question, voice, context.now)
    if said.sort is Sort.EMPTY:
        return _unreadable(said, voice, question, say.no_text())
    if question and said.sort is not Sort.IGNORED and (answer := questions.answer(said, question)):
        return answer
    if said.sort is not Sort.WORDS:
        return None
    if said.only_verb is Verb.SURE and not said.asked and not (voice and voice.briefing.asked):
        return Reply(say.nothing_to_confirm(), Follow.STATUS) if voice else None
    intent: Intent = wondering(said) if voice or not said.unknown or said.has(Verb.RULES) else None
    intent = intent or _from_anywhere(said, context, question)
    if intent is None and voice and not said.is_small_talk:
        overtaken = context.question if question is None else None
        intent = seated.interpret(said, voice, question, overtaken)
    return intent or _unreadable(said, voice, question)


def _from_anywhere(said: Utterance, context: Context, question: Question | None) -> Intent:
    """Getting to a table, settings, look-ups, and FORGET ME."""
    voice = context.voice
    dealt = bool(voice and voice.briefing.view)
    if said.only_verb is Verb.FORGET:
        return asking(Forget(), say.confirm_forget())
    makes_a_move = dealt and (said.has(*ACTION_VERBS) or Kind.FULL_COOPERATION in said.all(Kind))
    if makes_a_move:
        return None
    if verb := entering.setting_named(said):
        return _setting(said, verb, context, question)
    entry = None if said.has(Tone.NEGATION) else entering.read_entry(said, context.cases)
    if entry and voice and not entering.is_plain(said, entry, context.name):
        if _could_lose_seat(voice):
            return asking(entry, say.confirm_entry())
        return Reply(say.already_seated(), Follow.STATUS)
    if entry:
        return entry
    look = next((verb for verb in LOOK_UPS if said.has(verb)), None)
    peeks = look is Verb.HAND and dealt and said.names(Rival)  # "look at Bob's hand"
    if look and not (said.has(*_ACTS) or peeks or said.is_small_talk):
        return Look(look, next(iter(said.all(Card)), None))
    needs_a_game = said.names(Verb) and not said.unknown and not said.has(Verb.START, Verb.PLAY)
    return Reply(say.no_game()) if needs_a_game and voice is None else None


def _could_lose_seat(voice: Voice) -> bool:
    """Only a solo game or an empty lobby gives way to another table."""
    briefing = voice.briefing
    alone = len(briefing.names) - len(briefing.bots) == 1
    return briefing.options.solo or (alone and briefing.view is None)


def _setting(said: Utterance, verb: Verb, context: Context, question: Question | None) -> Intent:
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
    return setting or (Reply(how) if question else asking(Change(verb), how, Awaits.VALUE))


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
