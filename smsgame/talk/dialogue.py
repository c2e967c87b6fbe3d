"""`Utterance` to `Intent`, given what the phone's owner knows and what we last asked them.

The rule throughout: never act on a guess. What is ambiguous, negated or asked gets a question.
This module takes what can be said anywhere; `seated` takes what needs a seat.
"""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Card, Kind
from smsgame.table.clock import Hours
from smsgame.table.commands import Order
from smsgame.table.options import Guard
from smsgame.talk import entering, seated, status
from smsgame.talk.drafts import ACTION_VERBS
from smsgame.talk.intents import (
    Draft,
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
from smsgame.talk.words import COMMAND_WORDS, WHOLE_MESSAGE, Tone, Verb

CONFIRM_SECONDS = 3600  # for LEAVE and FORGET ME; tomorrow's "yes" is about something else

_LOOK_UPS = (Verb.RULES, Verb.NOTES, Verb.SUSPECTS, Verb.LOG, Verb.STATS, Verb.TABLE, Verb.HAND)
_EXPLAINED = (*ACTION_VERBS, *seated.RESPONSES, Verb.GUARD)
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
    if question and (answer := _answer(said, question)):
        return answer
    if said.sort is not Sort.WORDS:
        return None
    if said.only_verb is Verb.SURE and not said.asked:
        return Reply(say.nothing_to_confirm(), Follow.STATUS) if voice else None
    wonders = _rules_question(said) if voice or not said.unknown or said.has(Verb.RULES) else None
    intent = wonders or _from_anywhere(said, context)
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
    """The text as an answer to our open question, if it is SURE, UNDO, a name or a code."""
    about = question.about
    if said.only_verb is Verb.UNDO:
        return Undo()
    confirms = said.only_verb is Verb.SURE
    if isinstance(about, Draft | Enter | Rename):
        if isinstance(about, Enter) and about.verb is Verb.JOIN and not about.code:
            entry = entering.read_entry(said, ())
            return replace(entry, name=entry.name or about.name) if entry and entry.code else None
        if not isinstance(about, Draft) and (name := _name_in(said)):
            return replace(about, name=name)
        return question.again() if confirms else None
    if confirms and not said.asked:
        return about
    # "OK" may only mean "I see", and the move is one that should not be guessed at.
    return question.again() if said.words in (("ok",), ("okay",), ("k",)) else None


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


def _rules_question(said: Utterance) -> Look | None:
    about_rules = said.has(Verb.RULES, Verb.HELP)
    wonders = said.has(Tone.WHAT) and not (said.names(Rival) or said.has(*_LOOK_UPS))
    if not (about_rules or wonders):
        return None
    verbs = [verb for verb in said.all(Verb) if verb in _EXPLAINED]
    topics: list[Card | Kind | Verb] = [*said.all(Card), *said.all(Kind), *verbs]
    if topics or said.has(Verb.RULES, Verb.PLAY) or "win" in said.words:
        return Look(Verb.RULES, topics[0] if topics else None)
    if said.unknown > 1 or said.has(Verb.NAME, Verb.ZONE, Verb.QUIET):
        return None
    return Look(Verb.HAND if "turn" in said.words else Verb.HELP)


def _from_anywhere(said: Utterance, context: Context) -> Intent:
    """Getting to a table, settings, look-ups, and FORGET ME."""
    voice = context.voice
    dealt = bool(voice and voice.briefing.view)
    if said.only_verb is Verb.FORGET:
        return asking(Forget(), say.confirm_forget())
    makes_a_move = dealt and (said.has(*ACTION_VERBS) or Kind.FULL_COOPERATION in said.all(Kind))
    if makes_a_move:
        return None
    entry = None if said.has(Tone.NEGATION) else entering.read_entry(said, context.cases)
    if entry:
        # With a seat to lose, "new game?" and "new phone" must not cost it.
        return entry if not (voice and said.asked) else Reply(say.already_seated(), Follow.STATUS)
    setting = entering.read_setting(said, context.name, context.guard, context.hours)
    if setting:
        return setting
    look = next((verb for verb in _LOOK_UPS if said.has(verb)), None)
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


def _unreadable(
    said: Utterance, voice: Voice | None, question: Question | None, sorry: str = ""
) -> Reply:
    if _HINTS_AT_LEAVING & set(said.words) and voice:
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
