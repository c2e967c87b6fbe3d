"""A question in the player's own words, taken as the look-up that answers it."""

from engine.cards import Back, Card, Kind
from smsgame.talk.drafts import ACTION_VERBS
from smsgame.talk.intents import Look
from smsgame.talk.read import Utterance
from smsgame.talk.seated import RESPONSES
from smsgame.talk.vocabulary import Rival
from smsgame.talk.words import Tone, Verb

LOOK_UPS = (Verb.RULES, Verb.NOTES, Verb.SUSPECTS, Verb.LOG, Verb.STATS, Verb.TABLE, Verb.HAND)
_EXPLAINED = (*ACTION_VERBS, *RESPONSES, Verb.GUARD)


def wondering(said: Utterance) -> Look | None:
    words = set(said.words)
    if said.asked and "turn" in words and not said.names(Kind, Card) and not said.has(*_EXPLAINED):
        return Look(Verb.HAND)
    asks_what = said.has(Tone.WHAT)
    if asks_what and not said.has(Verb.RULES):
        if "killer" in words or ({"who", "where"} & words and said.names(Card)):
            return Look(Verb.NOTES)
        if "did" in words:
            return Look(Verb.LOG)
        if said.names(Rival, Back) and not said.names(Kind) and not said.has(*_EXPLAINED):
            return Look(Verb.TABLE)
    about_rules = asks_what and not (said.names(Rival) or said.has(*LOOK_UPS))
    if not (about_rules or said.has(Verb.RULES, Verb.HELP)):
        return None
    verbs = [verb for verb in said.all(Verb) if verb in _EXPLAINED]
    topics: list[Card | Kind | Verb] = [*said.all(Card), *said.all(Kind), *verbs]
    if topics or said.has(Verb.RULES, Verb.PLAY) or "win" in words:
        return Look(Verb.RULES, topics[0] if topics else None)
    about_a_setting = said.has(Verb.NAME, Verb.ZONE, Verb.QUIET)
    return None if said.unknown > 1 or about_a_setting else Look(Verb.HELP)
