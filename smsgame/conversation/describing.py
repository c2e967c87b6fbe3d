"""Moves, plays and hands as phrases."""

from collections.abc import Iterable

from engine.cards import STORY_CARDS, Card, Cards, Kind
from engine.moves import Announcement, Ask, Coop, Discard, Search, Solve, Steal, Swap, TurnMove
from engine.notebook import DISCARDS, LOCKER, Place, spot_at
from engine.view import Mode, View
from smsgame.conversation.messages import Message, Words, lobby, phrases
from smsgame.table.options import Options
from smsgame.table.pace import Pace

_HAND_ORDER = {card: order for order, card in enumerate(Card)}


def move(move: TurnMove, view: View) -> Message:
    """All that a move does, in words that can be texted back to make it."""
    match move:
        case Steal(target, back):
            return phrases.StealMove(target, back)
        case Swap(target, back, card):
            return phrases.SwapMove(target, back, card)
        case Search(spot, card):
            return phrases.SearchMove(spot, view.scene[spot - 1], card)
        case Ask(target):
            return phrases.AskMove(target)
        case Coop():
            return phrases.CoopMove()
        case Discard(card):
            return phrases.DiscardMove(card)
        case Solve(card):
            return phrases.SolveMove(card)


def play(play: Announcement) -> Message:
    """A play that is under way."""
    match play:
        case Announcement(seat, Kind.FOUL_PLAY, int(target), back) if back:
            return phrases.Stealing(seat, target, back)
        case Announcement(seat, Kind.FAIR_PLAY, int(target), back) if back:
            return phrases.Swapping(seat, target, back)
        case Announcement(seat, spot=int(spot)):
            return phrases.Searching(seat, spot)
        case Announcement(seat, Kind.SUSPECT):
            return phrases.Solving(seat)
        case Announcement(seat, Kind.INTERROGATE | Kind.FULL_COOPERATION, target):
            return phrases.Asking(seat, target)
    raise ValueError(f"no phrase announces {play.kind}")


def place(place: Place) -> Message:
    if spot := spot_at(place):
        return phrases.AtSpot(spot)
    if place in (LOCKER, DISCARDS):
        return phrases.InPile(deck=place == LOCKER)
    return phrases.WithPlayer(place)


def in_order(cards: Iterable[Card]) -> list[Card]:
    """Suspects first, then clues, then the rest."""
    return sorted(cards, key=_HAND_ORDER.__getitem__)


def face(card: Card) -> Card | Kind:
    """Two cards with the same face go by the same name, whatever their backs."""
    return card if card in STORY_CARDS else card.kind


def hand(cards: Iterable[Card], cleared: Cards = (), *, coloured: bool = False) -> Words:
    alike: dict[Card | Kind, list[Card]] = {}
    for card in in_order(cards):
        alike.setdefault(face(card), []).append(card)
    return tuple(
        phrases.HeldClue(card, card.back)
        if coloured and card.kind is Kind.CLUE
        else phrases.Held(card, 1 + len(twins), card in cleared)
        for card, *twins in alike.values()
    )


def options(options: Options, title: str) -> Words:
    """Those that are not the usual ones."""
    found: list[Message | None] = [
        lobby.BadCopOption() if options.mode is Mode.BAD_COP else None,
        lobby.SleuthOption() if options.sleuth else None,
        lobby.PaceOption(options.pace) if options.pace is not Pace.DAY else None,
        lobby.QuickOption() if options.quick else None,
        None if options.rotates else lobby.CaseOption(title),
    ]
    return tuple(option for option in found if option is not None)
