"""Keeps a game moving. Every input ends in `settle`, which plays plans, deputies and bots until a
person is needed, and then leaves the table waiting for that person."""

from engine import bot, rules
from engine.cards import Kind
from engine.moves import Abandon, Block, Move, Timeout
from engine.view import Phase
from smsgame.table import guard, lobby, standins
from smsgame.table.briefing import Cue
from smsgame.table.model import Moment, Table
from smsgame.table.waits import Closure, Dormant, Lobby, Over, Paused, Turn, Verdict, Window


def play(table: Table, number: int, move: Move) -> None:
    """Apply one move of the rules, and log what each seat saw of it."""
    before = table.dealt
    game, reports = rules.apply(before, number, move)
    table.game = game
    for report in reports:
        if report.public or table.seats[report.witnesses[0]].bound:
            table.record(report)
        for planner, seat in enumerate(table.seats):
            if seat.plan:
                standins.review_plan(table, planner, report.seen_by(planner))
    if game.phase is before.phase is Phase.VERDICT:
        return  # one more has agreed, and the verdict waits on
    table.wait = Dormant()
    if game.turns_played > before.turns_played:
        table.seats[before.mover].nudge()
        table.seats[before.mover].epoch += 1
        _free_those_who_are_out(table)


def settle(table: Table, moment: Moment) -> None:
    while not isinstance(table.wait, Over):
        people = table.people_in_play()
        if not people or (table.game and table.game.outcome):
            close(table, Closure.PLAYED, moment.now)
        elif isinstance(table.wait, Lobby | Paused):
            return
        elif all(table.seats[number].away for number in people):
            table.wait = Dormant()
            return
        elif not _step(table, moment):
            return


def close(table: Table, closure: Closure, now: float) -> None:
    if table.game and not table.game.outcome:
        table.game, _ = rules.apply(table.game, table.game.mover, Abandon())
    table.wait = Over(now, closure)
    for seat in table.seats:
        seat.bound = False
        if seat.player and not (table.options.solo and closure is Closure.EXPIRED):
            seat.cue = Cue.NEWS


def close_window(table: Table, window: Window, now: float) -> None:
    """Deputies decide for those who stayed silent; unblocked, the play goes through."""
    note_missed_alerts(table, window, now)
    _block_or_allow(table, window.watchers, allow=True)


def note_missed_alerts(table: Table, window: Window, now: float) -> None:
    for number in table.yet_to_pass(window.alerted):
        table.seats[number].missed_alert_at = now


def _step(table: Table, moment: Moment) -> bool:
    """Make one move that needs no person. False if there is none."""
    game, wait = table.dealt, table.wait
    if game.phase is Phase.TURN:
        if move := standins.stand_in(table):
            play(table, game.mover, move)
            return True
        if not isinstance(wait, Turn):
            wait = _open_turn(table, moment)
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


def _open_turn(table: Table, moment: Moment) -> Turn:
    mover, times = table.dealt.mover, moment.times
    deadline = remind_at = None
    if not table.options.solo:
        hours = table.hours_of(mover)
        deadline = hours.after(moment.start, times.turn)
        if times.reminder < times.turn:
            remind_at = hours.after(moment.start, times.reminder)
    table.wait = Turn(moment.start, deadline, remind_at, bot.menu(table.dealt.view(mover)))
    table.seats[mover].nudge(Cue.PROMPT)
    return table.wait


def _announce_sleeper(table: Table, turn: Turn, now: float) -> None:
    """Tell those who are awake, once, that the game waits for someone who is not."""
    if not turn.sleep_announced and table.asleep(table.dealt.mover, now):
        turn.sleep_announced = True
        for number, seat in enumerate(table.seats):
            if not table.asleep(number, now):
                seat.nudge()


def _open_window(table: Table, moment: Moment) -> None:
    announced = table.dealt.announced
    assert announced is not None
    watchers = guard.watchers(table, announced, moment.now)
    if guard.everyone_is_told(table):
        table.nudge_all()
    others = [number for number in table.dealt.in_play if number not in watchers]
    if _block_or_allow(table, others, allow=not watchers):
        return
    alerted = watchers if guard.everyone_is_told(table) else guard.holders(table, watchers)
    length = moment.times.solve if announced.kind is Kind.SUSPECT else moment.times.block
    deadline = None if table.options.solo else moment.start + length
    table.wait = Window(moment.start, deadline, watchers, alerted)
    for number in table.yet_to_pass(alerted):
        table.seats[number].nudge(Cue.PROMPT)


def _block_or_allow(table: Table, deputies: list[int], *, allow: bool) -> bool:
    announced = table.dealt.announced
    assert announced is not None
    blocker = guard.deputy_blocker(table, announced, table.yet_to_pass(deputies))
    if blocker is not None:
        play(table, blocker, Block())
    elif allow:
        play(table, announced.seat, Timeout())
    return blocker is not None or allow


def _step_verdict(table: Table, moment: Moment) -> bool:
    game = table.dealt
    undecided = [n for n in game.in_play if n != game.mover and n not in game.agreed]
    if isinstance(table.wait, Verdict):
        if all(table.seats[number].present for number in undecided):
            return False
    elif guard.everyone_watches_verdict(table, moment.now):
        deadline = None if table.options.solo else moment.start + moment.times.solve
        table.wait = Verdict(moment.start, deadline)
        table.seats[game.mover].nudge()
        for number in undecided:
            table.seats[number].nudge(Cue.PROMPT)
        return False
    play(table, game.mover, Timeout())  # a doubt costs nothing, so a deputy always doubts
    return True


def _free_those_who_are_out(table: Table) -> None:
    for seat, hand in zip(table.seats, table.dealt.hands, strict=True):
        if seat.bound and not hand:
            seat.nudge()
            seat.bound, seat.plan = False, None
            lobby.keep_a_host(table)
