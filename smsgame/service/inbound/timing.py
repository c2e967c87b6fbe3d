"""A text that is out of step with ours must not answer something that its sender never saw."""

from smsgame.carriers import Incoming
from smsgame.conversation.drafts import Draft
from smsgame.conversation.intents import GiveName, Intent, No, Pick, Respond, Unsure, Yes
from smsgame.conversation.messages import limits
from smsgame.conversation.replies import Follow, Reply, say
from smsgame.conversation.situation import Situation
from smsgame.players import Player
from smsgame.service.unit_of_work import UnitOfWork
from smsgame.table.clock import came_before
from smsgame.table.commands import Kick, Order


def objection(
    text: Incoming, intent: Intent, player: Player, situation: Situation, uow: UnitOfWork
) -> Reply | None:
    meant = intent.intent if isinstance(intent, Unsure) else intent
    is_an_answer = isinstance(meant, Yes | Pick | GiveName)
    is_timely = is_an_answer or isinstance(meant, Draft | Respond | No | Order | Kick)
    can_be_late = isinstance(meant, Yes | Pick) if text.on_time else is_timely
    if can_be_late and _is_late(text, meant, player, situation, uow):
        return say(limits.ArrivedLate(), Follow.EVERYTHING)
    sent_at = text.sent_at or float("inf")  # a prompt written since then did not cross it
    if _settles_a_question(meant, situation) and uow.tx.outbox.holds_a_question(player.id, sent_at):
        return Reply((limits.Crossed(),), Follow.NOTHING, asks=situation.question)
    return None


def _settles_a_question(meant: Intent, situation: Situation) -> bool:
    """A no costs something only if it turns a latecomer away."""
    if meant == No(firm=False):
        return bool(situation.briefing and situation.briefing.latecomer)
    return isinstance(meant, Yes | Pick)


def _is_late(
    text: Incoming, meant: Intent, player: Player, situation: Situation, uow: UnitOfWork
) -> bool:
    if not text.sent_at:
        return False
    place, question = uow.place_of(player), situation.question
    moved_at = place.table.moved_at if place else 0
    changes = [question.asked_at if question else moved_at]
    if not text.on_time:
        changes += [moved_at, player.heard_at]
    if isinstance(meant, Yes | Pick) and uow.runtime.coverage.carrier.poll_seconds:
        # Its stamp allows for coarseness, so it can be held to the moment that the menu left.
        changes.append(uow.tx.outbox.first_asked_at(player.id, max(changes)))
    return any(came_before(text.sent_at, change, uow.now) for change in changes)
