"""From the classifier's likelihoods to the one label that is best here, and how sure it is."""

from math import log

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Back, Card, Kind
from smsgame.conversation.drafts import Action, Slot
from smsgame.conversation.situation import Situation
from smsgame.reading import labels
from smsgame.reading.labels import IN_PLACE, LOOK_UPS, MOVES, OUT_OF_PLACE, PLAYS, SMALL_TALK, Label
from smsgame.reading.model import SHARPNESS, Model
from smsgame.reading.moves import open_draft
from smsgame.reading.namesakes import as_card
from smsgame.reading.utterance import Utterance
from smsgame.reading.vocabulary import Rival
from smsgame.reading.words import Verb

_FAMILIES = (MOVES, LOOK_UPS)
_EACH_STRANGE_WORD = 2.0
_NAMING_THE_GAME = 0.7
_A_SHORT_ANSWER = 7


class Guess(Struct, frozen=True):
    label: Label  # the likeliest that asks for something
    chance: float  # that it is meant, and decided on
    or_the_like: float  # that it or one of its family is meant, if only as a thought
    margin: float  # how like its own examples the text is, whatever else it is unlike
    small_talk: float  # that nothing is asked for, or nothing that has a place here
    tone: Label  # the likeliest kind of small talk
    tone_chance: float
    alike: list[Label]  # others that would come to the same here


def weigh(said: Utterance, situation: Situation, model: Model) -> Guess:
    readings = [said]
    if any(token.namesake for token in said.tokens):
        readings.append(replace(said, tokens=tuple(map(as_card, said.tokens))))
    guesses = (
        _weigh(model.likelihoods(it), _odds(it, situation, model), situation) for it in readings
    )
    return max(guesses, key=lambda guess: guess.chance)


def _odds(said: Utterance, situation: Situation, model: Model) -> dict[Label, float]:
    """Life has more words than any phrasebook, so strange words are a sign of small talk."""
    odds = labels.odds(situation)
    names = {type(token.meaning) for token in said.tokens if not token.shaky}
    if things := names & {Rival, Back, Kind, Card}:
        idle = _NAMING_THE_GAME ** len(things)
    else:
        idle = _EACH_STRANGE_WORD ** max(model.strange_words(said) - 1, 0)
        if len(said.words) > _A_SHORT_ANSWER and not names & {Verb, int}:
            odds = {label: min(it, IN_PLACE) for label, it in odds.items()}
    briefing = situation.briefing
    if len(said.words) > 2 and not (situation.question or (briefing and briefing.plan)):
        odds |= dict.fromkeys((Label.YES, Label.NO), OUT_OF_PLACE)  # an alert asks for neither
    return odds | dict.fromkeys(SMALL_TALK, idle)


def _weigh(
    likelihoods: dict[Label, float], odds: dict[Label, float], situation: Situation
) -> Guess:
    total = sum(likelihoods[label] * odds[label] for label in likelihoods)
    chances = {label: likelihoods[label] * odds[label] / total for label in likelihoods}
    for label in _same_as_a_part(situation):
        chances[Label.PART] += chances.pop(label)
    mused = chances.pop(Label.MUSING)
    requests = [it for it in chances if it not in SMALL_TALK and odds[it] > OUT_OF_PLACE]

    def mused_on(label: Label) -> float:
        return mused if label in PLAYS else 0

    best = max(requests, key=lambda label: chances[label] + mused_on(label))
    tone = max(sorted(SMALL_TALK), key=chances.__getitem__)
    small_talk = 1 - mused - sum(chances[label] for label in requests)
    alike = _same_as_a_part(situation) if best is Label.PART else []
    margin = log(sum(likelihoods[label] for label in (best, *alike))) / SHARPNESS
    family = next((family for family in _FAMILIES if best in family), {best})
    or_the_like = mused_on(best) + sum(chances[label] for label in requests if label in family)
    return Guess(best, chances[best], or_the_like, margin, small_talk, tone, chances[tone], alike)


def _same_as_a_part(situation: Situation) -> list[Label]:
    """Asked which card to leave, "bin the herring" and "leave it at 7" both just answer."""
    draft = open_draft(situation)
    if draft is None or len(draft.actions) != 1:
        return []
    same = {draft.actions[0], Action.DISCARD} if draft.asking is Slot.CARD else draft.actions
    return [Label(action) for action in same]
