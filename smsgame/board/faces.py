"""A card as it is drawn face up."""

from collections.abc import Iterable

from msgspec import Struct

from engine.cards import Card, Kind
from smsgame.conversation import describing
from smsgame.writing.renderer import Renderer


class Face(Struct, frozen=True):
    card: Card
    name: str


def face(card: Card, renderer: Renderer) -> Face:
    is_suspect = card.kind is Kind.SUSPECT
    return Face(card, renderer.case.names[card] if is_suspect else renderer.card(card))


def faces(cards: Iterable[Card], renderer: Renderer) -> list[Face]:
    return [face(card, renderer) for card in describing.in_order(cards)]
