"""The learned reader: the classifier says what kind of text it is, and its parts are then matched.

How sure it must be goes by what a mistake would cost.
"""

from engine.cards import Back, Card, Kind
from smsgame.conversation.intents import (
    Chat,
    Gist,
    Intent,
    OptOut,
    React,
    Unclear,
    Way,
)
from smsgame.conversation.situation import Situation
from smsgame.reading import entries, precedent
from smsgame.reading.codes import find_code
from smsgame.reading.labels import ACTS, MOODS, Label
from smsgame.reading.meanings import intent_of
from smsgame.reading.model import Model, shipped
from smsgame.reading.opting_out import refuses_texts
from smsgame.reading.precedent import Precedent
from smsgame.reading.utterance import Utterance
from smsgame.reading.vocabulary import Rival
from smsgame.reading.weighing import Guess, weigh
from smsgame.reading.words import Verb, word_set
from smsgame.table.moods import Mood

SURE = 0.8  # enough to act on
LIKELY = 0.4  # enough to answer a look-up, or to ask
_FAIRLY_SURE, _CERTAIN = 0.7, 0.98
_LIKELY_IN_PASSING = 0.6  # for a sentence that names nothing at the table, like most small talk
_FEW_WORDS = 4
_LEAST_MARGIN = 0.15  # a text that is like nothing at all still has a likeliest label
_WIDE_MARGIN = 0.65
_CLEAR = 0.85  # for a mood to be passed on
_LOST = 0.25  # with less chance than this of being small talk, a text deserves some answer

_OPENS_A_QUESTION = word_set("is are was would should shall does did what why how who")
_REQUESTS = (("would", "you"), ("would", "u"))
_WILL = word_set("can will would might is was has had just always better wants took stole")
_MUSING = word_set("thinking tempted tempting wondering wonder suppose considering idk dunno")
_ANOTHER_DAY = word_set("monday tuesday wednesday thursday friday saturday sunday week")
_OF_THE_GAME = word_set("block herring spot option foul turn game cards rules plan deputy")


def read(said: Utterance, situation: Situation) -> Intent:
    model = shipped()
    said = said.without_guesses(model.common)
    guess = weigh(said, situation, model)
    if guess.label is not Label.STOP and _brings_a_code(said, situation):
        return entries.entry(Way.JOIN, said, model.name_in(said))
    to_the_point = _is_to_the_point(said)
    likely = guess.or_the_like >= (LIKELY if to_the_point else _LIKELY_IN_PASSING)
    sure = likely and _may_act(guess, said, model)
    if likely and (intent := intent_of(guess.label, said, situation, sure=sure)):
        return intent
    if intent := _command_among_chat(said, situation, model):
        return intent
    if guess.small_talk < _LOST and said.names(Verb, Kind, Card, Back):
        return Unclear()
    if guess.tone is Label.GREETING and guess.tone_chance >= LIKELY:
        return Unclear(Gist.GREETING)
    return _mood(guess)


def read_reaction(around: Utterance, situation: Situation) -> Intent:
    """From the few words around a quotation of ours. Nothing in the quotation counts."""
    guess = weigh(around, situation, shipped())
    return OptOut() if guess.label is Label.STOP and _is_sure(guess) else _mood(guess)


def _command_among_chat(said: Utterance, situation: Situation, model: Model) -> Intent | None:
    """As in "rematch? sorry, the dog was barking", where the chat outweighs the command."""
    clauses = said.clauses()
    for clause in (clauses[0], clauses[-1]) if len(clauses) > 1 else ():
        if len(clause.words) <= _FEW_WORDS and set(clause.all(Verb)) - {Verb.SURE}:
            guess = weigh(clause, situation, model)
            if guess.label in ACTS and _is_sure(guess) and _may_act(guess, clause, model):
                return intent_of(guess.label, clause, situation, sure=False)
    return None


def _may_act(guess: Guess, said: Utterance, model: Model) -> bool:
    """The weaker its precedent, the surer the classifier must be.

    An opt-out, a zone and quiet hours need none if they refuse texts, or speak of a clock.
    """
    if guess.label is Label.STOP:
        return _is_sure(guess)
    if guess.label not in ACTS or _is_a_remark(said):
        return False
    if guess.label is Label.ZONE or (guess.label is Label.QUIET and refuses_texts(said)):
        return _is_sure(guess)
    match precedent.find(guess.label, guess.alike, said, model):
        case Precedent.CLOSE:
            return guess.chance >= _FAIRLY_SURE
        case Precedent.LOOSE:
            return _is_sure(guess)
        case Precedent.FAINT:
            return guess.chance >= _CERTAIN and guess.margin >= _WIDE_MARGIN
    return False


def _is_sure(guess: Guess) -> bool:
    return guess.chance >= SURE and guess.margin >= _LEAST_MARGIN


def _is_a_remark(said: Utterance) -> bool:
    """As "is it worth stealing", "Bob will steal" and "nice steal" are."""
    first, second = (*said.words, "", "")[:2]
    asks = first in _OPENS_A_QUESTION and (first, second) not in _REQUESTS
    of_a_rival = said.tokens and isinstance(said.tokens[0].meaning, Rival) and second in _WILL
    admires = (first, second) == ("thanks", "for") or (first == "nice" and second != "try")
    return asks or bool(of_a_rival) or admires or said.says(_MUSING | _ANOTHER_DAY)


def _is_to_the_point(said: Utterance) -> bool:
    names_something = said.names(Card, Back, Rival) or said.says(_OF_THE_GAME)
    return names_something or len(said.words) <= _FEW_WORDS


def _mood(guess: Guess) -> React | Chat:
    return (
        React(Mood(guess.tone)) if guess.tone in MOODS and guess.tone_chance >= _CLEAR else Chat()
    )


def _brings_a_code(said: Utterance, situation: Situation) -> bool:
    wants_a_table = situation.briefing is None or said.has(Verb.JOIN)
    return wants_a_table and find_code(said.text) is not None
