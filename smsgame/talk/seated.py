"""What a player can say from a seat: lobby commands, menu digits, moves and responses."""

from engine.cards import Back, Card, Kind
from smsgame.table.briefing import Stage
from smsgame.table.commands import Kick, MakeMove, Order
from smsgame.talk.drafts import ACTION_VERBS, gather
from smsgame.talk.intents import (
    Action,
    Awaits,
    Draft,
    Follow,
    Intent,
    Question,
    Reply,
    asking,
)
from smsgame.talk.read import Utterance
from smsgame.talk.resolve import resolve
from smsgame.talk.vocabulary import Rival
from smsgame.talk.voice import Voice, say
from smsgame.talk.words import Tone, Verb

RESPONSES = {
    Verb.BLOCK: Order.BLOCK,
    Verb.PASS: Order.PASS,
    Verb.AGREE: Order.AGREE,
    Verb.DOUBT: Order.DOUBT,
}
_ORDERS = {Verb.AWAY: Order.AWAY, Verb.PAUSE: Order.PAUSE, Verb.RESUME: Order.RESUME}
_READY = frozenset({"ready", "go", "everyone", "everyones", "all"})
_JUST_NO = ("no", "n", "nope", "nah", "oops")


def interpret(
    said: Utterance, voice: Voice, question: Question | None, overtaken: Question | None
) -> Intent:
    """`overtaken` is a question of ours that a newer prompt has ended."""
    briefing, only = voice.briefing, said.only_verb
    draft = question.about if question and isinstance(question.about, Draft) else None
    if only in _ORDERS and not said.asked:
        return _ORDERS[only]
    if only is Verb.LEAVE:
        if question and draft:  # half of "leave the herring"
            return question.again()
        return asking(Order.LEAVE, say.confirm_leave(briefing.view is not None))
    if only is Verb.UNDO:
        if said.words[0] not in _JUST_NO and not said.asked:
            return Order.DROP_PLAN
        if briefing.plan and not briefing.asked:
            return asking(Order.DROP_PLAN, say.confirm_drop_plan())
        return None
    if briefing.stage is Stage.LOBBY:
        return _in_the_lobby(said, voice)
    if only in (Verb.START, Verb.DEAL, Verb.BOT) or said.has(Verb.KICK):
        return Reply(say.already_dealt(), Follow.STATUS)
    intent: Intent
    if said.pick is not None:
        intent = _pick(said.pick, voice, question, overtaken)
    elif briefing.my_turn and not question and said.only_numbers:
        return Reply(say.which_line(), Follow.EVERYTHING)
    elif response := _response(said, voice, draft):
        return response
    else:
        intent = _move(said, voice, draft)
    if intent and briefing.too_late:
        return Reply(
            say.too_late(briefing.my_turn, voice.view.mover != briefing.seat), Follow.EVERYTHING
        )
    return intent


def _in_the_lobby(said: Utterance, voice: Voice) -> Intent:
    seats = [rival.seat for rival in said.all(Rival)]
    command: Kick | Order
    if said.has(Verb.KICK):
        if not seats and said.has(Verb.BOT):
            seats = voice.briefing.bots[-1:]
        # A confirmation could outlive the seat's number, so a doubtful KICK is not offered one.
        if len(seats) != 1 or said.doubtful:
            return Reply(say.kick_whom(), Follow.STATUS)
        return Kick(seats[0])
    if said.has(Verb.BOT):
        command, words = Order.ADD_BOT, say.bot_words()
    elif said.has(Verb.DEAL, Verb.START) or _READY & set(said.words):
        command, words = Order.DEAL, say.deal_words()
    elif said.unknown or not (said.names(Verb, Kind) or said.pick):
        return None
    else:
        return Reply(say.not_dealt(), Follow.STATUS)
    # "Deal Bob in", "deal at 3" and "add 2 bots" do not mean just this, now.
    named = said.has(Verb.BOT, Verb.DEAL, Verb.START)
    loose = said.names(int, Rival) or not named or not (command is Order.ADD_BOT or said.is_bare)
    return asking(command, say.did_you_mean(words)) if said.doubtful or loose else command


def _pick(
    number: int, voice: Voice, question: Question | None, overtaken: Question | None
) -> MakeMove | Reply:
    briefing = voice.briefing
    if question and number in question.choices:
        return resolve(question.choices[number], voice, confirm=False)
    if question and question.awaits in (Awaits.PART, Awaits.SURE):
        return question.again()
    if not briefing.my_turn:
        return Reply(say.no_menu(), Follow.STATUS)
    if briefing.menu_unseen or (
        overtaken and overtaken.choices and overtaken.asked_at <= briefing.since
    ):
        return Reply(say.new_menu(), Follow.EVERYTHING)
    if not 1 <= number <= len(briefing.menu):
        return Reply(say.no_such_line(number), Follow.EVERYTHING)
    return MakeMove(briefing.menu[number - 1])


def _response(said: Utterance, voice: Voice, draft: Draft | None) -> Intent:
    """BLOCK, PASS, AGREE or DOUBT, unless "Block" only names a card to get rid of."""
    briefing, view = voice.briefing, voice.view
    orders = [RESPONSES[verb] for verb in said.all(Verb) if verb in RESPONSES]
    if not orders:
        return None
    order = orders[0]
    leads = said.tokens[0].meaning in RESPONSES
    names_a_card = draft or said.has(*ACTION_VERBS, Tone.GIVING) or said.names(Kind)
    plays_it = {"use", "play"} & set(said.words[:2]) and not said.names(Kind)
    if order is Order.BLOCK and names_a_card and not (view.announced and (leads or plays_it)):
        return None
    if order is Order.PASS and briefing.my_turn:
        discard = Draft(actions=(Action.DISCARD,))
        return resolve(discard, voice, confirm=True, lead=say.cannot_pass())
    if said.doubtful or len(orders) > 1:
        return Reply(say.not_taken(order), Follow.STATUS)
    play = view.announced
    if (
        play
        and order in (Order.BLOCK, Order.PASS)
        and view.holds(Kind.BLOCK)
        and play.seat != view.seat
    ):
        about_another = {rival.seat for rival in said.all(Rival)} - {
            play.seat,
            play.target,
            view.seat,
        }
        if briefing.stale_alert or about_another or (draft and not briefing.asked):
            text = say.which_play(voice.play(play), order)
            return Reply(text, question=Question(order, text, turn=view.turns_played))
    return order


def _move(said: Utterance, voice: Voice, draft: Draft | None) -> MakeMove | Reply | None:
    has_parts = said.names(Kind, Card, Back) or said.has(Verb.BLOCK)
    is_a_move = (
        said.has(*ACTION_VERBS, Verb.PLAY)
        or (draft and (has_parts or said.names(Rival, int)))
        or (not said.unknown and (has_parts or said.has(Verb.TAKE) or "spot" in said.words))
        or (said.has(Verb.HAND) and said.names(Rival))
    )
    if not is_a_move:
        return None
    gathered = gather(said, voice.view, draft)
    return resolve(gathered.draft, voice, confirm=gathered.loose or said.doubtful)
