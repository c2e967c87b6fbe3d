"""A false opt-out is silent and costs a game, so the classifier's word alone is not enough."""

from itertools import pairwise

from smsgame.conversation.situation import Situation
from smsgame.reading.utterance import Utterance
from smsgame.reading.words import NEGATIONS, POLITE, word_set

_OF_TEXTS = tuple(
    word_set(
        "text txt messag msg sms number unsub opt list contact spam sending mensa nachricht numer"
    )
)
_PLEAS = POLITE | word_set("just make it stop now all leave me alone remove take off opt out")
_REFUSING = NEGATIONS | word_set(
    "no stop stp stopped quit cease end cancel off remove delete lose wrong enough unsubscribe "
    "unsub opt discontinue revoke deja basta ne plus keine"
)
_CEASING = word_set("stop quit cancel remove delete unsubscribe opt")
_OF_OTHERS = word_set("he she him her they told")
_FOR_A_WHILE = word_set("tonight today during until till after before while")
# After a word for our texts, these refuse only some of them: "so early", "at work", "reminders".
_LIMITING = word_set(
    "so as at on in for about every when whenever unless except early late often much "
    "reminder reminders nudges alerts"
)
_NO_LIMIT = word_set("good ever all once this these")  # "for good", "on this number"
_ASKING = word_set("how what")
_ASKING_BEFORE_I = word_set("can could do should if")


def is_plain(said: Utterance, situation: Situation) -> bool:
    """Not "no more texts tonight", nor a "please stop" that may be meant for a thief."""
    briefing = situation.briefing
    awaited = situation.question is not None or (briefing is not None and briefing.asked)
    a_plea = not awaited and _PLEAS.issuperset(said.words)
    return a_plea or (refuses_texts(said) and not _has_reservations(said))


def refuses_texts(said: Utterance) -> bool:
    """Ours, that is, whether for good or for some hours."""
    pairs = list(pairwise(said.words))
    about_texts = any(word.startswith(_OF_TEXTS) for word in said.words)
    wants_them = any(first in NEGATIONS and then in _CEASING for first, then in pairs)
    of_others = said.says(_OF_OTHERS) or ("from", "my") in pairs
    return about_texts and said.says(_REFUSING) and not (wants_them or of_others)


def _has_reservations(said: Utterance) -> bool:
    clauses = (clause.words for clause in said.clauses())
    return said.says(_FOR_A_WHILE) or any(map(_limits_or_asks, clauses))


def _limits_or_asks(clause: tuple[str, ...]) -> bool:
    """Only a clause about our texts counts, unlike the first of "what is this? stop texting"."""
    at = next((at for at, word in enumerate(clause) if word.startswith(_OF_TEXTS)), None)
    if at is None:
        return False
    asks = clause[0] in _ASKING or (clause[0] in _ASKING_BEFORE_I and clause[1:2] == ("i",))
    rest = pairwise([*clause[at:], ""])
    return asks or any(word in _LIMITING and then not in _NO_LIMIT for word, then in rest)
