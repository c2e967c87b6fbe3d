"""The wording in `templates/texts`, and the finished values that it is given."""

from collections import Counter
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

import templates
from engine.cards import BACKS, STORY_CARDS, Back, Card, Cards, Kind
from engine.case import Case
from engine.moves import Announcement, Ask, Coop, Discard, Search, Solve, Steal, Swap, TurnMove
from engine.view import Mode, View
from smsgame.table.briefing import Briefing
from smsgame.table.clock import Hours

_COUNTDOWN_BELOW = 100  # seconds; a clock time says too little about a wait this short


def _load_wording() -> Any:
    """Every macro and value in the text templates, under one name."""
    folder = FileSystemLoader(templates.ROOT / "texts")
    environment = Environment(loader=folder, undefined=StrictUndefined, trim_blocks=False)
    wording: dict[str, Any] = {}
    for name in environment.list_templates(extensions=["j2"]):
        exported = vars(environment.get_template(name).module)
        wording |= {key: value for key, value in exported.items() if not key.startswith("_")}
    return SimpleNamespace(**wording)


say = _load_wording()


def series(items: Iterable[str], conjunction: str = say.and_word) -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def clock_time(hours: Hours, moment: float, now: float) -> str:
    local = hours.local(moment)
    time = f"{local.hour % 12 or 12}{f':{local.minute:02}' if local.minute else ''}"
    time += say.halves_of_day[local.hour >= 12]
    today = local.date() == hours.local(now).date()
    return time if today else f"{say.weekdays[local.weekday()]} {time}"


class Voice:
    """Names things as one seat would."""

    def __init__(self, briefing: Briefing, case: Case) -> None:
        self.briefing, self.case = briefing, case
        self.good_cop = briefing.options.mode is Mode.GOOD_COP

    @property
    def view(self) -> View:
        assert self.briefing.view is not None
        return self.briefing.view

    def who(self, seat: int) -> str:
        return say.you if seat == self.briefing.seat else self.briefing.names[seat]

    def whose(self, seat: int) -> str:
        return say.your if seat == self.briefing.seat else f"{self.briefing.names[seat]}'s"

    def time(self, moment: float) -> str:
        return clock_time(self.briefing.hours, moment, self.briefing.now)

    def deadline(self, preposition: str) -> str:
        """ " by 2:45pm", " in 30s", or nothing in a game with no clock."""
        deadline = self.briefing.deadline
        if deadline is None:
            return ""
        if (left := deadline - self.briefing.now) < _COUNTDOWN_BELOW:
            return f" {say.countdown(max(round(left), 1))}"
        return f" {preposition} {self.time(deadline)}"

    def card(self, card: Card) -> str:
        if card not in STORY_CARDS:
            return str(say.card_names[card.kind])
        if card.kind is Kind.SUSPECT:
            return self.case.names[card]
        return str(say.clue_card(card.back, "" if self.good_cop else self.case.names[card]))

    def cards(self, cards: Iterable[Card], cleared: Cards = ()) -> str:
        names = Counter(
            f"{self.card(card)} {say.cleared}" if card in cleared else self.card(card)
            for card in sorted(cards, key=_HAND_ORDER.__getitem__)
        )
        return ", ".join(
            name if count == 1 else f"{name} x{count}" for name, count in names.items()
        )

    def suspects(self, suspects: Iterable[Card], conjunction: str = say.and_word) -> str:
        return series((self.case.names[suspect] for suspect in suspects), conjunction)

    def facts(self, clues: Iterable[Card]) -> str:
        return series(self.case.clues[clue] for clue in clues)

    def backs(self, backs: tuple[Back, ...]) -> str:
        return ", ".join(f"{backs.count(back)} {back}" for back in BACKS if back in backs)

    def move(self, move: TurnMove) -> str:
        """All that a move does, in words that can be texted back to make it."""
        match move:
            case Steal(target, back):
                words = say.move_steal(self.whose(target), back)
            case Swap(target, back, card):
                words = say.move_swap(self.card(card), self.whose(target), back)
            case Search(spot, card):
                words = say.move_search(spot, self.view.scene[spot - 1], self.card(card))
            case Ask(target):
                words = say.move_ask(self.who(target))
            case Coop():
                words = say.move_coop()
            case Discard(card):
                words = say.move_discard(self.card(card))
            case Solve(card):
                words = say.move_solve(self.card(card), self.good_cop)
        return str(words)

    def play(self, play: Announcement) -> str:
        """A play that is under way: "Ann is stealing your green"."""
        target = play.seat if play.target is None else play.target
        return sentence(
            say.playing(
                play.kind,
                self.who(play.seat),
                play.seat == self.briefing.seat,
                self.whose(target),
                play.back,
                play.spot,
            )
        )


_HAND_ORDER = {card: order for order, card in enumerate(Card)}
