"""NEW, JOIN, SOLO and AGAIN: finding or opening a table, and taking a seat at it."""

from itertools import count

from engine.dealing import MIN_PLAYERS
from smsgame.conversation import describing
from smsgame.conversation.intents import Enter, Way
from smsgame.conversation.messages import Words, limits
from smsgame.conversation.messages import lobby as said
from smsgame.conversation.replies import Follow, Reply, say
from smsgame.players import Player
from smsgame.reading.codes import make_code
from smsgame.reading.names import fault_at_table
from smsgame.service import allowance, guests
from smsgame.service.inbound import choosing, finding
from smsgame.service.inbound.naming import TurnedAwayError, bot_names, checked_name
from smsgame.service.unit_of_work import Notice, Place, UnitOfWork
from smsgame.table import latecomers, lobby
from smsgame.table.commands import Refusal
from smsgame.table.model import Seat, Table
from smsgame.table.options import Options
from smsgame.table.waits import Lobby


def enter(entry: Enter, player: Player, uow: UnitOfWork) -> Reply:
    if current := uow.place_of(player):
        _check_may_move(entry, current, uow)
    if entry.way is Way.JOIN:
        return _join(finding.by_code(entry, player, uow), entry, player, uow)
    if entry.way is not Way.AGAIN:
        table = _host(choosing.options_for(entry, uow), entry, player, uow)
        table.case_name = table.case_name or entry.case or ""
        return _begin(table, player, uow)
    rematch = finding.rematch(player, uow)
    if rematch and not (current and current.table is rematch):
        return _join(rematch, entry, player, uow)
    if current:
        raise TurnedAwayError(say(said.AlreadySeated(), Follow.STATUS))
    return _host_a_rematch(finding.last_game(player, uow), entry, player, uow)


def answer_guest(host: Place, uow: UnitOfWork, *, welcome: bool) -> Reply:
    table = host.table
    guest = latecomers.next_guest(table, uow.now)
    assert guest is not None
    if guest.put_to != (host.number, latecomers.free_seat(table)):  # they were asked something else
        latecomers.ask_host(table, uow.now)
        return Reply(follow=Follow.STATUS)
    if not welcome:
        latecomers.refuse(table, guest, uow.now)
        return say(said.GuestRefused(guest.name), Follow.STATUS)
    latecomers.turn_away(table, guest.player)
    player = uow.player_with_table(guest.player)
    taken = fault_at_table(guest.name, [seat.name for seat in table.seats])
    if player is None or taken or not _is_free(player, uow):
        latecomers.ask_host(table, uow.now)
        return say(said.GuestGone(guest.name), Follow.STATUS)
    _give_up_table(player, uow)
    seat = _bind(player, guest.name, table, uow)
    if replaced := latecomers.take_seat(table, seat, uow.now):
        uow.tx.outbox.withdraw(replaced, table.id)
        uow.notices.append(Notice(replaced, (said.Replaced(guest.name),)))
    return Reply(follow=Follow.STATUS)


def _is_free(player: Player, uow: UnitOfWork) -> bool:
    place = uow.place_of(player)
    reachable = not (player.opted_out or player.unreachable or player.erased_at)
    return reachable and (place is None or uow.brief(place).gives_way)


def _check_may_move(entry: Enter, current: Place, uow: UnitOfWork) -> None:
    briefing = uow.brief(current)
    if briefing.code and entry.code == briefing.code:
        raise TurnedAwayError(say(said.AlreadyHere(), Follow.STATUS))
    if not briefing.gives_way:
        raise TurnedAwayError(say(said.AlreadySeated(), Follow.STATUS))


def _join(table: Table, entry: Enter, player: Player, uow: UnitOfWork) -> Reply:
    refusal = lobby.why_no_seat(table, player.id)
    if refusal and (refusal is Refusal.BARRED or table.seat_of(player.id) is not None):
        raise TurnedAwayError(say(limits.Refused(refusal)))
    name = checked_name(entry.name or player.profile.name, entry, table.seats)
    if refusal:
        asked = latecomers.knock(table, player.id, name, uow.moment(table))
        player.profile.name = name
        uow.tx.tables.note_sitting(player.id, table.id)
        return say(said.NoSeatYet(asked, dealt=table.game is not None))
    latecomers.turn_away(table, player.id)
    _sit(player, name, table, uow)
    joined = said.YouJoined(name, _unusual(table, uow))
    return Reply((joined, *_time_check(player, uow)), Follow.STATUS)


def _host(options: Options, entry: Enter, player: Player, uow: UnitOfWork) -> Table:
    if not uow.runtime.may_host(player.id):
        raise TurnedAwayError(say(limits.HostsOnly()))
    _check_budget(player, options, uow, hold=False)
    name = checked_name(entry.name or player.profile.name, entry, [])
    if options.solo:
        _check_budget(player, options, uow, hold=True)
    table = _open(options, uow)
    _sit(player, name, table, uow)
    return table


def _host_a_rematch(last: Table, entry: Enter, player: Player, uow: UnitOfWork) -> Reply:
    table = _host(last.options, entry, player, uow)
    table.case_name = table.case_name or last.case_name
    if table.options.solo:
        return _begin(table, player, uow)
    last.rematch, table.barred, table.group = table.id, last.barred, last.group
    # Once for each game, however many rematches are opened and given up.
    if last.invited or not guests.invite(last, table, player, uow):
        return _begin(table, player, uow)
    assert isinstance(table.wait, Lobby)
    return Reply((*guests.parting_words(last, player), said.RematchOpened(table.wait.code)))


def _check_budget(player: Player, options: Options, uow: UnitOfWork, *, hold: bool) -> None:
    """A table's size is not known until the deal, so it opens if the smallest game would fit."""
    seats, people = (1 + lobby.SOLO_BOTS, 1) if options.solo else (MIN_PLAYERS, MIN_PLAYERS)
    if why := allowance.why_no_game(player, options, seats, people, uow, hold=hold):
        raise TurnedAwayError(say(why))


def _open(options: Options, uow: UnitOfWork) -> Table:
    chance = uow.runtime.chance
    for collisions in count():
        code = "" if options.solo else make_code(chance, collisions)
        table_id, seed = f"{chance.getrandbits(48):012x}", chance.getrandbits(63)
        table = Table(table_id, seed, options, Lobby(code), heard_at=uow.now, seats=[])
        if uow.add_table(table):
            break
    return table


def _sit(player: Player, name: str, table: Table, uow: UnitOfWork) -> None:
    _give_up_table(player, uow)
    lobby.join(table, _bind(player, name, table, uow))
    choosing.rotate(table, uow)


def _give_up_table(player: Player, uow: UnitOfWork) -> None:
    if current := uow.place_of(player):
        player.profile.tips_seen = current.seat.tips_seen
        uow.delete_table(current.table)  # no other person was there


def _bind(player: Player, name: str, table: Table, uow: UnitOfWork) -> Seat:
    """From now on their texts come to this table. Returns a seat for them."""
    profile = player.profile
    profile.name, profile.invited_to = name, profile.invited_to if table.options.solo else None
    table.heard_at, player.table_id = uow.now, table.id
    uow.tx.tables.note_sitting(player.id, table.id)
    # A guest's link held no secret, and may have been shared.
    uow.tx.links.drop(player.id, table.id)
    return Seat(
        name,
        player.id,
        bound=True,
        experience=profile.games,
        guard=table.options.starting_guard(profile.guard),
        chosen_guard=profile.guard,
        hours=profile.hours,
        tips_seen=profile.tips_seen,
        record=profile.record,
    )


def _begin(table: Table, host: Player, uow: UnitOfWork) -> Reply:
    if table.options.solo:
        case = uow.tx.tables.case(table.options.case)
        for _ in range(lobby.SOLO_BOTS):
            lobby.add_bot(table, 0, bot_names(case, uow))
        lobby.deal(table, 0, case.puzzle, uow.now)
        return Reply()  # the deal says it all
    assert isinstance(table.wait, Lobby)
    name, number = table.seats[0].name, uow.runtime.coverage.number
    opened = said.Opened(name, table.wait.code, number, _unusual(table, uow))
    return Reply((opened, *_time_check(host, uow)))


def _unusual(table: Table, uow: UnitOfWork) -> Words:
    return describing.options(table.options, uow.tx.tables.case(table.options.case).title)


def _time_check(player: Player, uow: UnitOfWork) -> Words:
    shown, player.profile.shown_local_time = player.profile.shown_local_time, True
    return () if shown else (said.CheckLocalTime(uow.now),)
