"""Carrying out a `Decision`. Each handler returns what its sender is to be told."""

from msgspec.structs import replace

from engine.moves import IllegalMoveError
from smsgame.conversation import describing
from smsgame.conversation.intents import (
    Admit,
    Enter,
    Forget,
    Look,
    NewSetting,
    Nudge,
    OptOut,
    Page,
    React,
    Rename,
    SetGuard,
    SetOptions,
    SetQuiet,
    SetZone,
    Suspect,
)
from smsgame.conversation.messages import limits, lobby, lookups, replies
from smsgame.conversation.playing import Request, TakeOffer
from smsgame.conversation.replies import Follow, Reply, say
from smsgame.conversation.resolving import refusal
from smsgame.players import Player
from smsgame.service import allowance, board_links, consent, guests
from smsgame.service.inbound import choosing, naming, preferences, seating
from smsgame.service.inbound.naming import TurnedAwayError
from smsgame.service.unit_of_work import Answer, Notice, Place, UnitOfWork
from smsgame.table import banter, offers
from smsgame.table.advance import advance, suspect
from smsgame.table.briefing import Tip
from smsgame.table.commands import Command, Kick, MakeMove, Order, Refusal, RefusedError
from smsgame.table.lobby import check_may_deal

Deed = Request | Enter | NewSetting | Look | Reply

_NEED_NO_GAME = (Page.RULES, Page.SUSPECTS, Page.STORY, Page.HELP)
_OUTLIVE_THE_GAME = (Page.LOG, Page.STORY, Page.SCORE)


def handle(
    decision: Deed | Forget | OptOut, player: Player, uow: UnitOfWork, *, formally: bool
) -> None:
    """The carriers' own word HELP is answered `formally`, with who we are and how to reach us."""
    if isinstance(decision, Forget):
        consent.erase(player, uow, keep_number=True)
        uow.notices.append(Notice(player.id, (lobby.Forgotten(),), expected=True))
        return
    if isinstance(decision, OptOut):
        consent.opt_out_in_words(player, uow)
        return
    looks_back = isinstance(decision, Look) and decision.page in _OUTLIVE_THE_GAME
    about = _last_place(player, uow) if looks_back and not uow.place_of(player) else None
    try:
        reply = _reply_to(decision, player, about or uow.place_of(player), uow)
    except TurnedAwayError as turned_away:
        reply = turned_away.reply
    except RefusedError as refused:
        reply = say(limits.Refused(refused.refusal), Follow.STATUS)
    if formally and isinstance(reply, Reply):
        reply = replace(reply, says=(limits.Contact(uow.runtime.coverage.contact), *reply.says))
    uow.answer = Answer(player, reply, about)


def react(reaction: React, player: Player, uow: UnitOfWork) -> None:
    place = uow.place_of(player) or _last_place(player, uow)
    if place and not place.table.options.solo:
        banter.react(place.table, place.number, reaction.mood)


def _last_place(player: Player, uow: UnitOfWork) -> Place | None:
    table = uow.table(player.profile.last_table)
    number = table.seat_of(player.id) if table else None
    return None if table is None or number is None else Place(table, number)


def _reply_to(
    decision: Deed,
    player: Player,
    place: Place | None,
    uow: UnitOfWork,
) -> Reply | Command:
    match decision:
        case Reply():
            return decision
        case Look(Page.BOARD) if uow.runtime.has_board:
            return board_links.answer(player, uow, renew=decision.renew)
        case Look(Page.BOARD):
            return _look(Look(Page.TABLE), player, place, uow)
        case Look():
            return _look(decision, player, place, uow)
        case Enter():
            return seating.enter(decision, player, uow)
        case Rename() | SetGuard() | SetQuiet() | SetZone():
            return say(preferences.change(decision, player, uow))
    return _request(decision, player, place, uow) if place else _no_game(player, uow)


def _look(look: Look, player: Player, place: Place | None, uow: UnitOfWork) -> Reply:
    if look.page is Page.STATS:
        return say(lookups.Stats(player.profile.games, player.profile.wins))
    if look.page not in _NEED_NO_GAME:
        if place is None:
            return _no_game(player, uow)
        if place.table.game is None and look.page not in (Page.SCORE, Page.STATUS):
            return say(limits.Refused(Refusal.NOT_DEALT), Follow.STATUS)
    if look.page is Page.HAND:
        return Reply(follow=Follow.HAND)
    return Reply(follow=Follow.NOTHING, shows=look)


def _no_game(player: Player, uow: UnitOfWork) -> Reply:
    return say(lobby.NoGame(following=guests.table_followed(player.id, uow.tx) is not None))


def _request(request: Request, player: Player, place: Place, uow: UnitOfWork) -> Reply | Command:
    table = place.table
    match request:
        case SetOptions():
            choosing.change(request, place, uow)
            return Reply(follow=Follow.STATUS)
        case Admit(welcome):
            return seating.answer_guest(place, uow, welcome=welcome)
        case Nudge():
            banter.nudge(table, place.number, uow.now)
            return say(replies.NudgeSent(table.dealt.mover))
        case Suspect(card):
            suspect(table, place.number, card, uow.now)
            return say(replies.SuspectSet(card), Follow.EVERYTHING)
        case TakeOffer(move):
            return _take_offer(MakeMove(move), player, place, uow)
    return _command(request, player, place, uow)


def _take_offer(plan: MakeMove, player: Player, place: Place, uow: UnitOfWork) -> Reply | Command:
    """A round is one text and one digit, so a digit is confirmed only when that tells something."""
    seat = place.seat
    changes_plan = seat.plan is not None or offers.follows_a_plan_closely(seat, uow.now)
    outcome = _command(plan, player, place, uow)
    if isinstance(outcome, Reply) or changes_plan:
        return outcome
    if Tip.PLANNED in seat.tips_seen:
        return Reply(follow=Follow.NOTHING)
    seat.tips_seen = [*seat.tips_seen, Tip.PLANNED]
    planned = replies.Planned(describing.move(plan.move, place.table.view(place.number)))
    return Reply((planned, replies.SilentPlans()), Follow.NOTHING)


def _command(command: Command, player: Player, place: Place, uow: UnitOfWork) -> Reply | Command:
    table = place.table
    kicked = table.seats[command.seat].player if isinstance(command, Kick) else None
    if command is Order.DEAL:
        _hold_budget(player, place, uow)
        choosing.rotate(table, uow)
    case = uow.case(place)
    bots = naming.bot_names(case, uow) if command is Order.ADD_BOT else []
    try:
        advance(table, place.number, command, uow.moment(table), case.puzzle, bots)
    except IllegalMoveError as illegal:
        assert isinstance(command, MakeMove)
        return say(refusal(illegal.reason, command.move), Follow.EVERYTHING)
    if kicked:
        uow.notices.append(Notice(kicked, (lobby.Kicked(dealt=table.game is not None),)))
    return command


def _hold_budget(player: Player, place: Place, uow: UnitOfWork) -> None:
    table = place.table
    check_may_deal(table, place.number)
    seats, people = len(table.seats), len(table.people_in_play())
    if why := allowance.why_no_game(player, table.options, seats, people, uow, hold=True):
        raise TurnedAwayError(say(why))
