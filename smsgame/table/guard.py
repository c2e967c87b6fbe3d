"""Who watches a play, and who blocks it unasked.

Whether a window opens, and when it closes unblocked, must not depend on a hidden card. So
`watchers` never looks at a hand, except when one person is left and there is no one to hide from.
"""

from collections.abc import Iterable

from engine.advice import would_block
from engine.cards import Kind, first_of
from engine.moves import Announcement
from smsgame.table.model import Table
from smsgame.table.options import Guard


def watchers(table: Table, play: Announcement, now: float) -> list[int]:
    watching = [
        number
        for number in _alert_rivals(table, now)
        if table.seats[number].guard is Guard.ALL
        or (
            table.seats[number].guard is Guard.ME
            and (play.kind is Kind.SUSPECT or play.aimed_at(number))
        )
    ]
    return watching if table.has_friends else holders(table, watching)


def everyone_watches_verdict(table: Table, now: float) -> bool:
    watching = [n for n in _alert_rivals(table, now) if table.seats[n].guard is Guard.ALL]
    return len(watching) == len(table.dealt.in_play) - 1


def holders(table: Table, seats: Iterable[int]) -> list[int]:
    return [seat for seat in seats if first_of(Kind.BLOCK, table.dealt.hands[seat])]


def deputy_blocker(table: Table, play: Announcement, seats: Iterable[int]) -> int | None:
    """The first of these seats, going round from the mover, whose deputy would block."""
    in_order = sorted(holders(table, seats), key=lambda n: (n - play.seat) % len(table.seats))
    return next((seat for seat in in_order if would_block(table.view(seat), play)), None)


def pass_closes(table: Table) -> bool:
    """Where only holders are alerted, closing on a PASS would show that one of them holds one."""
    return table.options.everyone_is_told or not table.has_friends


def _alert_rivals(table: Table, now: float) -> list[int]:
    return [
        number
        for number, seat in enumerate(table.seats)
        if seat.present and number != table.dealt.mover and not table.asleep(number, now)
    ]
