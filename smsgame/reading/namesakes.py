"""In a party case Alice is both a player and a suspect. Her place in the move says which."""

from collections.abc import Sequence

from engine.cards import Back, Card, Kind
from engine.view import View
from smsgame.conversation.drafts import AT_A_RIVAL, Action, Slot
from smsgame.reading.vocabulary import Rival, Token
from smsgame.reading.words import word_set

_BEFORE_A_CARD = word_set("my the suspect leave leaving")
_BEFORE_A_PLAYER = word_set("from with off to on")


def told_apart(
    tokens: Sequence[Token], action: Action | None, asking: Slot | None, view: View
) -> list[Token]:
    """A name that could still be either is left out, so that the player is asked."""
    settled = list(tokens)
    for at, token in enumerate(tokens):
        if not token.namesake:
            continue
        before = tokens[at - 1] if at else Token("")
        after = tokens[at + 1] if at + 1 < len(tokens) else Token("")
        if before.word in _BEFORE_A_CARD or (action and action not in AT_A_RIVAL):
            settled[at] = as_card(token)
        elif before.word in _BEFORE_A_PLAYER or isinstance(after.meaning, Back):
            settled[at] = Token(token.word, token.meaning)
    for at, token in enumerate(settled):
        if token.namesake:
            settled[at] = _by_what_is_missing(token, settled, action, asking, view)
    return settled


def as_card(token: Token) -> Token:
    return Token(token.word, token.namesake) if token.namesake else token


def _by_what_is_missing(
    token: Token, tokens: list[Token], action: Action | None, asking: Slot | None, view: View
) -> Token:
    others = [other.meaning for other in tokens if not other.namesake]
    if asking is Slot.CARD or any(isinstance(other, Rival) for other in others):
        return as_card(token)
    gives_a_card = any(isinstance(it, Card | Kind) and it is not Kind.FAIR_PLAY for it in others)
    could_give_it = action in (Action.SWAP, None) and token.namesake in view.hand
    if asking is Slot.TARGET or gives_a_card or not could_give_it:
        return Token(token.word, token.meaning)
    return Token(token.word)
