"""One incoming text, once through: admit, read, decide, act. `finishing` then answers it."""

from msgspec import Struct
from msgspec.structs import replace

from smsgame.carriers import Incoming
from smsgame.casefile import DEFAULT_CASE
from smsgame.conversation import dialogue, questions
from smsgame.conversation.dialogue import Decision
from smsgame.conversation.intents import (
    Chat,
    Forget,
    Intent,
    No,
    OptIn,
    OptOut,
    React,
    Unclear,
    Unsure,
    Yes,
)
from smsgame.conversation.messages import lobby
from smsgame.conversation.replies import Reply
from smsgame.conversation.situation import Situation
from smsgame.keywords import Keyword, keyword_in
from smsgame.logs import log
from smsgame.players import AWAKE_SECONDS, Player
from smsgame.reading.reader import read
from smsgame.service import consent
from smsgame.service.inbound import admission, handlers, rationing, timing
from smsgame.service.running import BrokenGameError, run
from smsgame.service.runtime import Runtime
from smsgame.service.unit_of_work import Answer, UnitOfWork
from smsgame.table.advance import hear_from
from smsgame.table.clock import came_before
from smsgame.table.commands import Order


class Arrival(Struct, frozen=True):
    text: Incoming
    player_id: str


def receive(runtime: Runtime, text: Incoming) -> None:
    arrival = Arrival(text, runtime.store.player_id(text.phone))
    try:
        run(runtime, _handle, arrival)
    except BrokenGameError as broken:
        if broken.table_id is None:
            run(runtime, _apologise, arrival)
        elif _opts_out(text, runtime):
            receive(runtime, text)  # that table is now aside, and cannot get in the way
        else:  # its sender has been told, with the rest of their table
            run(runtime, _is_new, text)


def situation_of(player: Player, uow: UnitOfWork) -> Situation:
    place, profile = uow.place_of(player), player.profile
    return Situation(
        now=uow.now,
        briefing=uow.brief(place) if place else None,
        last_question=profile.question,
        name=profile.name,
        guard=profile.guard,
        hours=profile.hours,
        opted_out=player.opted_out,
        invited=profile.invited_to is not None,
    )


def _handle(arrival: Arrival, uow: UnitOfWork) -> None:
    text = arrival.text
    if not _is_new(text, uow) or not (
        player := admission.sender(text.phone, arrival.player_id, uow)
    ):
        return
    situation = situation_of(player, uow)
    with uow.blameless():
        intent = _intent(text, player, situation, uow)
    if isinstance(intent, OptOut) or (player.opted_out and not _opts_in(text, intent, player, uow)):
        _stay_silent(text, intent, player, uow)
        log.info("event=text outcome=opted_out")
        return
    with uow.blameless():
        decision = _decide(text, intent, player, situation, uow)
    if isinstance(decision, React):  # it is no command, so it neither wakes nor answers
        handlers.react(decision, player, uow)
    elif decision is not None:
        player.profile.question = questions.after(situation.question, intent, decision)
        _note_presence(decision, player, uow)
        handlers.handle(decision, player, uow, formally=_asks_for_help(text))
    outcome = decision if isinstance(decision, Order) else type(decision or intent).__name__
    log.info("event=text table=%s outcome=%s", player.table_id, outcome)


def _is_new(text: Incoming, uow: UnitOfWork) -> bool:
    return uow.tx.inbox.record(text.id, uow.now)


def _intent(text: Incoming, player: Player, situation: Situation, uow: UnitOfWork) -> Intent:
    if text.keyword is Keyword.STOP:
        return OptOut(keyword=True)
    if text.keyword is Keyword.START and player.opted_out:
        return OptIn()
    return read(text.body, situation, uow.case(uow.place_of(player)), uow.runtime.cases)


def _opts_in(text: Incoming, intent: Intent, player: Player, uow: UnitOfWork) -> bool:
    """Not by a text, read back late, that was sent before the opt-out."""
    return isinstance(intent, OptIn) and not _predates(text, player.heard_at, uow)


def _predates(text: Incoming, stamp: float, uow: UnitOfWork) -> bool:
    return text.sent_at is not None and came_before(text.sent_at, stamp, uow.now)


def _asks_for_help(text: Incoming) -> bool:
    return text.keyword is None and keyword_in(text.body) is Keyword.HELP


def _stay_silent(text: Incoming, intent: Intent, player: Player, uow: UnitOfWork) -> None:
    if _predates(text, player.profile.opted_in_at, uow) and not player.opted_out:
        return  # they have since come back
    opts_out = isinstance(intent, OptOut | Forget)
    is_a_command = not isinstance(intent, Chat | React | Unclear | Unsure | Yes | No)
    if not (opts_out or (is_a_command and player.profile.owed_way_back)):
        return
    answers_keywords = uow.runtime.coverage.carrier.answers_keywords  # or they are words like any
    in_words = isinstance(intent, OptOut) and not (intent.keyword and answers_keywords)
    if in_words and player.opted_out:
        return
    # Only the hash of a stranger's number is needed. And we may not ask if FORGET ME is sure.
    erases = isinstance(intent, Forget) or not admission.is_stored(player, uow)
    admission.enrol(player, uow)
    player.heard_at = text.sent_at or uow.now
    if erases:
        consent.erase(player, uow, keep_number=in_words or not opts_out)
    if in_words:
        consent.opt_out_in_words(player, uow)
    elif opts_out:
        consent.opt_out(player, uow)
    else:
        consent.show_the_way_back(player, uow)


def _decide(
    text: Incoming, intent: Intent, player: Player, situation: Situation, uow: UnitOfWork
) -> Decision | None:
    if player.erased_at and isinstance(intent, Chat | React | Unclear):
        return None  # "thanks" for our farewell is no reason to store them again
    objection = timing.objection(text, intent, player, situation, uow)
    decision = objection or dialogue.decide(intent, situation)
    silent = decision is None or isinstance(decision, React)
    if silent and not admission.is_stored(player, uow):
        return None
    admission.enrol(player, uow)
    consent.hear_from(player, text.sent_at or uow.now, uow)
    if decision is None or silent:
        return decision
    return rationing.ration(decision, player, situation.briefing, uow)


def _note_presence(decision: Decision, player: Player, uow: UnitOfWork) -> None:
    """Any command shows that its sender is here, and all but BLOCK and PASS that they are up."""
    if isinstance(decision, Reply) and not decision.understood:
        return
    profile = player.profile
    if decision not in (Order.BLOCK, Order.PASS):
        profile.hours = replace(profile.hours, awake_until=player.heard_at + AWAKE_SECONDS)
    if place := uow.place_of(player):
        hear_from(place.table, place.number, profile.hours, uow.now)


def _opts_out(text: Incoming, runtime: Runtime) -> bool:
    intent = read(text.body, Situation(runtime.clock(), None), runtime.cases[DEFAULT_CASE], ())
    return text.keyword is Keyword.STOP or isinstance(intent, OptOut)


def _apologise(arrival: Arrival, uow: UnitOfWork) -> None:
    if _is_new(arrival.text, uow) and (player := uow.player(arrival.player_id)):
        uow.answer = Answer(player, Reply((lobby.WentWrong(),), understood=False))
