"""Where a game stands for one seat: whom it waits for, what they need, how it ended."""

from engine.advice import best_frame, certain_solve, would_block
from engine.cards import CLUE_BACKS, STORY_CARDS, Card, Kind
from engine.notebook import CERTAIN, DISCARDS, LOCKER, spot_at
from smsgame.table.briefing import Stage
from smsgame.table.waits import Closure
from smsgame.talk.voice import Voice, say, sentence, series


def waiting_for(voice: Voice) -> str:
    briefing = voice.briefing
    if briefing.stage is Stage.LOBBY:
        return _lobby(voice)
    if briefing.stage is Stage.OVER:
        return ending(voice)
    view = voice.view
    if not view.hand:
        return str(say.you_are_out())
    if briefing.seat in briefing.away:
        return str(say.you_are_away(briefing.stage is Stage.DORMANT))
    if briefing.paused_by is not None:
        may_resume = briefing.seat in (briefing.paused_by, briefing.host)
        return sentence(say.paused(voice.who(briefing.paused_by), may_resume))
    if briefing.asked:
        return alert(voice)
    if briefing.stage is Stage.VERDICT:
        return str(say.awaiting_verdict(voice.deadline(say.by)))
    if view.announced:
        mine = view.mover == briefing.seat
        return str(say.awaiting_blocks(voice.play(view.announced), voice.deadline(say.by), mine))
    if briefing.my_turn:
        return str(say.your_turn(voice.deadline(say.by)))
    if briefing.mover_wakes_at:
        return str(
            say.waiting_for_sleeper(voice.who(view.mover), voice.time(briefing.mover_wakes_at))
        )
    return str(say.their_turn(voice.who(view.mover), voice.deadline(say.until)))


def alert(voice: Voice) -> str:
    """The question put to a watcher, with what their deputy will do if they stay silent."""
    view, play = voice.view, voice.view.announced
    assert play is not None
    if voice.briefing.stage is Stage.VERDICT:
        return str(say.verdict_alert(voice.who(play.seat), voice.deadline(say.by)))
    if not view.holds(Kind.BLOCK):
        return str(say.alert_without_block(voice.play(play), voice.deadline(say.by)))
    at_risk = [c for c in view.hand if play.target == view.seat and c.back is play.back]
    stake = series(dict.fromkeys(map(voice.card, at_risk)), say.or_word)
    if voice.briefing.deadline is None:
        return str(say.alert_untimed(voice.play(play), stake))
    if would_block(view, play):
        return str(say.alert_will_block(voice.play(play), stake, voice.deadline(say.at)))
    closes = voice.briefing.pass_closes
    return str(say.alert_will_allow(voice.play(play), stake, voice.deadline(say.by), closes))


def need(voice: Voice) -> str:
    view = voice.view
    if certain_solve(view):
        return str(say.can_solve())
    if not voice.good_cop:
        return _need_to_frame(voice)
    if killer := view.killer():
        return str(say.need_killer(voice.card(killer), whereabouts(voice, killer)))
    missing = view.missing_colours()
    return str(say.need_clues(series(missing), len(missing)))


def whereabouts(voice: Voice, card: Card) -> str:
    assert card in STORY_CARDS
    seen = voice.view.notebook.best_guess(card)
    if seen is None:
        return ""
    if spot := spot_at(seen.place):
        place = say.at_spot(spot)
    elif seen.place in (LOCKER, DISCARDS):
        place = say.in_pile(seen.place == LOCKER)
    else:
        place = say.with_rival(voice.who(seen.place))
    return str(place if seen.odds == CERTAIN else say.maybe(place))


def ending(voice: Voice) -> str:
    briefing, case = voice.briefing, voice.case
    if briefing.view is None or (outcome := briefing.view.outcome) is None:
        return str(say.lobby_closed(briefing.closure))
    accused = voice.card(outcome.accused) if outcome.accused else ""
    if outcome.winner is not None:
        mine = outcome.winner == briefing.seat
        result = say.won(voice.who(outcome.winner), mine, outcome.ending, accused, voice.good_cop)
    else:
        cause = outcome.ending if briefing.closure is Closure.PLAYED else briefing.closure
        result = say.unsolved(cause)
    culprit = outcome.killer or outcome.accused
    if culprit is None:
        return sentence(result)
    facts = voice.facts(outcome.clues)
    return (
        f"{sentence(result)} {say.reveal(voice.card(culprit), facts, case.culprit, voice.good_cop)}"
    )


def _need_to_frame(voice: Voice) -> str:
    suspect, held = best_frame(voice.view)
    have = {card.back for card in held}
    colours = [back for back in CLUE_BACKS if back not in have]
    name = voice.card(suspect)
    return str(say.need_to_frame(name, suspect not in held, series(colours), len(colours)))


def _lobby(voice: Voice) -> str:
    briefing = voice.briefing
    names = [say.bot_name(n) if s in briefing.bots else n for s, n in enumerate(briefing.names)]
    host = "" if briefing.host in (None, briefing.seat) else briefing.names[briefing.host or 0]
    return str(say.lobby_status(briefing.code, ", ".join(names), len(names), host))
