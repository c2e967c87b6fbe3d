"""Picking a numbered line, of the menu or of our question."""

import re
from itertools import takewhile

from engine.cards import Back, Card, Kind
from engine.case import Case
from smsgame.conversation.drafts import Action, Draft, Slot
from smsgame.conversation.intents import Pick
from smsgame.conversation.situation import Situation
from smsgame.reading.mentions import as_corrected, without_the_ruled_out
from smsgame.reading.moves import ACTION_VERBS
from smsgame.reading.noise import words_of
from smsgame.reading.utterance import Utterance, parse
from smsgame.reading.vocabulary import Rival, Token
from smsgame.reading.words import AROUND_A_MOVE, AROUND_A_PICK, TAKING_BACK, Verb, word_set

_FACT = re.compile(r" - .*|\([^()]*\)\W{0,3}\Z", re.DOTALL)
_IN_AN_OPTION = AROUND_A_MOVE | {"hand", "hands", "all", "x2", "x3", "x4", "cleared"}
_NAMES_A_LINE = word_set("the option number no one choice with please pls")
_FEW_WORDS = 5
_PLACES = {"top": 0, "last": -1, "bottom": -1, "final": -1}


def lines_of(situation: Situation) -> dict[int, Draft]:
    """What each digit would mean now."""
    briefing, question = situation.briefing, situation.question
    if question and question.choices:
        return question.choices
    menu = briefing.menu if briefing else ()
    return {n: Draft.of(move, briefing.game) for n, move in enumerate(menu, 1) if briefing}


def bare_digit(said: Utterance) -> Pick | None:
    tokens = [token for token in said.tokens if token.word not in AROUND_A_PICK]
    if len(tokens) == 1 and isinstance(tokens[0].meaning, int) and not said.asked:
        return Pick(tokens[0].meaning)
    return None


def as_printed(said: Utterance, lines: dict[int, Draft], case: Case) -> Pick | None:
    """A line typed back with its number, as in "2 Baker", or a clue in its own words."""
    number = said.tokens[0].meaning
    words = said.words[1:] if isinstance(number, int) else said.words
    for n, line in lines.items():
        if line.asking is Slot.CLUE and words == tuple(words_of(case.clues[line.clues[-1]])):
            return Pick(n) if number == n or not isinstance(number, int) else None
    if isinstance(number, int) and number in lines and _describes(said.tokens[1:], lines[number]):
        return None if said.asked else Pick(number)
    return None


def without_its_fact(said: Utterance, lines: dict[int, Draft]) -> Utterance:
    """A menu line typed back may bring along the fact that we printed after it."""
    fact = _FACT.search(said.text)
    if fact is None or said.asked or not TAKING_BACK.isdisjoint(words_of(fact[0])):
        return said
    head = parse(said.text[: fact.start()], said.vocabulary)
    numbered = bool(head.tokens) and isinstance(head.tokens[0].meaning, int)
    tokens = head.tokens[1:] if numbered else head.tokens
    whole = (line for line in lines.values() if line.asking or _parts(line) <= _named(tokens))
    return head if any(_describes(tokens, line) for line in whole) else said


def number_meant(said: Utterance, lines: dict[int, Draft]) -> int | None:
    """In a sentence that picks a line, the one line that it names."""
    tokens = as_corrected(without_the_ruled_out(said.tokens))
    numbers = [token for token in tokens if isinstance(token.meaning, int)]
    # In "the second one" and "the last one", "one" is no number.
    meant = {t.meaning for t in numbers if t.word != "one" and isinstance(t.meaning, int)}
    if not meant and lines:
        before_a_one = takewhile(lambda word: word != "one", said.words)  # "one, final answer"
        meant = {list(lines)[_PLACES[word]] for word in before_a_one if word in _PLACES}
    if not meant and "middle" in said.words:
        return 2 if len(lines) == 3 else None
    meant = meant or {1 for _ in numbers}
    return meant.pop() if len(meant) == 1 else None


def stands_out(said: Utterance) -> bool:
    """Whether its number is put as a choice is, unlike that of "wait till 2 for the bus"."""
    words = ["", *(token.word for token in said.tokens), ""]
    for before, token, after in zip(words, said.tokens, words[2:], strict=False):
        at_an_end = token.word.isdecimal() and not (before and after)
        if isinstance(token.meaning, int) and (at_an_end or _NAMES_A_LINE & {before, after}):
            return True
    return len(said.words) <= _FEW_WORDS and (len(said.words) == 1 or "first" not in said.words)


def agrees_with(said: Utterance, line: Draft) -> bool:
    """Whether every player, colour and card that is named is in this line."""
    named = (t for t in said.tokens if isinstance(t.meaning, Rival | Back | Kind | Card))
    return all(_is_in(token, line) for token in named)


def _describes(tokens: tuple[Token, ...], line: Draft) -> bool:
    named = [token for token in tokens if token.word not in _IN_AN_OPTION]
    return bool(named) and all(_is_in(token, line) for token in named)


def _is_in(token: Token, line: Draft) -> bool:
    action, cards = line.actions[0], line.cards
    match token.meaning:
        case Rival(seat):
            return seat in line.targets or token.namesake in cards
        case Verb.BLOCK:
            return any(card.kind is Kind.BLOCK for card in cards)
        case Verb() as verb:
            return ACTION_VERBS.get(verb) is action
        case Kind() as kind:
            return kind is action.card or any(card.kind is kind for card in cards)
        case Back() as back:
            return back in line.backs or line.asking is Slot.SPOT or back in (c.back for c in cards)
        case Card() as card:
            return card in cards
        case spot:
            return spot in line.spots


def _parts(line: Draft) -> set[object]:
    """What must be named for the rest of a text to be a fact, and not more of the move."""
    backs = line.backs if line.actions != (Action.SEARCH,) else ()
    return {*map(Rival, line.targets), *backs, *line.spots}


def _named(tokens: tuple[Token, ...]) -> set[object]:
    return {token.meaning for token in tokens}
