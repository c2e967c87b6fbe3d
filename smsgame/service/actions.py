"""Carrying out an `Intent`. Each ends in the reply that its sender gets."""

from msgspec.structs import replace

from engine.moves import IllegalMoveError
from smsgame.casefile import DEFAULT_CASE
from smsgame.players import Player
from smsgame.service import seating
from smsgame.service.step import Step
from smsgame.table import guard, lobby, timers
from smsgame.table.advance import advance
from smsgame.table.commands import Command, Kick, MakeMove, Order, RefusedError
from smsgame.table.model import Table
from smsgame.talk.intents import (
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


def act(
    step: Step, player: Player, table: Table | None, intent: Intent, server_number: str
) -> tuple[Table | None, Reply]:
    """The table that the player's text concerned, which may be a new one, and the reply."""
    number = table.seat_of(player.id) if table else None
    if player.profile.question and not _outlasts(player.profile.question, intent, table, number):
        player.profile.question = None
    if isinstance(intent, Look):
        return table, _look(step, player, table, number, intent)
    if isinstance(intent, Reply):
        return table, intent
    try:
        match intent:
            case Enter():
                return seating.enter(step, player, table, intent, server_number)
            case Rename() | SetGuard() | SetQuiet() | SetZone():
                return table, _set(step, player, table, number, intent)
            case Undo():
                return table, Reply(say.undone(), Follow.EVERYTHING)
            case MakeMove() | Kick() | Order() if table and number is not None:
                return table, _command(step, table, number, intent)
    except seating.TurnedAwayError as turned_away:
        return table, turned_away.reply
    return table, Reply(say.no_game())


def _outlasts(question: Question, intent: Intent, table: Table | None, number: int | None) -> bool:
    """A later digit must still answer our question, but a later "yes" may be about anything."""
    if table and number is not None and question.epoch != table.seats[number].epoch:
        return False
    if isinstance(question.about, Draft):
        return not isinstance(intent, MakeMove | Undo | Enter)
    return isinstance(intent, Look)


def _command(step: Step, table: Table, number: int, command: Command) -> Reply:
    case, seat = step.case(table), table.seats[number]
    kicked = table.seats[command.seat].player if isinstance(command, Kick) else None
    plans = isinstance(command, MakeMove) and table.game and table.game.mover != number
    bots = seating.bot_names(case) if command is Order.ADD_BOT else []
    try:
        advance(table, number, command, step.moment(table), case.puzzle, bots)
    except RefusedError as refused:
        return Reply(getattr(say, refused.refusal)(), Follow.STATUS)
    except IllegalMoveError as illegal:
        assert isinstance(command, MakeMove)
        return Reply(
            refusal(illegal.reason, command.move, step.voice(table, number)), Follow.EVERYTHING
        )
    if kicked:
        step.text_player(kicked, say.kicked(), unprompted=True)
    match command:
        case MakeMove(move) if plans and seat.plan:
            return Reply(say.planned(step.voice(table, number).move(move)))
        case Order.DROP_PLAN:
            return Reply(say.plan_undone(), Follow.STATUS)
        case Order.PASS if (
            not seat.cue and not guard.holders(table, [number]) and guard.everyone_is_told(table)
        ):
            return Reply(
                follow=Follow.NOTHING
            )  # it cost them nothing, and the result is seconds away
        case Order.PASS if not seat.cue:
            return Reply(say.passed(), Follow.STATUS)
        case Order.LEAVE:
            return Reply(say.you_left())
    return Reply(follow=Follow.STATUS)


def _look(step: Step, player: Player, table: Table | None, number: int | None, look: Look) -> Reply:
    if look.verb is Verb.STATS:
        return Reply(say.stats(player.profile.games, player.profile.wins))
    if table is None or number is None:
        return look_up(look, None, step.house.cases[DEFAULT_CASE])
    voice = step.voice(table, number, history=look.verb is Verb.LOG)
    return look_up(look, voice, voice.case)


def _set(
    step: Step, player: Player, table: Table | None, number: int | None, setting: Setting
) -> Reply:
    profile = player.profile
    match setting:
        case Rename(name):
            case = step.case(table) if table else step.house.cases[DEFAULT_CASE]
            profile.name = seating.checked_name(name, setting, table, case, besides=number)
            text = say.name_set(name)
        case SetGuard(chosen):
            profile.guard, text = chosen, say.guard_set(chosen)
        case SetQuiet(quiet):
            profile.hours, text = replace(profile.hours, quiet=quiet), say.quiet_set(quiet)
        case SetZone(zone):
            profile.hours = replace(profile.hours, zone=zone)
            text = say.zone_set(
                zone.replace("_", " "), clock_time(profile.hours, step.now, step.now)
            )
    if table and number is not None:
        seat = table.seats[number]
        seat.hours = profile.hours
        if isinstance(setting, SetGuard):
            seat.guard = setting.guard
        elif isinstance(setting, Rename):
            lobby.rename(table, number, setting.name)
        else:
            timers.extend_for_new_hours(table, number, step.moment(table))
    return Reply(text)
