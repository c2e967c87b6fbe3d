"""The parts of a text that the classifier takes for a move, a pick or an answer to a play."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.cards import Back, Card, Kind
from smsgame.conversation.drafts import Action, Draft, Slot
from smsgame.conversation.intents import Chat, Intent, Look, Page, Pick, Respond, Suspect, Unsure
from smsgame.conversation.situation import Situation
from smsgame.reading import picks
from smsgame.reading.labels import MOVES, Label
from smsgame.reading.moves import actions_named, gather, last_move, open_draft
from smsgame.reading.utterance import Utterance
from smsgame.reading.vocabulary import Rival
from smsgame.reading.words import HEDGES, NEGATIONS, TAKING_BACK, Verb, word_set
from smsgame.table.briefing import Briefing
from smsgame.table.commands import Order

_AMENDING = word_set("instead meant mean actually change switch rather same make wait sorry no not")
_WAVERING = HEDGES - NEGATIONS | word_set("would could nearly almost wish")
_CHERISHING = word_set("need want love")
_LAST_WORDS_OF_DOUBT = word_set("wait jk kidding joking nvm no not nah nope")
# After "don't", each of these says the opposite of the response.
_RESPONSES = {
    Label.BLOCK: word_set("block blocking stop"),
    Label.PASS: word_set("let letting allow pass passing"),
    Label.AGREE: word_set("agree believe"),
    Label.DOUBT: word_set("doubt"),
}
_OPPOSITES = {
    Label.BLOCK: Label.PASS,
    Label.PASS: Label.BLOCK,
    Label.AGREE: Label.DOUBT,
    Label.DOUBT: Label.AGREE,
}
_DENYING = NEGATIONS | word_set("keep keeping save saving hold holding cancel skip forget")
_REACH_OF_A_NEGATION = 4  # words: "I don't think I'll block"


def read(label: Label, said: Utterance, situation: Situation, *, sure: bool) -> Intent | None:
    briefing = situation.briefing
    if briefing is None or briefing.view is None:
        return None
    goes_on = len(said.words) > 2 or len(said.clauses()) > 1  # unlike "hell no"
    second_thoughts = goes_on and said.words[-1] in _LAST_WORDS_OF_DOUBT
    sure = sure and not (said.asked or second_thoughts)
    if label in _RESPONSES:
        return _response(label, said, sure=sure)
    if label in (Label.SOLVE, Label.SUSPECT) and _weighs_suspects(said):
        return Look(Page.SUSPECTS)
    if label is Label.SUSPECT:
        return _hunch(said, briefing, sure=sure)
    if label is Label.PICK or _amends_a_line(said) or _numbers_a_line(label, said, situation):
        return _pick(said, situation, briefing, sure=sure)
    action = Action[label.name] if label in MOVES else None
    return _move(action, said, situation, briefing, sure=sure)


def _response(label: Label, said: Utterance, *, sure: bool) -> Intent:
    """Of a text that says both, as "pass, no wait, block" does, the last is asked about."""
    clauses = said.clauses()
    spoken = [it for clause in clauses for it in _responses_in(clause.words, label)]
    meant = spoken[-1] if len(set(spoken)) > 1 else label
    response = Respond(Order(meant), tuple(rival.seat for rival in said.all(Rival)))
    takes_back = said.says(TAKING_BACK - NEGATIONS) and len(clauses) > 1
    wavers = takes_back or said.says(_WAVERING) or any(it is not label for it in spoken)
    return response if sure and not wavers else Unsure(response)


def _responses_in(words: tuple[str, ...], label: Label) -> Iterator[Label]:
    """Each word for this response or its opposite, as what it comes to after any "don't"."""
    for at, word in enumerate(words):
        for response in (label, _OPPOSITES[label]):
            if word in _RESPONSES[response]:
                before = words[max(at - _REACH_OF_A_NEGATION, 0) : at]
                denied = not _DENYING.isdisjoint(before) or (
                    response is Label.BLOCK and before == ("no",)
                )
                yield _OPPOSITES[response] if denied else response


def _weighs_suspects(said: Utterance) -> bool:
    """As "so it's the Cook or the Major" does, which accuses neither."""
    return len(said.all(Card)) > 1 and "or" in said.words and not said.has(Verb.SOLVE)


def _hunch(said: Utterance, briefing: Briefing, *, sure: bool) -> Intent | None:
    card, view = said.card, briefing.game
    if card is None or card.kind is not Kind.SUSPECT:
        return None
    if briefing.options.sleuth:
        return Suspect(card) if sure else Unsure(Suspect(card))
    would_win = briefing.my_turn and card is view.killer() and card in view.hand
    return Unsure(Draft((Action.SOLVE,), cards=(card,))) if would_win else Chat()


def _amends_a_line(said: Utterance) -> bool:
    """In "2, but leave the Cook" the number is a line, and no spot."""
    return said.words[1:2] == ("but",) and said.words[0].isdecimal()


def _numbers_a_line(label: Label, said: Utterance, situation: Situation) -> bool:
    draft, numbers = open_draft(situation), [t for t in said.tokens if isinstance(t.meaning, int)]
    if (
        label is not Label.PART
        or draft is None
        or draft.asking is Slot.SPOT
        or "spot" in said.words
    ):
        return False
    return not said.names(Rival, Back, Kind, Card) and any(t.word != "one" for t in numbers)


def _pick(
    said: Utterance, situation: Situation, briefing: Briefing, *, sure: bool
) -> Intent | None:
    lines = picks.lines_of(situation)
    amends = _amends_a_line(said)
    number = int(said.words[0]) if amends else picks.number_meant(said, lines)
    if number is None or number not in lines:
        return None
    rest = replace(said, tokens=tuple(t for t in said.tokens if t.meaning != number))
    if (amends and rest.names(int)) or not picks.agrees_with(said, lines[number]):
        return Unsure(gather(rest, briefing.game, None, lines[number]).draft)  # "1, but from Eli"
    if not picks.stands_out(said):
        return Unsure(Pick(number)) if sure else None
    return Pick(number) if sure and not said.says(HEDGES | {"but"}) else Unsure(Pick(number))


def _move(
    action: Action | None, said: Utterance, situation: Situation, briefing: Briefing, *, sure: bool
) -> Intent | None:
    base, names_a_part = open_draft(situation), said.names(Back, Kind, Card, Rival)
    amends = said.says(_AMENDING) or said.text.startswith("*")
    if base is None and (amends or action is None):
        base = last_move(situation)
        sure = sure and (amends or base is None)
        if action:  # "steal from Eli instead" may not mean the same colour
            alone, amended = (gather(said, briefing.game, action, it) for it in (None, base))
            sure = sure and alone == amended
    gathered = gather(said, briefing.game, action, base)
    if action is None and gathered.draft == base:  # as after "not Bob", which leaves it as it was
        return Unsure(gathered.draft) if names_a_part else None
    if base and base.asking is Slot.CARD and said.says(_CHERISHING) and "to" not in said.words:
        sure = False  # "I need the clue" does not offer it
    named = action in actions_named(said)
    gives = "give" in said.words and "me" not in said.words
    if action in (Action.STEAL, Action.DISCARD) and (said.has(Verb.SWAP) or gives):
        sure = False
    if action and not (named or said.names(Verb)) and all(token.meaning for token in said.tokens):
        sure = False  # "Bob green" does not say what to do
    if action and not (sure or named or names_a_part or action is Action.COOP):
        return Unsure(gathered.draft) if gathered.draft.spots and picks.stands_out(said) else None
    return gathered.draft if sure and not gathered.loose else Unsure(gathered.draft)
