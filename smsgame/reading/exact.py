"""The exact reader: digits, the documented commands, and our own wording typed back.

It takes a text only if every word has a place, and leaves all others to `learned`.
"""

from engine.cards import Back, Card, Kind
from engine.case import Case
from smsgame.conversation.drafts import Action, Draft, Slot
from smsgame.conversation.intents import (
    Forget,
    Gist,
    Intent,
    Look,
    No,
    Noncommittal,
    Nudge,
    OptIn,
    Page,
    Pick,
    Respond,
    Suspect,
    Unclear,
    Unsure,
    Yes,
)
from smsgame.conversation.situation import Situation
from smsgame.reading import entries, lookups, picks, settings
from smsgame.reading.moves import ACTION_VERBS, actions_named, gather, open_draft
from smsgame.reading.utterance import Utterance
from smsgame.reading.vocabulary import Rival, Token
from smsgame.reading.words import AROUND_A_MOVE, JUST_NO, OPT_IN, POLITE, WHOLE_MESSAGE, Verb
from smsgame.table.briefing import Briefing
from smsgame.table.commands import Kick, Order

_RESPONSES = (Verb.BLOCK, Verb.PASS, Verb.AGREE, Verb.DOUBT)
_STEPPING_OUT = (Verb.AWAY, Verb.LEAVE, Verb.PAUSE, Verb.RESUME)
_IN_THE_LOBBY = {Verb.DEAL: Order.DEAL, Verb.START: Order.DEAL, Verb.BOT: Order.ADD_BOT}


def read(said: Utterance, situation: Situation, case: Case) -> Intent | None:
    plain = " ".join(said.words)
    if situation.opted_out and plain in OPT_IN:
        return OptIn()
    if pick := picks.bare_digit(said):
        return pick
    if plain in JUST_NO:
        return No(firm=False)
    tokens = [token for token in said.tokens if token.word not in POLITE]
    if plain in WHOLE_MESSAGE:
        tokens = [Token(plain, WHOLE_MESSAGE[plain])]
    if not tokens or any(token.shaky for token in tokens[:1]):
        return None
    return (
        _command(said, tokens, situation)
        or lookups.exactly(said, tokens)
        or settings.exactly(said, situation)
        or _move(said, situation, case)
        or entries.exactly(said, situation)
    )


def _command(said: Utterance, tokens: list[Token], situation: Situation) -> Intent | None:
    """A verb alone, or with the one name that it takes."""
    briefing, verb, rest = situation.briefing, tokens[0].meaning, tokens[1:]
    if verb is Kind.SUSPECT and len(rest) == 1 and (card := said.card):
        at_sleuth_table = briefing and briefing.options.sleuth and card.kind is Kind.SUSPECT
        return Suspect(card) if at_sleuth_table else Look(Page.SUSPECTS, card)
    if verb is Kind.SUSPECT and not rest and not open_draft(situation):
        return Look(Page.SUSPECTS)
    if briefing and briefing.view and tokens == [Token("play")]:
        return Draft()
    seats = tuple(t.meaning.seat for t in rest if isinstance(t.meaning, Rival) and not t.guessed)
    if not isinstance(verb, Verb) or len(rest) > 1:
        return None
    if said.asked:
        mulls = verb in _RESPONSES and situation.view and not rest
        return Unsure(Respond(Order(verb))) if mulls else None
    if verb is Verb.KICK and briefing and rest and rest[0].meaning is Verb.BOT:
        seats = tuple(briefing.bots[-1:])
    if len(seats) != len(rest) or (rest and verb not in (*_RESPONSES, Verb.KICK, Verb.NUDGE)):
        return None
    match verb:
        case Verb.SURE:
            return Yes()
        case Verb.UNDO:
            return No(firm=True)
        case Verb.FORGET:
            return Forget()
        case Verb.START if briefing is None:
            return Unclear(Gist.GREETING)
        case _ if briefing:
            return _from_a_seat(verb, seats, briefing, open_draft(situation))
    needs_a_seat = (*_RESPONSES, *_STEPPING_OUT, *_IN_THE_LOBBY, Verb.KICK, Verb.NUDGE)
    return Unclear(Gist.PLAYING) if verb in needs_a_seat else None


def _from_a_seat(
    verb: Verb, seats: tuple[int, ...], briefing: Briefing, draft: Draft | None
) -> Intent | None:
    view = briefing.view
    names_a_card = draft and draft.asking is Slot.CARD and not (view and view.announced)
    match verb:
        case Verb.LEAVE if draft:  # half of "leave the herring"
            return Noncommittal()
        case Verb.BLOCK if names_a_card:
            return None
        case Verb.KICK:
            return Kick(seats[0]) if seats else Unclear(Gist.KICKING)
        case Verb.NUDGE:
            return Nudge()
        case _ if verb in _STEPPING_OUT:
            return Order(verb)
        case _ if verb in _IN_THE_LOBBY:
            return Unclear(Gist.SEATING) if view else _IN_THE_LOBBY[verb]
        case _ if verb in _RESPONSES:
            return Respond(Order(verb), seats) if view else Unclear(Gist.PLAYING)
    return None


def _move(said: Utterance, situation: Situation, case: Case) -> Intent | None:
    view, base, lines = situation.view, open_draft(situation), picks.lines_of(situation)
    if " ".join(said.words) in WHOLE_MESSAGE:  # the only one left is the cry of a solver
        return Draft((Action.SOLVE,)) if view else Unclear(Gist.PLAYING)
    said = picks.without_its_fact(said, lines)
    if pick := picks.as_printed(said, lines, case):
        return pick
    if view and all(isinstance(t.meaning, int) or t.word == "or" for t in said.tokens):
        if lines and said.asked and len(said.tokens) == len(said.all(int)) == 1:
            return Unsure(Pick(said.all(int)[0]))
        return Unclear(Gist.SEVERAL_LINES if lines else Gist.NOTHING)
    gives_thanks = said.words[0] in POLITE and said.words[1:2] == ("for",)
    if gives_thanks or not all(map(_has_a_place_in_a_move, said.tokens)):
        return None
    if view and view.announced and "block" in said.words[:3] and not said.has(Verb.DISCARD):
        return None  # "block the steal"
    actions = actions_named(said)
    has_verb = any(verb in ACTION_VERBS for verb in said.all(Verb))
    if base and base.asking is Slot.CARD and not (has_verb or said.names(Rival, int)):
        actions = []  # "Foul Play" now names the card to hand over
    if view is None:
        return Unclear(Gist.PLAYING) if actions else None
    if not actions and not (base and said.names(Kind, Card, Back, Rival, int, Verb)):
        return None
    if len(actions) > 1:
        return Unsure(Draft(tuple(actions)))
    if said.asked and len(said.tokens) == 1:
        return None  # "Foul Play?" asks what it is
    gathered = gather(said, view, actions[0] if actions else None, base)
    return Unsure(gathered.draft) if gathered.loose else gathered.draft


def _has_a_place_in_a_move(token: Token) -> bool:
    if isinstance(token.meaning, Verb) and token.meaning not in ACTION_VERBS:
        return token.word in ("block", "hand")
    return token.word in AROUND_A_MOVE or (token.meaning is not None and not token.shaky)
