"""How every unit of work ends: tables settle, texts are written, and all is saved."""

from smsgame import budget
from smsgame.players import Profile
from smsgame.service import allowance, guests, telling
from smsgame.service.unit_of_work import Loaded, Place, UnitOfWork
from smsgame.table import delivery, flow, timers
from smsgame.table.model import Table
from smsgame.table.waits import Over


def finish(uow: UnitOfWork) -> None:
    for loaded in uow.tables.values():
        uow.blamed = loaded.table.id
        loaded.seated |= loaded.table.seated()
        flow.settle(loaded.table, uow.moment(loaded.table))
        if isinstance(loaded.table.wait, Over) and not isinstance(loaded.wait, Over):
            guests.tell_the_ending(loaded.table, uow)
            _add_to_records(loaded.table, uow)
    for notice in uow.notices:
        telling.notify(notice, uow)
    answered = telling.answer(uow.answer, uow) if uow.answer else None
    for loaded in uow.tables.values():
        uow.blamed, table = loaded.table.id, loaded.table
        owed = delivery.seats_to_text(table, uow.now)
        might_be_owed = loaded.newly_asked() + loaded.newly_robbed()
        for number, seat in enumerate(table.seats):
            if answered and seat is answered.seat:
                continue  # one text to a phone at a time: anything more waits for the next sweep
            if number in owed:
                telling.tell(Place(table, number), uow)
            elif number in might_be_owed and seat.player:
                telling.leave_a_blank(Place(table, number), uow)
        _release(loaded, uow)
        _save(loaded, uow)
    if uow.answer:
        allowance.charge(uow.answer.player, uow)
    for player in uow.players.values():
        uow.tx.players.save(player)


def _save(loaded: Loaded, uow: UnitOfWork) -> None:
    table = loaded.table
    need = budget.need_of(table, uow.runtime.times[table.options.pace])
    mid_game = loaded.stored_mid_game and table.mid_game
    uow.tx.tables.save(table, timers.due_at(table, uow.now), need, mid_game=mid_game)


def _release(loaded: Loaded, uow: UnitOfWork) -> None:
    """Whoever is no longer seated gets their phone back."""
    table = loaded.table
    for player_id in sorted(loaded.seated.keys() - table.seated().keys()):
        if table.seat_of(player_id) is None:
            uow.tx.links.drop(player_id, table.id)
        player = uow.player(player_id)
        if player is None or player.erased_at:
            continue
        if player.table_id == table.id:
            player.table_id = None
        player.profile.tips_seen = loaded.seated[player_id].tips_seen
        if table.game and (number := table.seat_of(player_id)) is not None:
            _record_game(player.profile, table, number)


def _record_game(profile: Profile, table: Table, number: int) -> None:
    """Someone who is out has played their game, though it goes on."""
    outcome = table.dealt.outcome
    profile.last_table = table.id
    profile.games += outcome is None or table.finished_by(number)
    profile.wins += outcome is not None and outcome.winner == number


def _add_to_records(table: Table, uow: UnitOfWork) -> None:
    for number, seat in enumerate(table.seats):
        player = uow.player(seat.player) if seat.player and table.finished_by(number) else None
        if player and (outcome := table.dealt.outcome):
            won = number == outcome.winner
            player.profile.record.add_game(table.case_name, table.group, won=won)
