"""Carrying out an `Intent`. Each ends in the reply that its sender gets."""

from msgspec.structs import replace

from engine.moves import IllegalMoveError
from smsgame.service import seating
from smsgame.service.caller import Caller
from smsgame.service.step import Step
from smsgame.table import guard, lobby, timers
from smsgame.table.advance import advance
from smsgame.table.commands import Command, Kick, MakeMove, Order, RefusedError
from smsgame.table.model import Table
from smsgame.talk.intents import (
    Awaits,
    Draft,
    Enter,
    Follow,
    Intent,
    Look,
    Question,
    Rename,
    Reply,
    SetGuard,
    SetQuiet,
    Setting,
    SetZone,
    Undo,
)
from smsgame.talk.lookups import look_up
from smsgame.talk.resolve import refusal
from smsgame.talk.voice import clock_time, say
from smsgame.talk.words import Verb


def act(caller: Caller, intent: Intent, server_number: str) -> Reply:
    profile = caller.player.profile
    if profile.question and not _outlasts(profile.question, intent, caller):
        profile.question = None
    try:
        match intent:
            case Reply():
                return intent
            case Look(Verb.STATS):
                return Reply(say.stats(profile.games, profile.wins))
            case Look(verb):
                return look_up(intent, caller.voice(history=verb is Verb.LOG), caller.case)
            case Enter():
                return seating.enter(caller, intent, server_number)
            case Rename() | SetGuard() | SetQuiet() | SetZone():
                return _set(caller, intent)
            case Undo():
                return Reply(say.undone(), Follow.EVERYTHING)
            case MakeMove() | Kick() | Order() if place := caller.place:
                return _command(caller.step, *place, intent)
    except seating.TurnedAwayError as turned_away:
        return turned_away.reply
    return Reply(say.no_game())


def _outlasts(question: Question, intent: Intent, caller: Caller) -> bool:
    """A later digit must still answer our question, but a later "yes" may be about anything."""
    if (seat := caller.seat) and question.epoch != seat.epoch:
        return False
    if isinstance(question.about, Draft | Enter) and question.awaits is not Awaits.SURE:
        return not isinstance(intent, MakeMove | Undo | Enter)
    return isinstance(intent, Look)


def _command(step: Step, table: Table, number: int, command: Command) -> Reply:
    case, seat = step.case(table), table.seats[number]
    kicked = table.seats[command.seat].player if isinstance(command, Kick) else None
    bots = seating.bot_names(case) if command is Order.ADD_BOT else []
    try:
        advance(table, number, command, step.moment(table), case.puzzle, bots)
    except RefusedError as refused:
        return Reply(getattr(say, refused.refusal)(), Follow.STATUS)
    except IllegalMoveError as illegal:
        assert isinstance(command, MakeMove)
        why = refusal(illegal.reason, command.move, step.voice(table, number))
        return Reply(why, Follow.EVERYTHING)
    if kicked:
        step.text_player(kicked, say.kicked(), unprompted=True)
    match command:
        case MakeMove(move) if seat.plan is move:
            return Reply(say.planned(step.voice(table, number).move(move)))
        case Order.DROP_PLAN:
            return Reply(say.plan_undone(), Follow.STATUS)
        case Order.PASS if not seat.cue:
            # In LIVE the result is seconds away, so only one who gave something up is answered.
            if guard.everyone_is_told(table) and not guard.holders(table, [number]):
                return Reply(follow=Follow.NOTHING)
            return Reply(say.passed(), Follow.STATUS)
        case Order.LEAVE:
            return Reply(say.you_left())
    return Reply(follow=Follow.STATUS)


def _set(caller: Caller, setting: Setting) -> Reply:
    profile, now, place = caller.player.profile, caller.step.now, caller.place
    match setting:
        case Rename(name):
            others = [s for s in place[0].seats if s is not caller.seat] if place else []
            profile.name = seating.checked_name(name, setting, others, caller.case)
            if place:
                lobby.rename(*place, name)
            return Reply(say.name_set(name))
        case SetGuard(chosen):
            profile.guard = chosen
            if seat := caller.seat:
                seat.guard = chosen
            return Reply(say.guard_set(chosen))
        case SetQuiet(quiet):
            profile.hours, text = replace(profile.hours, quiet=quiet), say.quiet_set(quiet)
        case SetZone(zone):
            profile.hours = replace(profile.hours, zone=zone)
            text = say.zone_set(zone.replace("_", " "), clock_time(profile.hours, now, now))
    if place:
        timers.change_hours(*place, profile.hours, caller.step.moment(place[0]))
    return Reply(text)
