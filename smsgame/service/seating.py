"""NEW, JOIN, SOLO and AGAIN: finding or opening a table, and taking a seat at it."""

from itertools import count

from msgspec.structs import replace

from engine.case import Case
from engine.view import Mode
from smsgame.budget import Budget
from smsgame.casefile import DEFAULT_CASE
from smsgame.players import WRONG_CODES_A_DAY, Player
from smsgame.service.caller import Caller
from smsgame.service.step import Step
from smsgame.table import flow, lobby
from smsgame.table.model import Seat, Table
from smsgame.table.options import Options
from smsgame.table.pace import DAY
from smsgame.table.waits import Lobby, Over
from smsgame.talk.codes import make_code
from smsgame.talk.intents import Awaits, Enter, Follow, Rename, Reply, asking
from smsgame.talk.names import fault_at_table
from smsgame.talk.voice import clock_time, say
from smsgame.talk.words import Verb


class TurnedAwayError(Exception):
    """Raised before anything has changed."""

    def __init__(self, reply: Reply | str) -> None:
        self.reply = Reply(reply) if isinstance(reply, str) else reply


def enter(caller: Caller, entry: Enter, server_number: str) -> Reply:
    step, player, current = caller.step, caller.player, caller.table
    if current and not _may_walk_out(current, entry):
        here = isinstance(current.wait, Lobby) and entry.code == current.wait.code
        why = say.already_here() if here else say.already_seated()
        raise TurnedAwayError(Reply(why, Follow.STATUS))
    last = _last_game(step, player) if entry.verb is Verb.AGAIN else None
    found = _find(step, player, entry, last)
    if found and (refusal := lobby.why_no_seat(found)):
        raise TurnedAwayError(getattr(say, refusal)())
    if not found and step.house.budget_now(step.tx, step.now) >= Budget.NO_NEW_GAMES:
        raise TurnedAwayError(say.no_new_games())
    model = found or last
    options = model.options if model else _options(step, entry)
    case = step.house.stored_case(step.tx, options.case)
    name = checked_name(
        entry.name or player.profile.name, entry, found.seats if found else [], case
    )
    if current and (seat := caller.seat):
        player.profile.tips_seen = seat.tips_seen
        step.tx.tables.delete(current.id)  # no other person was there
    caller.table = table = found or _open(step, options)
    if last and not found and not options.solo:
        last.rematch = table.id
        step.finish(last)
    _seat(step, player, name, table, case)
    return _greeting(step, player, table, case, None if found else server_number)


def checked_name(name: str | None, about: Enter | Rename, others: list[Seat], case: Case) -> str:
    if name is None:
        raise TurnedAwayError(asking(about, say.ask_name(), Awaits.NAME))
    if fault := fault_at_table(name, [seat.name for seat in others], case):
        why = getattr(say, fault)(name)
        raise TurnedAwayError(asking(about, f"{why} {say.ask_another_name()}", Awaits.NAME))
    return name


def _may_walk_out(table: Table, entry: Enter) -> bool:
    """Any game replaces a solo one, or a lobby that no other person has joined."""
    if isinstance(table.wait, Lobby):
        alone = len(table.people_in_play()) == 1
        return alone and entry.verb is not Verb.AGAIN and entry.code != table.wait.code
    return table.options.solo and entry.verb is not Verb.AGAIN


def _last_game(step: Step, player: Player) -> Table:
    last = step.lock_table(player.profile.last_table) if player.profile.last_table else None
    if last is None:
        raise TurnedAwayError(say.no_last_game())
    if not isinstance(last.wait, Over):
        raise TurnedAwayError(say.last_game_running())
    return last


def _find(step: Step, player: Player, entry: Enter, last: Table | None) -> Table | None:
    """The lobby to join, or None if one is to be opened."""
    if last:
        rematch = step.lock_table(last.rematch) if last.rematch else None
        return rematch if rematch and not lobby.why_no_seat(rematch) else None
    if entry.verb is not Verb.JOIN:
        return None
    wrong_codes = player.profile.limits.wrong_codes
    if entry.code is None:
        raise TurnedAwayError(asking(entry, say.ask_code(), Awaits.CODE))
    if wrong_codes.at(step.now, DAY) >= WRONG_CODES_A_DAY:
        raise TurnedAwayError(say.too_many_codes())
    table_id = step.tx.tables.with_code(entry.code)
    if table_id and (table := step.lock_table(table_id)):
        return table
    wrong_codes.add(step.now, DAY)
    why = say.unknown_code(entry.code)
    raise TurnedAwayError(asking(replace(entry, code=None), why, Awaits.CODE))


def _options(step: Step, entry: Enter) -> Options:
    cases = step.house.cases
    digest = step.tx.tables.keep_case(cases.get(entry.case or "") or cases[DEFAULT_CASE])
    return Options(digest, entry.mode, entry.pace, entry.quick, solo=entry.verb is Verb.SOLO)


def _open(step: Step, options: Options) -> Table:
    chance = step.house.chance
    for collisions in count():
        code = "" if options.solo else make_code(chance, collisions)
        table_id, seed = f"{chance.getrandbits(48):012x}", chance.getrandbits(63)
        table = Table(table_id, seed, options, Lobby(code), heard_at=step.now, seats=[])
        if step.tx.tables.add(table):
            break
    return table


def _seat(step: Step, player: Player, name: str, table: Table, case: Case) -> None:
    profile = player.profile
    profile.name = name
    seat = Seat(
        name,
        player.id,
        bound=True,
        experience=profile.games,
        guard=table.options.starting_guard(profile.guard),
        hours=profile.hours,
        tips_seen=profile.tips_seen,
    )
    lobby.join(table, seat)
    table.heard_at, player.table_id = step.now, table.id
    step.tx.tables.note_sitting(player.id, table.id)
    step.note_seated(table)
    if table.options.solo:
        for _ in range(lobby.SOLO_BOTS):
            lobby.add_bot(table, 0, bot_names(case))
        lobby.deal(table, 0, case.puzzle)
        flow.settle(table, step.moment(table))


def bot_names(case: Case) -> list[str]:
    return [name for name in say.bot_names if not fault_at_table(name, [], case)]


def _greeting(step: Step, player: Player, table: Table, case: Case, invite_to: str | None) -> Reply:
    if not isinstance(table.wait, Lobby):
        return Reply()  # the deal says it all
    profile, options = player.profile, table.options
    title = "" if case == step.house.cases[DEFAULT_CASE] else case.title
    kind = say.table_kind(options.mode is Mode.BAD_COP, options.pace, options.quick, title)
    check = ""
    if not profile.shown_local_time:
        profile.shown_local_time = True
        check = say.local_time(clock_time(profile.hours, step.now, step.now))
    if invite_to:
        invitation = say.opened(profile.name, table.wait.code, invite_to, kind)
        return Reply(f"{invitation} {check}".strip())
    return Reply(f"{say.you_joined(profile.name, kind)} {check}".strip(), Follow.STATUS)
