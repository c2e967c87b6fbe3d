"""`Intent` to `Decision`: do it, ask about it, or say why not.

The rule throughout: never act on a guess. This module takes what can be said anywhere, and
`playing` what needs a seat.
"""

from smsgame.conversation import playing, questions
from smsgame.conversation.asking import ask, message_for, risk_to_mention
from smsgame.conversation.drafts import Draft
from smsgame.conversation.intents import (
    Admit,
    Change,
    Chat,
    Enter,
    Forget,
    Gist,
    Intent,
    KickAsSeated,
    Look,
    NewSetting,
    No,
    Noncommittal,
    OptIn,
    OptOut,
    Page,
    React,
    Setting,
    Unclear,
    Unsure,
    Way,
    Yes,
)
from smsgame.conversation.messages import Message, lobby, replies
from smsgame.conversation.questions import Awaits, Question
from smsgame.conversation.replies import Follow, Reply, say
from smsgame.conversation.situation import Situation
from smsgame.table.briefing import Briefing, Stage
from smsgame.table.commands import Kick, MakeMove, Order
from smsgame.table.notices import Knocked
from smsgame.table.options import Guard

Decision = playing.Request | Enter | NewSetting | OptOut | Forget | Look | React | Reply

_GRAVE = (Order.LEAVE, Order.DEAL, Forget(), OptOut())


def decide(intent: Intent, situation: Situation) -> Decision | None:
    """None is silence."""
    briefing, question = situation.briefing, situation.question
    if question and (decision := _about_our_question(intent, question, situation)):
        return decision
    match intent:
        case Chat():
            return None
        case Unclear(Gist.GREETING) if briefing:
            return None
        case Yes(firm=True) if _answers_a_knock(situation):
            return Admit()
        case No(firm=False) if _answers_a_knock(situation):
            return Admit(welcome=False)
        case Yes(firm=True) if situation.invited and not briefing:
            return ask(Question(Enter(Way.AGAIN)), None)
        case Yes() if not (briefing and briefing.asked):
            return say(replies.NothingToConfirm(), Follow.STATUS) if briefing else None
        case No(firm=False) if not (briefing and (briefing.asked or briefing.plan)):
            return None
        case OptIn():
            return say(lobby.WelcomeBack(), Follow.EVERYTHING) if briefing else say(lobby.Welcome())
        case Forget() | Unsure(Forget()):
            return ask(Question(Forget()), briefing)
        case Change(setting):
            return _offer_to_change(setting, situation)
        case Unsure(Enter()) if briefing and not briefing.gives_way:
            return say(lobby.AlreadySeated(), Follow.STATUS)
        case Unsure(about) if isinstance(about, Enter | NewSetting | OptOut):
            return ask(Question(about), briefing)
        case _ if isinstance(intent, Enter | NewSetting | OptOut | Look | React):
            return intent
        case Unclear(Gist.PLAYING) | No() if briefing is None:
            return Look(Page.STATUS)
    decision = playing.decide(intent, briefing, situation) if briefing else None
    gist = intent.gist if isinstance(intent, Unclear) else Gist.NOTHING
    return decision or _puzzled(gist, situation)


def _about_our_question(
    intent: Intent, question: Question, situation: Situation
) -> Decision | None:
    briefing = situation.briefing
    if intent == No(firm=True) and question.about is Order.DROP_PLAN:
        return Order.DROP_PLAN  # we taught them that UNDO drops it
    if isinstance(intent, No):
        return say(replies.Undone(), Follow.EVERYTHING)
    if question.awaits is Awaits.VALUE:
        return None
    if intent == Look(Page.HELP) and question.awaits is Awaits.PART:  # its numbers still stand
        return Reply((message_for(question, briefing), replies.OrUndo()), asks=question)
    if intent == Yes(firm=False) and _is_grave(question, briefing):
        intent = Noncommittal()
    answer = questions.answer(question, intent)
    if answer and _is_overtaken(question, briefing):
        return say(lobby.KickWhom(), Follow.STATUS)
    match answer:
        case Question():
            return ask(question, briefing)
        case Draft() as draft:
            assert briefing is not None
            return playing.move(draft, briefing, confirm=isinstance(intent, Unsure))
        case KickAsSeated(seat):
            return Kick(seat)
        case confirmed:
            return confirmed


def _answers_a_knock(situation: Situation) -> bool:
    """Only if they have been told of it, and have been asked nothing else."""
    briefing = situation.briefing
    if briefing is None or briefing.asked or situation.last_question:
        return False
    return briefing.latecomer is not None and Knocked() not in briefing.news


def _is_grave(question: Question, briefing: Briefing | None) -> bool:
    """Whether it takes more than an "OK"."""
    if briefing and isinstance(question.about, MakeMove):
        return risk_to_mention(question.about.move, briefing) is not None
    return question.about in _GRAVE or isinstance(question.about, Enter | KickAsSeated)


def _is_overtaken(question: Question, briefing: Briefing | None) -> bool:
    kick = question.about
    if briefing is None or not isinstance(kick, KickAsSeated):
        return False
    return kick.seating != playing.seating(kick.seat, briefing)


def _offer_to_change(setting: Setting, situation: Situation) -> Reply:
    briefing, quiet = situation.briefing, situation.hours.quiet
    how: Message
    match setting:
        case Setting.NAME:
            how = lobby.HowToName(situation.name)
        case Setting.GUARD:
            how = lobby.HowToGuard(briefing.guard if briefing else situation.guard or Guard.ME)
        case Setting.QUIET:
            how = lobby.HowToQuiet(quiet and lobby.QuietHours(*quiet))
        case Setting.ZONE:
            how = lobby.HowToZone(situation.hours.zone)
    # Asking for the value would end an open question, whose digits would then reach the menu.
    return Reply(
        (how,), asks=None if situation.question else Question(Change(setting), Awaits.VALUE)
    )


def _puzzled(gist: Gist, situation: Situation) -> Reply:
    briefing, question = situation.briefing, situation.question
    if question and (question.awaits is Awaits.VALUE or _is_overtaken(question, briefing)):
        question = None
    sorry: Message = replies.NotUnderstood()
    if gist is Gist.EMPTY:
        sorry = replies.OnlyText()
    elif briefing and briefing.asked and not question:
        sorry = replies.NeedTheWord(verdict=briefing.stage is Stage.VERDICT)
    if question:
        return Reply((sorry, message_for(question, briefing)), asks=question, understood=False)
    if briefing is None:
        return Reply((lobby.Welcome(),), understood=False)
    return Reply((sorry,), Follow.HELP, understood=False)
