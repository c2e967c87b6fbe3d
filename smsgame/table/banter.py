"""How players make themselves felt, always in our words: nudges and reactions."""

from smsgame.table import waiting
from smsgame.table.briefing import Cue
from smsgame.table.commands import Refusal, RefusedError
from smsgame.table.model import Table
from smsgame.table.moods import Mood
from smsgame.table.notices import Nudged, Reacted
from smsgame.table.waits import Over, Turn

_VARIETIES = 3


def nudge(table: Table, by: int, now: float) -> None:
    """Bring the mover's one reminder forward."""
    turn = table.wait
    if not isinstance(turn, Turn) or table.dealt.mover == by:
        raise RefusedError(Refusal.NO_ONE_TO_NUDGE)
    mover = table.dealt.mover
    if table.asleep(mover, now):
        raise RefusedError(Refusal.LET_THEM_SLEEP)
    if turn.remind_at is None:
        raise RefusedError(Refusal.ALREADY_REMINDED)
    waiting.note_reminder(table, turn)
    table.whisper(mover, Nudged(by))
    table.seats[mover].owe_text(Cue.REMINDER)


def react(table: Table, number: int, mood: Mood) -> None:
    """It rides in the others' next text, once a round, and once more after the ending."""
    seat, turns = table.seats[number], table.game.turns_played if table.game else 0
    this_round = -1 if isinstance(table.wait, Over) else turns // len(table.seats)
    if seat.reacted_in != this_round:
        seat.reacted_in = this_round
        table.announce(Reacted(seat.name, mood, turns % _VARIETIES))


def take_unheard(table: Table, number: int) -> list[Reacted]:
    """The others' reactions since a seat's ending, which then count as told."""
    seat = table.seats[number]
    if seat.cue:  # the ending has yet to go, and will carry them
        return []
    unread, seat.read_to = table.unread_by(number), table.log_end
    return [n for n in unread if isinstance(n, Reacted) and n.name != seat.name]
