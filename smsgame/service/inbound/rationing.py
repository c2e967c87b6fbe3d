"""Whether a text is acted on at all. Whoever is turned away is told once, and until when."""

from smsgame.budget import Level, next_midnight
from smsgame.conversation.dialogue import Decision
from smsgame.conversation.intents import Admit, Enter, Forget, Suspect, Way
from smsgame.conversation.messages import Message, limits
from smsgame.conversation.playing import TakeOffer
from smsgame.conversation.replies import Follow, Reply
from smsgame.players import Player
from smsgame.service import allowance
from smsgame.service.allowance import Shortage
from smsgame.service.unit_of_work import UnitOfWork
from smsgame.table.briefing import Briefing
from smsgame.table.commands import Command, MakeMove, Order

_ANSWERS = (Order.BLOCK, Order.PASS, Order.AGREE, Order.DOUBT)


def ration(
    decision: Decision, player: Player, briefing: Briefing | None, uow: UnitOfWork
) -> Decision | None:
    """The decision, a refusal in its place, or None for silence."""
    runtime, used = uow.runtime, player.profile.limits
    excess, lifts_at = used.too_fast(uow.now, runtime.settings.smsgame_texts_per_minute)
    if excess > 0:
        return _refusal(limits.SlowDown(lifts_at)) if excess == 1 else None
    in_a_game = briefing is not None and briefing.view is not None
    if runtime.conditions.has_spent(Level.GAMES_STOP):
        if isinstance(decision, Forget):
            return decision
        if not in_a_game and runtime.conditions.has_spent(Level.ONLY_PLAYERS_TOLD):
            return None
        return _turn_away(Shortage.OF_EVERYTHING, False, in_a_game, player, uow)
    stopped_by = _stopped_by(decision, briefing)
    if (own := allowance.own_shortage(player, uow)) >= stopped_by:
        return _turn_away(own, True, in_a_game and own is Shortage.OF_EXTRAS, player, uow)
    level = Level.NO_LOOK_UPS if briefing else Level.ALL_PROMISED
    if stopped_by is Shortage.OF_EXTRAS and not allowance.leaves_games_enough(level, uow):
        if briefing is None and allowance.would_starve_a_game(uow):
            return None
        return _turn_away(Shortage.OF_EXTRAS, False, in_a_game, player, uow)
    return decision


def _stopped_by(decision: Decision, briefing: Briefing | None) -> Shortage:
    """The least shortage that this must give way to."""
    if isinstance(decision, Forget) or decision is Order.LEAVE:
        return Shortage.OF_EVERYTHING
    if briefing and briefing.view and not briefing.alone:
        awaited = briefing.asked and decision in _ANSWERS
        if awaited or (briefing.my_turn and isinstance(decision, MakeMove)):
            return Shortage.OF_EVERYTHING
    question = decision.asks if isinstance(decision, Reply) else None
    about = question.about if question else decision
    joins = isinstance(about, Enter) and about.way is Way.JOIN
    mid_move = question is not None and briefing is not None and briefing.view is not None
    essential = (
        joins or mid_move or isinstance(about, Command | TakeOffer | Admit | Suspect | Forget)
    )
    return Shortage.OF_ESSENTIALS if essential else Shortage.OF_EXTRAS


def _turn_away(
    shortage: Shortage, their_own: bool, in_a_game: bool, player: Player, uow: UnitOfWork
) -> Reply | None:
    told = player.profile.limits.told_no
    if told.at(uow.now) >= shortage:
        return None
    told.add(uow.now, shortage - told.at(uow.now))
    until = next_midnight(uow.now)
    if shortage is Shortage.OF_EVERYTHING:
        return _refusal(limits.OutOfTexts(until, in_a_game))
    return _refusal((limits.ShareUsed if their_own else limits.LowOnTexts)(until, in_a_game))


def _refusal(message: Message) -> Reply:
    return Reply((message,), Follow.NOTHING)
