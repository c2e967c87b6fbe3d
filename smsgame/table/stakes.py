"""What a move means for the other seats: who must hear at once, and how close each has come."""

from engine.advice import best_frame
from engine.cards import CLUE_BACKS, Card, Kind
from engine.events import Blocked, Event, Report, Stole, Swapped
from engine.view import Mode, View
from smsgame.table.model import Table

_FEW_SUSPECTS = 4  # while all eight are in doubt, none is worth a text of its own


def note(table: Table, report: Report[Event], views_before: dict[int, View]) -> None:
    match report.secret or report.public:
        case (
            Stole(target=target, took=Card() as took) | Swapped(target=target, took=Card() as took)
        ):
            if target in views_before and _is_missed(views_before[target], took):
                table.seats[target].owe_text()
        case Blocked(play=play) if play.kind is Kind.SUSPECT:
            table.seats[play.seat].solves_blocked += 1


def note_who_knows(table: Table, now: float) -> None:
    for seat, notebook in zip(table.seats, table.dealt.notebooks, strict=True):
        if seat.knew_at is None and len(notebook.clues) == len(CLUE_BACKS):
            seat.knew_at = now


def _is_missed(view: View, card: Card) -> bool:
    if view.mode is Mode.BAD_COP:
        return card in best_frame(view)[1]
    chased = view.suspects_chased()
    return card.kind is Kind.CLUE or (card in chased and len(chased) <= _FEW_SUSPECTS)
