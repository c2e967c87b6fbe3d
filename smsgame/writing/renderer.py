"""Putting messages into words for one reader. No other code touches the templates."""

from collections.abc import Iterable

from engine.cards import Card, Kind
from engine.case import Case
from engine.view import Mode
from smsgame.conversation.messages import Message, phrases
from smsgame.table.briefing import Briefing
from smsgame.table.clock import Hours
from smsgame.writing.template import Fork
from smsgame.writing.values import OTHER
from smsgame.writing.wording import Wording


class Renderer:
    def __init__(
        self,
        wording: Wording,
        case: Case,
        now: float,
        hours: Hours | None = None,
        briefing: Briefing | None = None,
        *,
        may_host: bool = True,
        has_board: bool = False,
    ) -> None:
        self._templates, self._hours = wording, hours or Hours()
        self.case, self.now, self.briefing, self.culprit = case, now, briefing, case.culprit
        self.may_host, self.sleuth = may_host, briefing is not None and briefing.options.sleuth
        self.has_board = has_board
        self._players = [name.casefold() for name in briefing.names] if briefing else []
        self._cards: dict[Card, str] = {}
        self._phrases: dict[int, tuple[Message, str]] = {}
        self.seat = briefing.seat if briefing else None
        self.mode = briefing.options.mode if briefing else Mode.GOOD_COP

    def render(self, message: Message) -> str:
        form = self._templates[type(message)].start
        while type(form) is Fork:
            tag = form.tag(self, getattr(self if form.ambient else message, form.field))
            form = form.ways.get(tag) or form.ways[OTHER]
        assert isinstance(form, tuple)
        text = ""
        for piece in form:
            if isinstance(piece, str):
                text += piece
                continue
            given, words = (
                getattr(self if piece.ambient else message, piece.field),
                piece.value.words,
            )
            assert words is not None
            if piece.value.is_list:
                filled = self._list([words(self, item) for item in given], piece.joiner)
            else:
                filled = words(self, given)
            text += filled[:1].upper() + filled[1:] if piece.capital else filled
        return text

    def phrase(self, message: Message) -> str:
        """A menu line's move and fact are in each trimmed version of it, and are worded once."""
        if id(message) not in self._phrases:  # it is kept too, so that its id is not used again
            self._phrases[id(message)] = message, self.render(message)
        return self._phrases[id(message)][1]

    def sentences(self, messages: Iterable[Message]) -> str:
        return " ".join(map(self.render, messages))

    def player(self, seat: int) -> str:
        assert self.briefing is not None
        return self.render(phrases.You()) if seat == self.seat else self.briefing.names[seat]

    def card(self, card: Card) -> str:
        if card not in self._cards:  # a text names most of its cards several times
            self._cards[card] = self._name(card)
        return self._cards[card]

    def _name(self, card: Card) -> str:
        if card.kind is Kind.SUSPECT:
            name = self.case.names[card]
            return (
                self.render(phrases.SuspectCard(name)) if name.casefold() in self._players else name
            )
        if card.kind is Kind.CLUE:
            return self.render(phrases.ClueCard(card.back, self.case.names[card]))
        return self.render(phrases.CardKind(card.kind))

    def fact(self, clue: Card) -> str:
        return self.case.clues[clue]

    def time(self, moment: float) -> str:
        local = self._hours.local(moment)
        minutes = f"{local.minute:02}" if local.minute else None
        time = phrases.TimeOfDay(local.hour % 12 or 12, minutes, afternoon=local.hour >= 12)
        today = local.date() == self._hours.local(self.now).date()
        return self.render(time if today else phrases.DayAndTime(local.isoweekday(), time))

    def _list(self, items: list[str], joiner: str) -> str:
        if joiner in ("", ";") or len(items) < 2:
            return f"{joiner or ','} ".join(items)
        phrase = phrases.AndList if joiner == "and" else phrases.OrList
        return self.render(phrase(", ".join(items[:-1]), items[-1]))
