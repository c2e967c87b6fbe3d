"""The last text of a game: the last move, the winner, the confession, how close, and the score."""

from engine import events
from engine.advice import best_frame
from engine.case import Case
from engine.events import Ending, Outcome
from engine.view import Mode
from smsgame.conversation.messages import Message, Words, endings, lobby
from smsgame.table.briefing import Briefing
from smsgame.table.notices import Notice, PlanPlayed
from smsgame.writing import news
from smsgame.writing.fitting import Layout, Part, Trim, optional, part


def layout(briefing: Briefing, case: Case) -> Layout:
    if briefing.view is None or (outcome := briefing.view.outcome) is None:
        return [[Part(result(briefing))], [part(endings.OfferNew())]]
    played = briefing.scores[briefing.seat].games
    played_out = outcome.ending is not Ending.ABANDONED
    return [
        _last_moves(briefing, outcome, case),
        [Part(result(briefing))],
        [optional(confession(briefing, case), Trim.STORY)],
        [
            optional(_how_close(briefing, outcome) if played_out else (), Trim.OLD_NEWS),
            optional((score(briefing),) if played_out else (), Trim.PUBLIC_NEWS),
        ],
        [
            part(endings.OfferAgain()),
            optional((endings.TryNext(played, briefing.options.solo),), Trim.TIPS),
        ],
    ]


def result(briefing: Briefing) -> Words:
    if briefing.view is None or (outcome := briefing.view.outcome) is None:
        return (lobby.LobbyClosed(briefing.closure),)
    said: list[Message] = []
    if outcome.winner is None:
        said.append(endings.Unsolved(briefing.closure, outcome.ending))
    else:
        said.append(endings.Won(outcome.winner))
    if outcome.ending is Ending.AGREED and outcome.accused:
        said.append(endings.AllAgreed(outcome.accused))
    if culprit := outcome.killer or outcome.accused:
        said.append(endings.Reveal(culprit, outcome.clues))
    return tuple(said)


def confession(briefing: Briefing, case: Case) -> Words:
    outcome = briefing.view.outcome if briefing.view else None
    culprit = (outcome.killer or outcome.accused) if outcome else None
    words = case.confessions.get(culprit) if culprit else None
    return (endings.Confession(culprit, words),) if culprit and words else ()


def score(briefing: Briefing) -> Message:
    scores, mine = briefing.scores, briefing.scores[briefing.seat]
    if not any(score.games for score in scores.values()):
        return endings.NoScore()
    if len(scores) == 1:
        return endings.SoloScore(mine.games, mine.wins)
    ranking = sorted(scores, key=lambda seat: -scores[seat].wins)
    return endings.GroupScore(tuple(endings.Wins(seat, scores[seat].wins) for seat in ranking))


def _last_moves(briefing: Briefing, outcome: Outcome, case: Case) -> list[Part]:
    """The reader's own; and everyone's, if it takes them to explain why no one won."""
    unread: list[Notice] = [
        n for n in briefing.news if not isinstance(n, events.Drew | events.Learned)
    ]
    if outcome.winner is not None:  # the winner's accusation is told as the solution
        unread = [
            n for n in unread if not (isinstance(n, events.Accused) and n.seat == outcome.winner)
        ]
        if unread[-1:] == [PlanPlayed()]:
            unread.pop()
    items = news.items(briefing, unread, case)
    if outcome.winner is not None:
        items = [item for item in items if item.weight is news.Weight.OWN_TURN or item.is_banter]
    return [
        Part(item.short or item.says, {Trim.OLD_NEWS: item.last_resort} if item.last_resort else {})
        for item in items[-news.LATEST_ITEMS :]
    ]


def _how_close(briefing: Briefing, outcome: Outcome) -> Words:
    view, blocked, won = briefing.game, briefing.solves_blocked, outcome.winner == briefing.seat
    if not view.hand:
        return ()
    if view.mode is Mode.BAD_COP:
        suspect, held = best_frame(view)
        return () if won else (endings.FrameHeld(suspect, len(held), blocked),)
    if briefing.knew_at is None or outcome.killer is None:
        return () if won else (endings.CluesSeen(len(view.notebook.clues)),)
    if not (blocked or won or outcome.killer in view.hand):
        return (endings.NeverFound(briefing.knew_at, outcome.killer),)
    return (endings.YouKnew(briefing.knew_at, blocked, won),)
