"""What a tap on a card offers: each legal move with it, as the text that would make it."""

from msgspec import Struct

from engine.cards import STORY_CARDS, Back, Card, Kind
from engine.legal import turn_moves
from engine.moves import Ask, Discard, Search, Solve, Steal, Swap, TurnMove
from engine.view import Phase, View
from smsgame.board.faces import Face, face
from smsgame.conversation import describing
from smsgame.conversation.messages import phrases
from smsgame.table.briefing import Briefing, Stage
from smsgame.writing.renderer import Renderer


class Tap(Struct, frozen=True):
    text: str
    seat: int | None = None
    back: Back | None = None
    spot: int | None = None


class Targets(Struct, frozen=True):
    giving: Face | None  # in a swap or a search
    taps: list[Tap]


class Offer(Struct, frozen=True):
    plays: list[Targets]
    discard: str


def offers(briefing: Briefing, renderer: Renderer) -> dict[Card, Offer]:
    """Out of turn, the same texts make a plan."""
    view = briefing.game
    play_is_open = view.mover == view.seat and view.phase is not Phase.TURN
    if play_is_open or briefing.stage is Stage.PAUSED:
        return {}
    moves = turn_moves(view)

    def tap(move: TurnMove) -> Tap:
        text = _words(move, view, renderer)
        match move:
            case Steal(target, back) | Swap(target, back):
                return Tap(text, target, back)
            case Search(spot):
                return Tap(text, back=view.scene[spot - 1], spot=spot)
            case Ask(target):
                return Tap(text, target)
        return Tap(text)

    def offer(card: Card) -> Offer:
        by_gift: dict[Card | None, list[Tap]] = {}
        for move in moves:
            if _is_made_with(move, card):
                gift = move.card if isinstance(move, Swap | Search) else None
                by_gift.setdefault(gift, []).append(tap(move))
        plays = [
            Targets(face(gift, renderer) if gift else None, by_gift[gift])
            for gift in sorted(by_gift, key=_dearness)
        ]
        return Offer(plays, tap(Discard(card)).text)

    return {card: offer(card) for card in dict.fromkeys(view.hand)}


def _words(move: TurnMove, view: View, renderer: Renderer) -> str:
    """As a menu has it, with a colour added to tell the card from one with the same face."""
    text = renderer.render(describing.move(move, view))
    if not isinstance(move, Swap | Search | Discard):
        return text
    card = move.card
    if sum(describing.face(held) is describing.face(card) for held in set(view.hand)) == 1:
        return text
    coloured = renderer.render(phrases.ColouredCard(card.back, card))
    return text.replace(renderer.card(card), coloured)


def _is_made_with(move: TurnMove, card: Card) -> bool:
    if isinstance(move, Solve):
        return move.card is card
    return not isinstance(move, Discard) and move.kind is card.kind


def _dearness(gift: Card | None) -> tuple[bool, ...]:
    if gift is None:
        return ()
    return gift in STORY_CARDS, gift.kind is Kind.BLOCK, gift.kind is not Kind.RED_HERRING
