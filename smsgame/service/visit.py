"""One incoming text: admit it, understand it, act on it, and answer it."""

from msgspec import Struct
from msgspec.structs import replace

from smsgame.budget import Budget
from smsgame.players import AWAKE_SECONDS, Player, first_profile
from smsgame.service import actions, consent
from smsgame.service.caller import Caller
from smsgame.service.house import log
from smsgame.service.step import Step
from smsgame.store import ConflictError
from smsgame.table import flow
from smsgame.table.advance import hear_from
from smsgame.table.commands import Order
from smsgame.table.pace import DAY
from smsgame.talk.dialogue import Context, interpret
from smsgame.talk.intents import Follow, Forget, Intent, Reply
from smsgame.talk.read import Sort, Utterance, read
from smsgame.talk.vocabulary import Vocabulary
from smsgame.talk.voice import Voice, say
from smsgame.talk.words import Verb

MAX_BODY = 1600  # Twilio's own limit


class Incoming(Struct, frozen=True):
    sid: str
    phone: str
    body: str
    opt_out_type: str = ""  # set by Twilio's Advanced Opt-Out, which has keywords of its own

    def read(self, vocabulary: Vocabulary) -> Utterance:
        return read(self.body[:MAX_BODY], vocabulary)

    def opts_out(self, said: Utterance) -> bool:
        return said.sort is Sort.OPT_OUT or self.opt_out_type == "STOP"

    def opts_in(self, said: Utterance) -> bool:
        return said.opts_in or self.opt_out_type == "START"


class Door(Struct, frozen=True):
    """Whom this server lets in, and the number that they reach it on."""

    number: str
    countries: frozenset[str]


def visit(step: Step, incoming: Incoming, player_id: str, door: Door) -> None:
    if not step.tx.inbox.record(incoming.sid, step.now):
        return
    known, table = step.lock_player_and_table(player_id)
    was_erased = bool(known and known.erased_at)
    player = _admit(step, known, player_id, incoming.phone, door)
    if player is None:
        log.info("event=text outcome=not_served")
        return
    caller = Caller(step, player, table)
    voice = caller.voice()
    step.touching = None  # a text that breaks the reader is no reason to stop a game
    names = voice.briefing.names if voice else []
    said = incoming.read(Vocabulary(caller.case, names))
    if incoming.opts_out(said) or (player.opted_out and not incoming.opts_in(said)):
        if was_erased or said.only_verb is Verb.FORGET:  # we may not text to ask if they are sure
            consent.erase(step, player)
            table = None
        consent.opt_out(step, player, table)
        log.info("event=text outcome=opted_out")
        return
    intent = _intent(caller, said, voice)
    if intent is not None:
        _act_and_answer(caller, intent, door)
    outcome = intent if isinstance(intent, Order) else type(intent).__name__
    log.info("event=text table=%s outcome=%s", caller.table and caller.table.id, outcome)


def apologise(incoming: Incoming, player_id: str, step: Step, *, told: bool) -> None:
    """The text broke something. Those whose table was set aside for it have been `told`."""
    first_time = step.tx.inbox.record(incoming.sid, step.now)
    if first_time and not told and (player := step.lock_player(player_id)):
        Caller(step, player, None).answer(Reply(say.went_wrong(), understood=False))


def _admit(
    step: Step, player: Player | None, player_id: str, phone: str, door: Door
) -> Player | None:
    if player and not player.erased_at:
        return player if player.table_id or player.profile.country in door.countries else None
    profile = first_profile(phone, step.house.settings.smsgame_quiet_hours)
    if profile is None or profile.country not in door.countries or phone == door.number:
        return None
    if player:
        player.phone, player.erased_at = phone, None
        player.profile = replace(profile, limits=player.profile.limits)
        step.tx.players.save(player)  # the outbox reads the row
        return player
    step.tx.players.add(Player(player_id, phone, profile, step.now))
    player = step.lock_player(player_id)
    if player is None or player.table_id:
        raise ConflictError("Another first text from this phone came first. Try again.")
    return player


def _intent(caller: Caller, said: Utterance, voice: Voice | None) -> Intent:
    step, player = caller.step, caller.player
    profile, house = player.profile, step.house
    resubscribes = player.opted_out
    player.heard_at, profile.bounces = step.now, 0
    if resubscribes or player.unreachable:
        player.opted_out = player.unreachable = False
        profile.opted_in_at = step.now
        step.tx.players.save(player)  # the outbox reads the row
    past_minute, past_day = profile.limits.excess(step.now, house.settings.smsgame_texts_per_minute)
    if (excess := max(past_minute, past_day)) > 0:
        too_many = Reply(say.slow_down(past_day > 0), Follow.NOTHING, understood=False)
        return too_many if excess == 1 else None
    if resubscribes:
        return Reply(say.resubscribed(), Follow.EVERYTHING) if voice else Reply(say.welcome())
    forgetting = said.has(Verb.FORGET) or (profile.question and profile.question.about == Forget())
    if voice is None and house.budget >= Budget.CLOCKS_FROZEN and not forgetting:
        first_today = said.sort is Sort.WORDS and profile.limits.turned_away.add(step.now, DAY) == 1
        return Reply(say.no_new_games()) if first_today else None
    guard = voice.briefing.guard if voice else profile.guard
    settings = profile.name, guard, profile.hours
    return interpret(said, Context(step.now, voice, profile.question, house.cases, *settings))


def _act_and_answer(caller: Caller, intent: Intent, door: Door) -> None:
    step, player, profile = caller.step, caller.player, caller.player.profile
    step.touching = player.table_id
    if isinstance(intent, Forget):
        consent.erase(step, player, keep_number=True)
        step.text_player(player.id, say.forgotten())
        return
    if not isinstance(intent, Reply) or intent.understood:
        if intent not in (Order.BLOCK, Order.PASS):
            profile.hours = replace(profile.hours, awake_until=step.now + AWAKE_SECONDS)
        if place := caller.place:
            hear_from(*place, profile.hours, step.now)
    reply = actions.act(caller, intent, door.number)
    if caller.table:
        flow.settle(caller.table, step.moment(caller.table))
    caller.answer(reply)
    if caller.table:
        step.finish(caller.table)
