"""One incoming text: admit it, understand it, act on it, and answer it."""

from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from smsgame.budget import Budget
from smsgame.casefile import DEFAULT_CASE
from smsgame.players import AWAKE_SECONDS, Player, first_profile
from smsgame.service import actions, consent
from smsgame.service.house import log
from smsgame.service.step import Step
from smsgame.store import ConflictError
from smsgame.table import flow
from smsgame.table.advance import hear_from
from smsgame.table.commands import Order
from smsgame.table.model import Table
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


class Door(Struct, frozen=True):
    """Whom this server lets in, and the number that they reach it on."""

    number: str
    countries: frozenset[str]


def visit(step: Step, incoming: Incoming, player_id: str, door: Door) -> None:
    if not step.tx.inbox.record(incoming.sid, step.now):
        return
    player, table = step.lock_player_and_table(player_id)
    was_erased = bool(player and player.erased_at)
    player = _admit(step, player, player_id, incoming.phone, door)
    if player is None:
        log.info("event=text outcome=not_served")
        return
    step.touching = None  # a text that breaks the reader is no reason to stop a game
    number = table.seat_of(player_id) if table else None
    voice = step.voice(table, number) if table and number is not None else None
    at_table = (voice.case, voice.briefing.names) if voice else (step.house.cases[DEFAULT_CASE], [])
    said = read(incoming.body[:MAX_BODY], Vocabulary(*at_table))
    if said.sort is Sort.OPT_OUT or incoming.opt_out_type == "STOP":
        consent.opt_out(step, player, table)
        if was_erased:
            consent.erase(step, player)
        log.info("event=text outcome=opted_out")
        return
    opts_in = said.opts_in or incoming.opt_out_type == "START"
    if player.opted_out and not opts_in:
        if said.has(Verb.FORGET) or was_erased:  # we may not text them to ask if they are sure
            consent.erase(step, player)
        return
    intent = _intent(step, player, said, voice)
    if intent is not None:
        _act_and_answer(step, player, table, intent, door)
    outcome = intent.value if isinstance(intent, Order) else type(intent).__name__
    log.info("event=text table=%s outcome=%s", table and table.id, outcome)


def apologise(incoming: Incoming, player_id: str, step: Step, *, told: bool) -> None:
    """The text broke something. Those whose table was set aside for it have been `told`."""
    first_time = step.tx.inbox.record(incoming.sid, step.now)
    if first_time and not told and (player := step.lock_player(player_id)):
        _answer(step, player, None, Reply(say.went_wrong(), understood=False))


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
        step.tx.players.save(player)
        return player
    step.tx.players.add(Player(player_id, phone, profile, step.now))
    player = step.lock_player(player_id)
    if player is None or player.table_id:
        raise ConflictError("Another first text from this phone came first. Try again.")
    return player


def _intent(step: Step, player: Player, said: Utterance, voice: Voice | None) -> Intent:
    profile, house = player.profile, step.house
    resubscribes = player.opted_out
    player.heard_at, profile.bounces = step.now, 0
    if resubscribes or player.unreachable:
        player.opted_out = player.unreachable = False
        profile.opted_in_at = step.now
        step.tx.players.save(player)  # the outbox reads these from the row
    past_minute, past_day = profile.limits.excess(step.now, house.settings.smsgame_texts_per_minute)
    if (excess := max(past_minute, past_day)) > 0:
        return (
            Reply(say.slow_down(past_day > 0), Follow.NOTHING, understood=False)
            if excess == 1
            else None
        )
    if resubscribes:
        return Reply(say.resubscribed(), Follow.EVERYTHING) if voice else Reply(say.welcome())
    if (
        voice is None
        and house.budget >= Budget.CLOCKS_FROZEN
        and not (said.has(Verb.FORGET) or profile.question)
    ):
        first_today = said.sort is Sort.WORDS and profile.limits.turned_away.add(step.now, DAY) == 1
        return Reply(say.no_new_games()) if first_today else None
    guard = voice.briefing.guard if voice else profile.guard
    return interpret(
        said,
        Context(step.now, voice, profile.question, house.cases, profile.name, guard, profile.hours),
    )


def _act_and_answer(
    step: Step, player: Player, table: Table | None, intent: Intent, door: Door
) -> None:
    profile = player.profile
    step.touching = table.id if table else None
    if isinstance(intent, Forget):
        consent.erase(step, player, keep_number=True)
        step.text_player(player.id, say.forgotten())
        return
    if not isinstance(intent, Reply) or intent.understood:
        if intent not in (Order.BLOCK, Order.PASS):
            profile.hours = replace(profile.hours, awake_until=step.now + AWAKE_SECONDS)
        if table and (number := table.seat_of(player.id)) is not None:
            hear_from(table, number, profile.hours, step.now)
    table, reply = actions.act(step, player, table, intent, door.number)
    if table:
        flow.settle(table, step.moment(table))
    _answer(step, player, table, reply)
    if table:
        step.finish(table)


def _answer(step: Step, player: Player, table: Table | None, reply: Reply) -> None:
    profile = player.profile
    number = table.seat_of(player.id) if table else None
    situation, answer = _situation(player, table, number), crc32(reply.text.encode())
    left = profile.limits.echoes.answers_left(
        situation, answer, step.now, understood=reply.understood
    )
    if left < 0:
        return
    footer = [say.falling_silent(reply.understood)] if left == 0 else []
    if not profile.disclosed:
        footer.append(say.disclosure())
    if table and number is not None:
        step.text_seat(table, number, reply, "\n".join(footer), first=not profile.disclosed)
    else:
        step.text_player(player.id, "\n".join([reply.text, *footer]))
    profile.disclosed = True
    if reply.question:
        epoch = table.seats[number].epoch if table and number is not None else 0
        profile.question = replace(reply.question, asked_at=step.now, epoch=epoch)


def _situation(player: Player, table: Table | None, number: int | None) -> int:
    """Changes whenever something has happened that makes an answer worth giving again."""
    profile = player.profile
    facts: list[object] = [profile.name, profile.guard, profile.hours.zone, profile.hours.quiet]
    if table and number is not None and table.game:
        facts += [table.game.step, table.seats[number].plan, type(table.wait)]
    facts += [table.log_end] if table else []
    return crc32(repr(facts).encode())
