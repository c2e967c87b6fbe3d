"""Which card or rule a look-up is about."""

from engine.cards import Kind
from smsgame.conversation.intents import Look, Page, Topic
from smsgame.reading.moves import ACTION_VERBS
from smsgame.reading.utterance import Utterance
from smsgame.reading.vocabulary import Token
from smsgame.reading.words import Verb, word_set

_PAGES = {Verb[page.name]: page for page in Page}
_MOST_WORDS_ABOUT = 2  # RULES Bad Cop
_RENEWING = word_set("new replace reset renew change different revoke leaked")

# By how a word starts, so that "blocking" and "deputies" count.
_RULES: dict[tuple[str, ...], Topic | Kind] = {
    ("deput",): Topic.DEPUTY,
    ("guard", "watch"): Topic.GUARD,
    ("plan",): Topic.PLAN,
    ("sleuth",): Topic.SLEUTH,
    ("bad", "fram"): Topic.BAD_COP,
    ("agree", "doubt", "verdict"): Topic.VERDICT,
    ("discard",): Topic.DISCARD,
    ("block", "pass"): Kind.BLOCK,
    ("steal", "stole"): Kind.FOUL_PLAY,
    ("swap", "trad"): Kind.FAIR_PLAY,
    ("search", "spot"): Kind.CRIME_SCENE,
    ("interrog",): Kind.INTERROGATE,
    ("solv", "accus", "suspect"): Kind.SUSPECT,
    ("clues",): Kind.CLUE,
}


def exactly(said: Utterance, tokens: list[Token]) -> Look | None:
    verb, about = tokens[0].meaning, tokens[1:]
    if [token.meaning for token in tokens] == [Verb.NEW, Verb.BOARD]:
        return Look(Page.BOARD, renew=True)
    page = _PAGES.get(verb) if isinstance(verb, Verb) else None
    if page is None or len(about) > _MOST_WORDS_ABOUT:
        return None
    if not about:
        return Look(page)
    found = look(Page.RULES if page is Page.HELP else page, said)
    return found if found != Look(found.page) else None


def look(page: Page, said: Utterance) -> Look:
    if page is Page.BOARD:
        return Look(page, renew=said.says(_RENEWING))
    if page in (Page.RULES, Page.SUSPECTS) and said.card:
        return Look(page, said.card)
    if page is not Page.RULES:
        return Look(page)
    match next(filter(None, map(_rule_for, said.tokens)), None):
        case Topic() as topic:
            return Look(page, topic=topic)
        case kind:
            return Look(page, kind=kind)


def _rule_for(token: Token) -> Topic | Kind | None:
    if isinstance(token.meaning, Kind):
        return token.meaning
    word = token.meaning if token.guessed and isinstance(token.meaning, Verb) else token.word
    rule = next((rule for starts, rule in _RULES.items() if word.startswith(starts)), None)
    if rule is None and isinstance(token.meaning, Verb) and token.meaning in ACTION_VERBS:
        return ACTION_VERBS[token.meaning].card or Topic.DISCARD
    return rule
