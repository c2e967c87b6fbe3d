"""What a player can ask from a seat: orders, menu digits, moves and responses."""

from zlib import crc32

from msgspec import Struct

from engine.cards import Kind
from engine.events import Searched
from engine.moves import Search, TurnMove
from smsgame.conversation import describing, questions
from smsgame.conversation.asking import ask, risk_to_mention
from smsgame.conversation.drafts import Action, Draft
from smsgame.conversation.intents import (
    Admit,
    Gist,
    Intent,
    KickAsSeated,
    No,
    Noncommittal,
    Nudge,
    Pick,
    Respond,
    SetOptions,
    Suspect,
    Unclear,
    Unsure,
    Yes,
)
from smsgame.conversation.messages import limits, lobby, replies
from smsgame.conversation.questions import Question
from smsgame.conversation.replies import Follow, Reply, say
from smsgame.conversation.resolving import resolve
from smsgame.conversation.situation import Situation
from smsgame.table.briefing import Briefing, Stage
from smsgame.table.commands import Command, Kick, MakeMove, Order, Refusal


class TakeOffer(Struct, frozen=True):
    """A plan that was picked by its digit, and so cannot have been misread."""

    move: TurnMove


Request = Command | SetOptions | Nudge | Suspect | Admit | TakeOffer


def decide(intent: Intent, briefing: Briefing, situation: Situation) -> Request | Reply | None:
    """None if nothing can be made of it here."""
    match intent:
        case Order.LEAVE:
            return ask(Question(Order.LEAVE), briefing)
        case Order() | Kick() | SetOptions() | Nudge() | Suspect():
            return intent
        case Unsure(Order() | SetOptions() | Nudge() | Suspect() as about):
            return ask(Question(about), briefing)
        case Unsure(Kick(seat)):
            return ask(Question(KickAsSeated(seat, seating(seat, briefing))), briefing)
        case Yes() | No(firm=False) | Noncommittal() if briefing.asked:
            return _yes_or_no_to_an_alert(briefing)
        case No() if briefing.asked and not briefing.plan:
            return _yes_or_no_to_an_alert(briefing)
        case No(firm=True):
            return Order.DROP_PLAN
        case No() if briefing.plan:
            return ask(Question(Order.DROP_PLAN), briefing)
        case Unclear(Gist.KICKING):
            return say(lobby.KickWhom(), Follow.STATUS)
        case Unclear(Gist.PLAYING) | Pick() if briefing.view is None:
            return say(limits.Refused(Refusal.NOT_DEALT), Follow.STATUS)
        case Unclear(Gist.SEATING):
            return say(limits.Refused(Refusal.ALREADY_DEALT), Follow.STATUS)
        case Unclear(Gist.SEVERAL_LINES):
            return say(replies.WhichLine(), Follow.EVERYTHING)
        case Pick(number):
            return _too_late(briefing) or _pick(number, briefing, situation)
        case Unsure(Pick(number)):
            picked = _too_late(briefing) or _pick(number, briefing, situation)
            if isinstance(picked, Reply):
                return picked
            return ask(Question(MakeMove(picked.move)), briefing)
        case Respond(Order.PASS) | Unsure(Respond(Order.PASS)) if briefing.my_turn:
            discard = Draft(actions=(Action.DISCARD,))
            return resolve(discard, briefing, confirm=True, lead=(replies.CannotPass(),))
        case Respond():
            return _respond(intent, briefing, situation.question)
        case Unsure(Respond(order)):
            return _ask_about_a_response(order, briefing)
        case Draft():
            return move(intent, briefing, confirm=False)
        case Unsure(Draft() as draft):
            return move(draft, briefing, confirm=True)
    return None


def move(draft: Draft, briefing: Briefing, *, confirm: bool) -> MakeMove | Reply:
    return _too_late(briefing) or resolve(draft, briefing, confirm=confirm)


def seating(seat: int, briefing: Briefing) -> int:
    """Changes when this seat's number comes to mean someone else."""
    return crc32(" ".join(briefing.names[: seat + 1]).encode())


def acknowledge(command: Command, briefing: Briefing | None) -> Reply:
    """The reply to a command that was carried out, given how the table then settled."""
    if briefing is None:
        return say(lobby.YouLeft())
    match command:
        case MakeMove(move) if briefing.plan is move:
            return say(replies.Planned(describing.move(move, briefing.game)))
        case MakeMove() | Order.PASS if briefing.options.everyone_is_told and not briefing.cue:
            return Reply(follow=Follow.NOTHING)  # the result is seconds away
        case Order.DROP_PLAN:
            return say(replies.PlanUndone(), Follow.STATUS)
        case Order.PASS if not briefing.cue:
            return say(replies.Passed(), Follow.STATUS)
    return Reply(follow=Follow.STATUS)


def _too_late(briefing: Briefing) -> Reply | None:
    if not briefing.too_late:
        return None
    may_plan = briefing.game.mover != briefing.seat
    return say(replies.TooLate(briefing.my_turn, may_plan), Follow.EVERYTHING)


def _pick(number: int, briefing: Briefing, situation: Situation) -> MakeMove | TakeOffer | Reply:
    if not (briefing.menu or briefing.new_offer):
        return say(replies.NoMenu(), Follow.STATUS)
    unseen = briefing.menu_unseen or not briefing.menu
    if unseen or questions.crossed_the_menu(situation.last_question, briefing):
        return say(replies.NewMenu(), Follow.EVERYTHING)
    if not 1 <= number <= len(briefing.menu):
        return say(replies.NoSuchLine(number), Follow.EVERYTHING)
    move = briefing.menu[number - 1]
    if risk_to_mention(move, briefing):  # a sleuth's solve, or an offer that news has overtaken
        return ask(Question(MakeMove(move)), briefing)
    if briefing.my_turn:
        return MakeMove(move)
    searched = {notice.spot for notice in briefing.news if isinstance(notice, Searched)}
    if isinstance(move, Search) and move.spot in searched:
        return say(replies.SpotChanged(move.spot), Follow.EVERYTHING)
    return TakeOffer(move)


def _respond(response: Respond, briefing: Briefing, question: Question | None) -> Order | Reply:
    """A Block is spent for good, so ask first if it may be meant for some other play."""
    view, play = briefing.game, briefing.game.announced
    about_a_block = response.order in (Order.BLOCK, Order.PASS) and view.holds(Kind.BLOCK)
    if play and about_a_block and play.seat != view.seat:
        names_another = set(response.naming) - {play.seat, play.target, view.seat}
        mid_move = question and isinstance(question.about, Draft) and not briefing.asked
        if briefing.stale_alert or names_another or mid_move:
            return ask(
                Question(response.order, turn=view.turns_played), briefing, replies.MayBeStale()
            )
    return response.order


def _ask_about_a_response(order: Order, briefing: Briefing) -> Reply:
    view = briefing.game
    if order in (Order.BLOCK, Order.PASS):
        is_open = briefing.stage is Stage.WINDOW and view.holds(Kind.BLOCK)
    else:
        is_open = briefing.stage is Stage.VERDICT
    if is_open and view.mover != briefing.seat:
        return ask(Question(order, turn=view.turns_played), briefing)
    return say(replies.NotTaken(order), Follow.STATUS)


def _yes_or_no_to_an_alert(briefing: Briefing) -> Reply:
    """Either may mean either: "no" is both "no you don't" and "no Block"."""
    if briefing.stage is Stage.WINDOW and briefing.game.holds(Kind.BLOCK):
        return _ask_about_a_response(Order.BLOCK, briefing)
    verdict = briefing.stage is Stage.VERDICT
    return Reply((replies.NeedTheWord(verdict),), Follow.HELP, understood=False)
