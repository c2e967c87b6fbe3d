"""Which card or rule a look-up is about."""

from engine.cards import Kind
from engine.case import Case
from smsgame.conversation.intents import Look, Page, Topic
from smsgame.reading.moves import ACTION_VERBS
from smsgame.reading.noise import words_of
from smsgame.reading.utterance import Utterance
from smsgame.reading.vocabulary import Rival, Token
from smsgame.reading.words import Verb, word_set

_PAGES = {Verb[page.name]: page for page in Page}
_MOST_WORDS_ABOUT = 2  # RULES Bad Cop
_RENEWING = word_set("new replace reset renew change different revoke leaked")
_ASKING_WHO = word_set("who whos which whats what")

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


def about_a_trait(said: Utterance, case: Case) -> Look | None:
    """As in "who's musical?". Each case has its own traits, so no phrasebook can teach them."""
    if not (said.asked or said.words[0] in _ASKING_WHO) or said.names(Rival) or _names_a_move(said):
        return None
    text = f" {' '.join(said.words)} "
    named = any(f" {' '.join(words_of(it))} " in text for it in set(case.traits.values()))
    return Look(Page.SUSPECTS) if named else None


def look(page: Page, said: Utterance) -> Look:
    if page is Page.BOARD:
        return Look(page, renew=said.says(_RENEWING))
    # "Can I steal the Baker?" is about stealing.
    if said.card and (page is Page.SUSPECTS or (page is Page.RULES and not _names_a_move(said))):
        return Look(page, said.card)
    if page is not Page.RULES:
        return Look(page)
    match next(filter(None, map(_rule_for, said.tokens)), None):
        case Topic() as topic:
            return Look(page, topic=topic)
        case kind:
            return Look(page, kind=kind)


def _names_a_move(said: Utterance) -> bool:
    return any(verb in ACTION_VERBS for verb in said.all(Verb))


def _rule_for(token: Token) -> Topic | Kind | None:
    if isinstance(token.meaning, Kind):
        return token.meaning
    word = token.meaning if token.guessed and isinstance(token.meaning, Verb) else token.word
    rule = next((rule for starts, rule in _RULES.items() if word.startswith(starts)), None)
    if rule is None and isinstance(token.meaning, Verb) and token.meaning in ACTION_VERBS:
        return ACTION_VERBS[token.meaning].card or Topic.DISCARD
    return rule
