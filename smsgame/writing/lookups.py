"""Answers that change nothing: HAND, TABLE, NOTES, SUSPECTS, LOG, HINT, RULES and the like."""

from engine.advice import best_frame, frame_held
from engine.cards import BACKS, CLUE_BACKS, CLUES, SUSPECTS, Card, Cards, Kind
from engine.case import Case, Puzzle
from engine.view import Mode, View
from smsgame.conversation import describing
from smsgame.conversation.drafts import Action
from smsgame.conversation.intents import Look, Page
from smsgame.conversation.messages import Message, Words, lobby, lookups, phrases, prompts
from smsgame.gsm import MAX_SEGMENTS, segments
from smsgame.table.briefing import Briefing, Stage
from smsgame.writing import endings, menus, news, status
from smsgame.writing.renderer import Renderer

Lines = list[Words]

_LOG_SEGMENTS = MAX_SEGMENTS - 1


def page(look: Look, renderer: Renderer) -> Lines:
    briefing, case = renderer.briefing, renderer.case
    sleuth = briefing is not None and briefing.options.sleuth
    match look.page:
        case Page.RULES | Page.SUSPECTS if sleuth and look.card in CLUES:
            return [(lookups.CardRule(Kind.CLUE),)]  # whom it fits is theirs to work out
        case Page.RULES | Page.SUSPECTS if sleuth and look.card:
            return [(prompts.InLineUp(look.card, case.traits_of(look.card)),)]
        case Page.RULES | Page.SUSPECTS if look.card:
            return _about(look.card, case.puzzle)
        case Page.RULES if look.kind:
            return [(lookups.CardRule(look.kind),)]
        case Page.RULES:
            return [(lookups.TopicRule(look.topic) if look.topic else lookups.Rules(),)]
        case Page.SUSPECTS:
            return _suspects(briefing.view if briefing else None, case)
        case Page.STORY:
            return _story(briefing, case)
        case Page.HINT if briefing:
            return [menus.hint(briefing)]
        case Page.SCORE if briefing:
            return [(endings.score(briefing),)]
        case Page.STATUS if briefing:
            return _status(briefing)
        case Page.HELP if briefing:
            return _what_works(briefing)
        case Page.TABLE if briefing:
            return _table(briefing)
        case Page.NOTES if briefing:
            return _sleuths_notes(briefing.game) if sleuth else _notes(briefing.game)
        case Page.LOG if briefing:
            return [_log(briefing, renderer)]
    return [(lobby.Welcome(),)]


def hand(briefing: Briefing) -> Lines:
    view = briefing.game
    lines: list[Message] = [lookups.HandByColour()]
    for back in BACKS:
        if cards := [card for card in view.hand if card.back is back]:
            lines.append(lookups.CardsOfColour(back, describing.hand(cards)))
    if view.notebook.clues:
        lines.append(lookups.KnownFacts(view.notebook.clues))
    if briefing.plan:
        lines.append(lookups.CurrentPlan(describing.move(briefing.plan, view)))
    return [(line,) for line in lines]


def _what_works(briefing: Briefing) -> Lines:
    waiting = status.waiting_for(briefing)
    if briefing.view is None:
        return [waiting, (lookups.LobbyCommands(briefing.host == briefing.seat),)]
    view = briefing.view
    if briefing.stage is Stage.OVER or not view.rivals:
        return [waiting]
    actions = [action for action in Action if action.card is None or view.holds(action.card)]
    examples = tuple(lookups.Example(action, view.rivals[0]) for action in actions)
    moves = lookups.MoveCommands(bool(briefing.menu), examples)
    return [waiting, (moves,), (lookups.AnyTimeCommands(),)]


def _status(briefing: Briefing) -> Lines:
    lines, view = [status.waiting_for(briefing)], briefing.view
    if view is None:  # a lobby's wait already says who is here
        return lines
    if briefing.plan:
        lines.append((lookups.CurrentPlan(describing.move(briefing.plan, view)),))
    seats = [seat for seat, backs in enumerate(view.backs) if backs]
    return [*lines, (lookups.WhoIsPlaying(tuple(_seat(seat, briefing) for seat in seats)),)]


def _seat(seat: int, briefing: Briefing) -> Message:
    return lookups.SeatAtTable(seat, seat in briefing.bots, seat in briefing.away)


def _table(briefing: Briefing) -> Lines:
    view = briefing.game
    lines: Lines = []
    for seat, backs in enumerate(view.backs):
        counts = tuple(phrases.ColourCount(backs.count(b), b) for b in BACKS if b in backs)
        lines.append((lookups.BacksHeld(_seat(seat, briefing), counts),))
    spots = tuple(phrases.Numbered(n, phrases.Colour(back)) for n, back in enumerate(view.scene, 1))
    piles = lookups.SpotsAndPiles(spots, view.locker_size, view.discards_size)
    if tried := tuple(phrases.Person(seat) for seat in view.rivals if seat in view.tried):
        lines.append((lookups.WhoTried(tried),))
    return [*lines, (piles,), status.waiting_for(briefing)]


def _notes(view: View) -> Lines:
    lines: Lines
    if view.mode is Mode.GOOD_COP:
        wanted = view.suspects_left()
        lines = [(lookups.NotedClue(clue.back, clue),) for clue in view.notebook.clues]
        lines.append((lookups.NotedSuspects(wanted),))
    else:
        suspect, held = best_frame(view)
        have = {card.back for card in held}
        wanted = tuple(c for c in (suspect, *view.puzzle.true_of(suspect)) if c.back not in have)
        would_help = (lookups.WouldHelp(describing.hand(wanted)),) if wanted else ()
        lines = [(lookups.NotedFrame(suspect, describing.hand(held)), *would_help)]
    return [*lines, (_places(wanted, view),), (status.need(view),)]


def _sleuths_notes(view: View) -> Lines:
    """All that was seen, and nothing that follows from it."""
    clues: Lines = [(lookups.NotedClue(clue.back, clue),) for clue in view.notebook.clues]
    return [*clues, (_places(SUSPECTS, view),)]


def _places(cards: Cards, view: View) -> Message:
    places = ((card, status.whereabouts(view, card)) for card in cards)
    return lookups.NotedPlaces(tuple(lookups.CardIsAt(card, at) for card, at in places if at))


def _suspects(view: View | None, case: Case) -> Lines:
    if view and view.mode is Mode.BAD_COP:
        sizes = [lookups.FrameSize(s, len(frame_held(view, s))) for s in SUSPECTS]
        return [(lookups.Frames(tuple(sorted(sizes, key=lambda size: -size.held)), SUSPECTS[0]),)]
    left = view.suspects_left() if view else SUSPECTS
    cleared = tuple(suspect for suspect in SUSPECTS if suspect not in left)
    if not case.traits_of(left[0]):
        return [(lookups.LineUp(left, cleared, left[0]),)]
    lines: Lines = [(prompts.InLineUp(suspect, case.traits_of(suspect)),) for suspect in left]
    return [*lines, (lookups.ClearedByClues(cleared),)] if cleared else lines


def _story(briefing: Briefing | None, case: Case) -> Lines:
    story = (lookups.CaseStory(case.title, case.story),)
    if briefing is None or briefing.stage is not Stage.OVER:
        return [story]
    return [story, endings.confession(briefing, case)]


def _about(card: Card, puzzle: Puzzle) -> Lines:
    if card.kind is Kind.CLUE:
        return [(lookups.ClueFits(card.back, card, puzzle.fitting((card,))),)]
    true = puzzle.true_of(card)
    by_colour = {back: tuple(clue for clue in true if clue.back is back) for back in CLUE_BACKS}
    return [(lookups.Dossier(card),), *((lookups.CluesOfColour(*it),) for it in by_colour.items())]


def _log(briefing: Briefing, renderer: Renderer) -> Words:
    """As many of the latest items as fit, each in the fullest form that does."""
    kept: Words = ()
    heading, after = renderer.render(lookups.Log(empty=False)), ""
    for item in reversed(news.items(briefing, briefing.history, renderer.case)):
        for form in filter(None, (item.says, item.short, item.last_resort)):
            text = f" {renderer.sentences(form)}{after}"
            if segments(heading + text) <= _LOG_SEGMENTS:
                kept, after = form + kept, text
                break
        else:
            break
    return (lookups.Log(empty=not kept), *kept)
