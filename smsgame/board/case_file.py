"""A finished game's page: the verdict, the highlights, and any one turn with every hand face up."""

from msgspec import Struct

from engine import events
from engine.cards import Back
from engine.moves import Solve
from smsgame.board.faces import Face, face, faces
from smsgame.board.highlights import CloseCall, Highlights, Lane, Stretch
from smsgame.board.story import Story, Turn
from smsgame.conversation import describing
from smsgame.writing import endings, news
from smsgame.writing.renderer import Renderer


class Stop(Struct, frozen=True):
    stretch: Stretch
    place: str


class CaseFile(Struct, frozen=True):
    result: list[str]
    culprit: Face | None
    goal: int
    lanes: list[Lane]
    journey: list[Stop]
    close_calls: list[CloseCall]


class Hand(Struct, frozen=True):
    cards: list[Face]
    clues_seen: list[Back]
    drew: list[str]


class Step(Struct, frozen=True):
    turn: Turn
    told: str
    hands: list[Hand]
    scene: list[Face]


def case_file(story: Story, highlights: Highlights, renderer: Renderer) -> CaseFile:
    assert renderer.briefing is not None
    return CaseFile(
        result=[renderer.render(said) for said in endings.result(renderer.briefing)],
        culprit=face(story.culprit, renderer) if story.culprit else None,
        goal=highlights.goal,
        lanes=highlights.lanes,
        journey=[
            Stop(it, renderer.render(describing.place(it.value))) for it in highlights.journey
        ],
        close_calls=highlights.close_calls,
    )


def step(story: Story, number: int | None, renderer: Renderer) -> Step:
    """The nearest turn that there is; with no number, the last."""
    turn = story.turns[-1 if number is None else max(0, min(number, len(story.turns) - 1))]
    hands = []
    for seat, cards in enumerate(turn.hands):
        own = [report.secret for report in turn.reports if report.witnesses == (seat,)]
        hands.append(
            Hand(
                faces(cards, renderer),
                [clue.back for clue in turn.clues_seen[seat]],
                [renderer.card(event.card) for event in own if isinstance(event, events.Drew)],
            )
        )
    scene = [face(card, renderer) for card in turn.scene]
    return Step(turn, _told(turn, story, renderer), hands, scene)


def _told(turn: Turn, story: Story, renderer: Renderer) -> str:
    assert renderer.briefing is not None
    happened = [
        # The hands that were looked at are all on the page.
        report.public
        if isinstance(report.public, events.Looked)
        else report.secret or report.public
        for report in turn.reports
        if report.public
    ]
    if not happened and turn.played and isinstance(turn.played.move, Solve):  # a frame that stood
        happened = [events.Accused(turn.played.seat, turn.played.move.card, story.outcome.clues)]
    items = news.items(renderer.briefing, [*happened], renderer.case)
    return " ".join(renderer.sentences(item.says) for item in items)
