"""`Utterance` to `Intent`, given what the phone's owner knows and what we last asked them.

The rule throughout: never act on a guess. What is ambiguous, negated or asked gets a question.
"""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Back, Card, Kind
from smsgame.table.briefing import Stage
from smsgame.table.clock import Hours
from smsgame.table.commands import Kick, MakeMove, Order
from smsgame.table.options import Guard
from smsgame.talk import entering, status
from smsgame.talk.drafts import ACTION_VERBS, gather
from smsgame.talk.intents import (
    Action,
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
from smsgame.talk.resolve import resolve
from smsgame.talk.vocabulary import Rival
from smsgame.talk.voice import Voice, say
from smsgame.talk.words import COMMAND_WORDS, Tone, Verb

CROSSING_SECONDS = 60  # a digit this soon after a new prompt may answer the question before it
CONFIRM_SECONDS = 3600

_LOOK_UPS = (Verb.RULES, Verb.NOTES, Verb.SUSPECTS, Verb.LOG, Verb.STATS, Verb.TABLE, Verb.HAND)
_ORDERS = {Verb.AWAY: Order.AWAY, Verb.PAUSE: Order.PAUSE, Verb.RESUME: Order.RESUME}
_RESPONSES = {
    Verb.BLOCK: Order.BLOCK,
    Verb.PASS: Order.PASS,
    Verb.AGREE: Order.AGREE,
    Verb.DOUBT: Order.DOUBT,
}
_EXPLAINED = (*ACTION_VERBS, *_RESPONSES, Verb.GUARD)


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
    if said.sort is Sort.CHATTER and question and "ok" in said.words and _awaits_sure(question):
        return _repeat(question)
    if question and (name := _name_given(said, question)):
        return replace(question.about, name=name)  # type: ignore[type-var, return-value]
    if said.sort is not Sort.WORDS:
        return None
    if question and isinstance(question.about, Enter) and question.about.verb is Verb.JOIN:
        entry = entering.read_entry(said, context.cases)
        if entry and entry.verb is Verb.JOIN:
            return replace(entry, name=entry.name or question.about.name)
    return (
        _rules_question(said)
        or _outside_the_game(said, context, question)
        or (voice and not said.is_small_talk and _at_the_table(said, voice, context, question))
        or _unreadable(said, voice, question)
    )


def _still_open(context: Context) -> Question | None:
    question = context.question
    if question is None or question.epoch != (context.voice.briefing.epoch if context.voice else 0):
        return None
    lapses = question.about in (Order.LEAVE, Forget())
    return None if lapses and context.now > question.asked_at + CONFIRM_SECONDS else question


def _awaits_sure(question: Question) -> bool:
    return not isinstance(question.about, Draft | Enter | Rename)


def _repeat(question: Question) -> Reply:
    return Reply(question.text, question=question)


def _name_given(said: Utterance, question: Question) -> str | None:
    """The answer to "What's your name?". Hank is a name here, not a mistyped HAND."""
    wants_name = isinstance(question.about, Rename) or (
        isinstance(question.about, Enter)
        and (question.about.code or question.about.verb is not Verb.JOIN)
    )
    if not wants_name or said.sort is not Sort.WORDS or said.asked:
        return None
    verbs = [t for t in said.tokens if isinstance(t.meaning, Verb) and t.meaning is not Verb.NAME]
    if any(token.word in COMMAND_WORDS or token.meaning in _WHOLE for token in verbs):
        return None
    return (
        None
        if any(map(str.isdecimal, (t.word for t in said.tokens[1:])))
        else entering.read_name(said)
    )


_WHOLE = (Verb.UNDO, Verb.SURE, Verb.FORGET, Verb.LEAVE, *_ORDERS)


def _rules_question(said: Utterance) -> Look | None:
    about_rules = said.has(Verb.RULES) or said.has(Verb.HELP)
    wonders = said.has(Tone.WHAT) and not (said.all(Rival) or any(map(said.has, _LOOK_UPS)))
    if not (about_rules or wonders) or (said.unknown > 2 and not wonders):
        return None
    topics = [*said.all(Card), *said.all(Kind), *(v for v in said.all(Verb) if v in _EXPLAINED)]
    if topics or said.has(Verb.RULES) or said.has(Verb.PLAY) or "win" in said.words:
        return Look(Verb.RULES, topics[0] if topics else None)  # type: ignore[arg-type]
    return Look(Verb.HAND if "turn" in said.words else Verb.HELP) if said.unknown < 2 else None


def _outside_the_game(said: Utterance, context: Context, question: Question | None) -> Intent:
    """Whatever does not need a seat: confirmations, getting to a table, settings, look-ups."""
    voice = context.voice
    only = _only_verb(said)
    if only is Verb.SURE and not said.asked:
        if question and _awaits_sure(question):
            return question.about  # type: ignore[return-value]
        if question:
            return _repeat(question)
        return Reply(say.nothing_to_confirm(), Follow.STATUS) if voice else None
    if only is Verb.UNDO and question:
        return Undo()
    if only is Verb.FORGET:
        return asking(Forget(), say.confirm_forget())
    about_a_move = voice and voice.briefing.view and any(map(said.has, ACTION_VERBS))
    if not about_a_move and not said.has(Tone.NEGATION):
        if entry := entering.read_entry(said, context.cases):
            return entry
    if said.unknown <= 3 and (
        setting := entering.read_setting(said, context.name, context.guard, context.hours)
    ):
        return setting
    look = next((verb for verb in _LOOK_UPS if said.has(verb)), None)
    plays = any(map(said.has, (*ACTION_VERBS, Verb.PLAY, Verb.DEAL, Verb.BOT, Verb.KICK)))
    peeks = look is Verb.HAND and bool(said.all(Rival)) and bool(voice and voice.briefing.view)
    if look and not (plays or peeks or said.is_small_talk):
        return Look(look, next(iter(said.all(Card)), None))
    if voice is None and said.all(Verb) and not said.unknown and only is not Verb.START:
        return Reply(say.no_game())
    return None


def _only_verb(said: Utterance) -> Verb | None:
    """The verb, when the text is that verb and at most some filler."""
    meanings = [token.meaning for token in said.tokens if token.meaning not in _SOFT]
    if len(set(meanings)) == 1 and isinstance(meanings[0], Verb) and not said.tokens[0].shaky:
        return meanings[0]
    return None


_SOFT = (Tone.FILLER, Tone.CHATTER, Tone.GREETING)


def _at_the_table(
    said: Utterance, voice: Voice, context: Context, question: Question | None
) -> Intent:
    only = _only_verb(said)
    if only in _ORDERS and not said.asked:
        return _ORDERS[only]
    if only is Verb.LEAVE:
        if question and isinstance(question.about, Draft):
            return _repeat(question)
        return asking(Order.LEAVE, say.confirm_leave(voice.briefing.view is not None))
    if only is Verb.UNDO:
        if said.words[0] in ("no", "n", "nope", "nah") and not voice.briefing.plan:
            return None
        if said.words[0] in ("no", "n", "nope", "nah"):
            return asking(Order.DROP_PLAN, say.confirm_drop_plan())
        return Order.DROP_PLAN
    if voice.briefing.stage is Stage.LOBBY:
        return _in_the_lobby(said, voice)
    if only in (Verb.START, Verb.DEAL, Verb.BOT) or said.has(Verb.KICK):
        return Reply(say.already_dealt(), Follow.STATUS)
    if said.pick is not None:
        return _pick(said.pick, voice, context, question)
    draft = question.about if question and isinstance(question.about, Draft) else None
    return _response(said, voice, draft) or _move(said, voice, draft)


def _in_the_lobby(said: Utterance, voice: Voice) -> Intent:
    rivals = said.all(Rival)
    command: Kick | Order
    if said.has(Verb.KICK):
        seats = [rival.seat for rival in rivals] or voice.briefing.bots[-1:] * said.has(Verb.BOT)
        if len(seats) != 1:
            return Reply(say.kick_whom(), Follow.STATUS)
        command, words = Kick(seats[0]), say.kick_words(voice.who(seats[0]))
    elif said.has(Verb.BOT):
        command, words = Order.ADD_BOT, say.bot_words()
    elif said.has(Verb.DEAL) or said.has(Verb.START):
        command, words = Order.DEAL, say.deal_words()
    elif said.unknown or not (said.names(Verb, Kind) or said.pick):
        return None
    else:
        return Reply(say.not_dealt(), Follow.STATUS)
    doubtful = said.doubtful or (command is Order.DEAL and bool(said.all(int) or rivals))
    return asking(command, say.did_you_mean(words)) if doubtful else command


def _pick(number: int, voice: Voice, context: Context, question: Question | None) -> Intent:
    briefing = voice.briefing
    if question and number in question.choices:
        return _in_time(resolve(question.choices[number], voice, confirm=False), voice)
    if question and not isinstance(question.about, Enter | Rename):
        return _repeat(question)
    if briefing.too_late:
        return _too_late(voice)
    if not briefing.my_turn:
        return Reply(say.no_menu(), Follow.STATUS)
    overtaken = context.question and context.question.choices
    if briefing.cue or (overtaken and context.now < briefing.since + CROSSING_SECONDS):
        return Reply(say.new_menu(), Follow.EVERYTHING)
    if not 1 <= number <= len(briefing.menu):
        return Reply(say.no_such_line(number), Follow.EVERYTHING)
    return MakeMove(briefing.menu[number - 1])


def _response(said: Utterance, voice: Voice, draft: Draft | None) -> Intent:
    """BLOCK, PASS, AGREE or DOUBT, unless "Block" only names a card to get rid of."""
    briefing, view = voice.briefing, voice.view
    orders = [_RESPONSES[verb] for verb in said.all(Verb) if verb in _RESPONSES]
    answering = briefing.asked and said.tokens[0].meaning in (Verb.BLOCK, Verb.PASS)
    in_a_move = draft or any(map(said.has, ACTION_VERBS)) or said.all(Kind) or said.has(Tone.GIVING)
    if not orders or (in_a_move and not answering and orders == [Order.BLOCK]):
        return None
    order = orders[0]
    if order is Order.PASS and briefing.my_turn:
        discard = Draft(actions=(Action.DISCARD,))
        return resolve(discard, voice, confirm=True, lead=say.cannot_pass())
    if said.doubtful or len(orders) > 1:
        return Reply(say.not_taken(order), Follow.STATUS)
    if order in (Order.BLOCK, Order.PASS) and view.announced and view.holds(Kind.BLOCK):
        named = {rival.seat for rival in said.all(Rival)} - {view.announced.target, view.seat}
        if (briefing.stale_alert or named - {view.mover}) and view.mover != view.seat:
            return asking(order, say.which_play(voice.play(view.announced), order))
    return order


def _move(said: Utterance, voice: Voice, draft: Draft | None) -> Intent:
    verbs = (*ACTION_VERBS, Verb.PLAY, Verb.TAKE)
    parts = said.names(Kind, Card, Back) or said.has(Verb.BLOCK)
    if not (any(map(said.has, verbs)) or (parts and not said.unknown) or "spot" in said.words):
        if not (draft and (parts or said.names(Rival))):
            return None
    gathered = gather(said, voice.view, draft)
    plain = not (gathered.loose or said.doubtful)
    return _in_time(resolve(gathered.draft, voice, confirm=not plain), voice)


def _in_time(move: MakeMove | Reply, voice: Voice) -> Intent:
    return _too_late(voice) if voice.briefing.too_late else move


def _too_late(voice: Voice) -> Reply:
    return Reply(say.too_late(voice.briefing.my_turn), Follow.EVERYTHING)


def _unreadable(
    said: Utterance, voice: Voice | None, question: Question | None, sorry: str = ""
) -> Reply:
    if voice is None and question is None:
        return Reply(say.welcome(), understood=False)
    if {"stop", "quit", "leave", "end", "away", "pause", "forget"} & set(said.words):
        sorry = say.ways_out()
    elif not sorry:
        sorry = (
            say.greeting() if said.has(Tone.GREETING) and not said.unknown else say.not_understood()
        )
    if question or voice is None:
        return Reply(f"{sorry} {question and question.text}", question=question, understood=False)
    hint = say.hint(len(voice.briefing.menu), voice.briefing.asked)
    return Reply(f"{sorry} {status.waiting_for(voice)} {hint}".strip(), understood=False)
