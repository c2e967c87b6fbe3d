"""Keeps a game moving. Every unit of work ends in `settle`, which plays plans, deputies and bots
until a person is needed, and then leaves the table waiting for that person."""

from engine import bot, rules
from engine.cards import Kind
from engine.moves import Abandon, Block, Move, Timeout, TurnMove
from engine.view import Phase
from smsgame.table import guard, hosting, offers, stakes, standins, waiting
from smsgame.table.briefing import Cue
from smsgame.table.journal import By, Played
from smsgame.table.model import Moment, Table
from smsgame.table.waits import Closure, Lobby, Over, Paused, Turn, Verdict, Window


def play(table: Table, number: int, move: Move, by: By, now: float) -> None:
    """Apply one move of the rules, journal it, and log what each seat saw of it."""
    before = table.dealt
    robbed = before.announced.target if before.announced else None
    views_before = (
        {robbed: table.view(robbed)} if robbed is not None and table.seats[robbed].present else {}
    )
    game, reports = rules.apply(before, number, move)
    table.game, table.moved_at, table.time_left, table.menu_left = game, now, None, ()
    table.unsaved.append(Played(now, number, move, by))
    for report in reports:
        if report.public or table.seats[report.witnesses[0]].bound:
            table.record(report)
        stakes.note(table, report, views_before)
        for planner, seat in enumerate(table.seats):
            if seat.plan:
                standins.review_plan(table, planner, report.seen_by(planner))
    stakes.note_who_knows(table, now)
    if game.phase is before.phase is Phase.VERDICT:
        return  # one more has agreed, and the verdict waits on
    waiting.unsettle(table)
    if game.turns_played > before.turns_played:
        table.seats[before.mover].owe_text()
        table.seats[before.mover].epoch += 1
        offers.note_due(table, before.mover)
        _free_those_who_are_out(table)
        standins.review_plans(table)


def settle(table: Table, moment: Moment) -> None:
    while not isinstance(table.wait, Over):
        people = table.people_in_play()
        if not people or (table.game and table.game.outcome):
            close(table, Closure.PLAYED, moment.now)
        elif isinstance(table.wait, Lobby | Paused):
            return
        elif all(table.seats[number].away for number in people):
            waiting.go_dormant(table)
            return
        elif not _step(table, moment):
            return


def close(table: Table, closure: Closure, now: float) -> None:
    if table.game and not table.game.outcome:
        play(table, table.game.mover, Abandon(), By.CLOCK, now)
    waiting.end(table, closure, now)
    for seat in table.seats:
        seat.bound = False
        if seat.player and not (table.options.solo and closure is Closure.EXPIRED):
            seat.cue = Cue.NEWS


def close_window(table: Table, window: Window, now: float) -> None:
    """Deputies decide for those who stayed silent; unblocked, the play goes through."""
    note_missed_alerts(table, window, now)
    _block_or_allow(table, window.watchers, now, allow=True)


def note_missed_alerts(table: Table, window: Window, now: float) -> None:
    for number in table.yet_to_pass(window.alerted):
        table.seats[number].missed_alert_at = now


def _step(table: Table, moment: Moment) -> bool:
    """Make one move that needs no person. False if there is none."""
    game, wait = table.dealt, table.wait
    if game.phase is Phase.TURN:
        if stood_in := standins.stand_in(table):
            offers.close(table, game.mover, [], moment)
            play(table, game.mover, *stood_in, moment.now)
            return True
        if not isinstance(wait, Turn):
            wait = waiting.open_turn(table, _turn_menu(table, moment), moment)
            table.seats[game.mover].owe_text(Cue.PROMPT)
        _announce_sleeper(table, wait, moment.now)
        return False
    if game.phase is Phase.VERDICT:
        return _step_verdict(table, moment)
    if not isinstance(wait, Window):
        _open_window(table, moment)
        return True
    if table.yet_to_pass(wait.watchers) or not guard.pass_closes(table):
        return False
    close_window(table, wait, moment.now)
    return True


def _turn_menu(table: Table, moment: Moment) -> list[TurnMove]:
    mover = table.dealt.mover
    if table.menu_left:
        table.seats[mover].menu_kept = True
        return list(table.menu_left)
    return offers.close(table, mover, bot.menu(table.view(mover)), moment)


def _announce_sleeper(table: Table, turn: Turn, now: float) -> None:
    """Tell those who are awake, once, that the game waits for someone who is not."""
    if not turn.sleep_announced and table.asleep(table.dealt.mover, now):
        waiting.note_sleeper(table, turn)
        for number, seat in enumerate(table.seats):
            if not table.asleep(number, now):
                seat.owe_text()


def _open_window(table: Table, moment: Moment) -> None:
    announced = table.dealt.announced
    assert announced is not None
    watchers = guard.watchers(table, announced, moment.now)
    if table.options.everyone_is_told or announced.kind is Kind.SUSPECT:
        table.owe_everyone(but=announced.seat)
    others = [number for number in table.dealt.in_play if number not in watchers]
    if _block_or_allow(table, others, moment.now, allow=not watchers):
        return
    alerted = watchers if table.options.everyone_is_told else guard.holders(table, watchers)
    waiting.open_window(table, watchers, alerted, moment)
    for number in table.yet_to_pass(alerted):
        table.seats[number].owe_text(Cue.PROMPT)


def _block_or_allow(table: Table, deputies: list[int], now: float, *, allow: bool) -> bool:
    announced = table.dealt.announced
    assert announced is not None
    blocker = guard.deputy_blocker(table, announced, table.yet_to_pass(deputies))
    if blocker is not None:
        play(table, blocker, Block(), _stand_in(table, blocker), now)
    elif allow:
        play(table, announced.seat, Timeout(), By.CLOCK, now)
    return blocker is not None or allow


def _step_verdict(table: Table, moment: Moment) -> bool:
    game = table.dealt
    undecided = [n for n in game.in_play if n != game.mover and n not in game.agreed]
    if isinstance(table.wait, Verdict):
        if all(table.seats[number].present for number in undecided):
            return False
    elif guard.everyone_watches_verdict(table, moment.now):
        waiting.open_verdict(table, moment)
        table.seats[game.mover].owe_text()
        for number in undecided:
            table.seats[number].owe_text(Cue.PROMPT)
        return False
    # A doubt costs nothing, so a deputy always doubts.
    play(table, game.mover, Timeout(), By.CLOCK, moment.now)
    return True


def _stand_in(table: Table, number: int) -> By:
    return By.DEPUTY if table.seats[number].player else By.BOT


def _free_those_who_are_out(table: Table) -> None:
    for seat, hand in zip(table.seats, table.dealt.hands, strict=True):
        if seat.bound and not hand:
            seat.owe_text()
            seat.bound, seat.plan = False, None
            hosting.keep_a_host(table)
