"""A game in play, as one reader sees it. Made from their briefing, and nothing else."""

from msgspec import Struct

from engine import events
from engine.advice import best_frame, frame_held
from engine.cards import CLUE_BACKS, CLUES, SUSPECTS, Back, Card, Cards, Kind
from engine.legal import legal_moves
from engine.moves import Block
from engine.notebook import CERTAIN, Place, at_spot
from engine.view import Mode, View
from smsgame.board import taps
from smsgame.board.faces import Face, face, faces
from smsgame.conversation import describing
from smsgame.conversation.messages import Words, lookups, prompts
from smsgame.table.briefing import Briefing, Stage
from smsgame.table.commands import Order
from smsgame.writing import news, status
from smsgame.writing.renderer import Renderer

# Far fewer than the log holds, since where the log is cut depends on what others were told.
_LATEST = 6


class FaceDown(Struct, frozen=True):
    back: Back
    seen: str = ""  # the card that was last seen here, if it matters
    certain: bool = False


class Rival(Struct, frozen=True):
    seat: int
    cards: list[FaceDown]


class Clue(Struct, frozen=True):
    back: Back
    fact: str = ""  # empty until it is found
    trait: str | None = None


class Suspect(Struct, frozen=True):
    face: Face
    traits: tuple[str, ...]
    cleared: bool
    whereabouts: str
    frame: int  # Bad Cop: how many of the four cards are held


class Board(Struct, frozen=True):
    status: str
    need: str
    plan: str
    answers: list[Order]  # to a play or a solve that is under way
    rivals: list[Rival]
    scene: list[FaceDown]
    hand: list[Face]
    offers: dict[Card, taps.Offer]
    clues: list[Clue]
    line_up: list[Suspect]
    latest: list[str]  # newest first


def board(briefing: Briefing, renderer: Renderer) -> Board:
    view, plan = briefing.game, briefing.plan
    return Board(
        status=renderer.sentences(_status(briefing)),
        need=renderer.render(status.need(view)) if view.hand else "",
        plan=renderer.render(lookups.CurrentPlan(describing.move(plan, view))) if plan else "",
        answers=_answers(briefing),
        rivals=[
            Rival(seat, _face_down(view.backs[seat], seat, view, renderer))
            for seat in _rivals_in_turn(view)
        ],
        scene=[
            _face_down((back,), at_spot(spot), view, renderer)[0]
            for spot, back in enumerate(view.scene, 1)
        ],
        hand=faces(view.hand, renderer),
        offers=taps.offers(briefing, renderer),
        clues=_clues(view, renderer),
        line_up=[_suspect(card, view, renderer) for card in SUSPECTS],
        latest=_latest(briefing, renderer),
    )


def _status(briefing: Briefing) -> Words:
    view = briefing.game
    if 0 <= briefing.seat < len(briefing.names):
        return status.waiting_for(briefing)
    if briefing.paused_by is not None:
        return (prompts.Paused(briefing.paused_by, False),)
    if view.announced:
        return (prompts.UnderWay(describing.play(view.announced)),)
    return (prompts.TheirTurn(view.mover, briefing.deadline),)


def _answers(briefing: Briefing) -> list[Order]:
    if briefing.stage is Stage.VERDICT and briefing.asked:
        return [Order.DOUBT, Order.AGREE]
    if briefing.stage is not Stage.WINDOW:
        return []
    may_block = Block() in legal_moves(briefing.game)
    return [Order.BLOCK] * may_block + [Order.PASS] * briefing.asked


def _rivals_in_turn(view: View) -> list[int]:
    seats = len(view.backs)
    in_turn = ((view.seat + step) % seats for step in range(1, seats + 1))
    return [seat for seat in in_turn if seat != view.seat]


def _face_down(
    backs: tuple[Back, ...], place: Place, view: View, renderer: Renderer
) -> list[FaceDown]:
    matter: Cards = view.suspects_left() if view.mode is Mode.GOOD_COP else SUSPECTS + CLUES
    here = [s for s in view.notebook.sightings if s.place == place and s.card in matter]
    here = [s for s in here if s == view.notebook.best_guess(s.card) and s.card not in view.hand]
    here.sort(key=lambda sighting: -sighting.odds)
    cards = []
    for back in backs:
        if seen := next((s for s in here if s.card.back is back), None):
            here.remove(seen)
            cards.append(FaceDown(back, renderer.case.names[seen.card], seen.odds == CERTAIN))
        else:
            cards.append(FaceDown(back))
    return cards


def _clues(view: View, renderer: Renderer) -> list[Clue]:
    """Those seen; in Bad Cop, those held against the suspect who is closest to being framed."""
    known = view.notebook.clues if view.mode is Mode.GOOD_COP else best_frame(view)[1]
    case = renderer.case
    found = {
        clue.back: Clue(clue.back, case.clues[clue], None if view.sleuth else case.trait_of(clue))
        for clue in known
        if clue.kind is Kind.CLUE
    }
    return [found.get(back, Clue(back)) for back in CLUE_BACKS]


def _suspect(card: Card, view: View, renderer: Renderer) -> Suspect:
    place = status.whereabouts(view, card)
    return Suspect(
        face(card, renderer),
        renderer.case.traits_of(card),
        cleared=card not in view.suspects_left(),
        whereabouts=renderer.render(place) if place else "",
        frame=len(frame_held(view, card)) if view.mode is Mode.BAD_COP else 0,
    )


def _latest(briefing: Briefing, renderer: Renderer) -> list[str]:
    """A line for each thing that the table saw, with what this reader drew or learned by it."""
    lines: list[list[events.Event]] = []
    for event in briefing.history:
        if isinstance(event, events.Drew | events.Learned):
            if lines:
                lines[-1].append(event)
        elif isinstance(event, events.Event):
            lines.append([event])
    told = (news.items(briefing, [*line], renderer.case) for line in lines[: -_LATEST - 1 : -1])
    return [" ".join(renderer.sentences(item.says) for item in items) for items in told]
