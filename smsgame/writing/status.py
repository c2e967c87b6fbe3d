"""Where a game stands for one seat: whom it waits for, what they need, how it ended."""

from engine.advice import best_frame, certain_solve, would_block
from engine.cards import Card, Kind, colours_lacking
from engine.notebook import CERTAIN
from engine.view import Mode, View
from smsgame.conversation import describing
from smsgame.conversation.messages import Message, Words, lobby, phrases, prompts
from smsgame.table.briefing import Briefing, Stage
from smsgame.writing import endings
from smsgame.writing.fitting import Part, Trim


def waiting_for(briefing: Briefing) -> Words:
    if briefing.stage is Stage.LOBBY:
        return _lobby(briefing)
    if briefing.stage is Stage.OVER:
        return endings.result(briefing)
    if briefing.asked and briefing.game.hand and briefing.seat not in briefing.away:
        return _alert(briefing)
    return (_mid_game(briefing),)


def waiting_part(briefing: Briefing) -> Part:
    """Someone else's deadline is given only if it is free."""
    said = waiting_for(briefing)
    return Part(
        said, {Trim.EXTRAS: whose_turn(briefing)} if isinstance(said[0], prompts.TheirTurn) else {}
    )


def whose_turn(briefing: Briefing) -> Words:
    """In the fewest words."""
    if briefing.view is None or briefing.stage is Stage.OVER:
        return ()
    in_the_play = briefing.asked or (briefing.view.mover == briefing.seat and not briefing.my_turn)
    if briefing.playing and briefing.paused_by is None and not in_the_play:
        return (prompts.TheirTurn(briefing.view.mover, None),)
    return waiting_for(briefing)


def need(view: View) -> Message:
    if certain_solve(view):
        return prompts.CanSolve()
    if view.mode is Mode.BAD_COP:
        suspect, held = best_frame(view)
        return prompts.NeedToFrame(suspect, suspect in held, tuple(colours_lacking(held)))
    if killer := view.killer():
        return prompts.NeedKiller(killer, whereabouts(view, killer))
    if unseen := view.missing_colours():
        return prompts.NeedClues(tuple(unseen))
    return (
        prompts.Chasing(view.hunch, whereabouts(view, view.hunch))
        if view.hunch
        else prompts.NeedAHunch()
    )


def need_part(view: View) -> Part:
    said = need(view)
    if not isinstance(said, prompts.NeedToFrame):
        return Part((said,))
    colours = said.colours if said.held else (said.suspect.back, *said.colours)
    return Part((said,), {Trim.DETAIL: (prompts.NeedBriefly(said.suspect, colours),)})


def whereabouts(view: View, card: Card) -> Message | None:
    if card in view.hand:
        return phrases.WithPlayer(view.seat)
    seen = view.notebook.best_guess(card)
    if seen is None:
        return None
    place = describing.place(seen.place)
    return place if seen.odds == CERTAIN else phrases.Maybe(place)


def _mid_game(briefing: Briefing) -> Message:
    view, deadline = briefing.game, briefing.deadline
    if not view.hand:
        return prompts.YouAreOut()
    if briefing.seat in briefing.away:
        return prompts.YouAreAway(game_sleeps=briefing.stage is Stage.DORMANT)
    if briefing.paused_by is not None:
        may_resume = briefing.seat in (briefing.paused_by, briefing.host)
        return prompts.Paused(briefing.paused_by, may_resume)
    if briefing.stage is Stage.VERDICT:
        return prompts.AwaitingVerdict(deadline)
    if view.announced:
        yours = view.mover == briefing.seat
        return prompts.AwaitingBlocks(describing.play(view.announced), yours, deadline)
    if briefing.my_turn:
        return prompts.YourTurn(deadline)
    if briefing.mover_wakes_at:
        return prompts.WaitingForSleeper(view.mover, briefing.mover_wakes_at)
    return prompts.TheirTurn(view.mover, deadline)


def _alert(briefing: Briefing) -> Words:
    """The question put to a watcher, with what their deputy will do if they stay silent."""
    view, play, deadline = briefing.game, briefing.game.announced, briefing.deadline
    assert play is not None
    if briefing.stage is Stage.VERDICT:
        return (prompts.DoubtOrAgree(play.seat, deadline),)
    if not view.holds(Kind.BLOCK):
        return prompts.UnderWay(describing.play(play)), prompts.ResultUnlessAllPass(deadline)
    at_stake = [card for card in view.hand if play.target == view.seat and card.back is play.back]
    under_way = prompts.UnderWay(describing.play(play), tuple(dict.fromkeys(at_stake)))
    if deadline is None:
        return under_way, prompts.BlockOrPass()
    if would_block(view, play):
        return under_way, prompts.WillBlock(deadline)
    return under_way, prompts.WillAllow(deadline, briefing.pass_closes)


def _lobby(briefing: Briefing) -> Words:
    names = tuple(phrases.Name(name, n in briefing.bots) for n, name in enumerate(briefing.names))
    host = briefing.seat if briefing.host is None else briefing.host
    return lobby.WhoIsHere(briefing.code, names), lobby.HostWillDeal(
        host, len(names), briefing.code
    )
