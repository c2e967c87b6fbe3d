"""The cards, colours and spots that a move mentions, each with what the words around it say."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cache
from itertools import pairwise, takewhile

from msgspec import Struct

from engine.cards import Back, Card, Kind
from smsgame.reading.vocabulary import Rival, Token
from smsgame.reading.words import AROUND_A_MOVE, NEGATIONS, Verb, word_set

_GIVING = word_set("leave leaving give giving put putting offer offering rid")
_PARTING_WITH = _GIVING | word_set("dropping dumping ditching swapping trading stick plant gets")
_AFTER_GIVING = word_set("the my a an of up away down back behind over him her them spare")
_WANTING = word_set("need needs want get find hoping looking hold hang onto save saving love")
_AROUND_A_GIFT = AROUND_A_MOVE | word_set(
    "i ill id im lets will it in there then now instead return exchange behind place one lol "
    "his her their"
)
_TAKING = word_set("for his her their take taking get grab want find")
_NO_PART = {None, *Verb} - {Verb.SEARCH, Verb.SWAP, Verb.DISCARD, Verb.BLOCK}
_RULING_OUT = word_set("not except besides keep keeping than scrap forget")
_CORRECTING = word_set("wait mean meant actually no oops jk")
_IN_A_CORRECTION = _CORRECTING | AROUND_A_MOVE | word_set("i make it that take do go sorry lets")
_BEFORE_A_BUT = word_set("all any anything anyone anybody everything card whatever")
_BETWEEN = word_set("the my a of from")
_BEFORE_A_SPOT = word_set("spot number slot search scene crimescene")


class Stance(Enum):
    """Whether the words around a card hand it over."""

    OFFERED = auto()  # it follows a giving word, or stands among the move's own words
    WANTED = auto()  # "I need the Cook"
    UNCLEAR = auto()  # "the Cook did it"


class Mention(Struct, frozen=True):
    """A card, as loosely as it was named: "Cook", "herring", "green clue", "my blue"."""

    word_for: Kind | Card | Back
    colour: Back | None = None  # the colour said just before it
    given_by: str = ""  # "leave", "give" or "my": it is the player's own card
    wanted_by: str = ""  # "for" or "take": they hope to get it
    stance: Stance = Stance.OFFERED

    @property
    def kind(self) -> Kind | None:
        if isinstance(self.word_for, Card):
            return self.word_for.kind
        return self.word_for if isinstance(self.word_for, Kind) else None

    @property
    def cards(self) -> tuple[Card, ...]:
        if isinstance(self.word_for, Card):
            return (self.word_for,)
        return _cards_like(self.kind, self.colour)


@cache
def _cards_like(kind: Kind | None, colour: Back | None) -> tuple[Card, ...]:
    of_kind = tuple(card for card in Card if kind in (None, card.kind))
    return tuple(card for card in of_kind if colour in (None, card.back)) or of_kind


def without_the_ruled_out(tokens: Sequence[Token]) -> list[Token]:
    """Drop the second half of "blue, not green" and of "all but the Judge"."""
    kept: list[Token] = []
    ruling_out = False
    for before, token in zip([Token(""), *tokens], tokens, strict=False):
        but = token.word == "but" and before.word in _BEFORE_A_BUT
        if but or token.word in _RULING_OUT or (before.word, token.word) == ("instead", "of"):
            ruling_out = True
        elif ruling_out and token.meaning and not isinstance(token.meaning, Verb):
            ruling_out = False
            kept = [it for it in kept if it.word != "not"]  # which is no longer a hedge
            continue
        elif token.word not in _BETWEEN:
            ruling_out = False
        kept.append(token)
    return kept


def as_corrected(tokens: Sequence[Token]) -> list[Token]:
    """In "Bob's green, no wait, blue", the later colour replaces the earlier."""
    turn = next((at for at in range(len(tokens)) if _corrects(tokens, at)), len(tokens))
    before, after = tokens[:turn], tokens[turn:]
    # Not by the Cara of "no offence, Cara".
    correction = takewhile(lambda token: token.meaning or token.word in _IN_A_CORRECTION, after)
    replaced = {type(token.meaning) for token in correction} & {Rival, Back, int}
    return [*(token for token in before if type(token.meaning) not in replaced), *after]


def _corrects(tokens: Sequence[Token], at: int) -> bool:
    """The "no" of "she has no green" does not."""
    if tokens[at].word == "no" and at:
        return tokens[at - 1].meaning is not None or tokens[at - 1].word in ("sorry", "oh", "um")
    return tokens[at].word in _CORRECTING


def owners_in(tokens: Sequence[Token]) -> list[int]:
    """The seats that are named just before a colour, as in "Bob's green"."""
    return [
        token.meaning.seat
        for token, after in pairwise(tokens)
        if isinstance(token.meaning, Rival) and isinstance(after.meaning, Back)
    ]


def mentions_in(tokens: Sequence[Token]) -> tuple[list[Mention], list[Back]]:
    """The cards named, and the colours that describe no card."""
    mentions: list[Mention] = []
    colours: list[Back] = []
    given_by = wanted_by = ""
    meanings = [Kind.BLOCK if token.meaning is Verb.BLOCK else token.meaning for token in tokens]
    around = zip(tokens, [None, *meanings], meanings, [*meanings[1:], None], strict=False)
    for at, (token, before, meaning, after) in enumerate(around):
        if token.word in _GIVING or token.word == "my" or meaning is Verb.DISCARD:
            given_by, wanted_by = token.word if given_by in ("", "my") else given_by, ""
        elif token.word in ("turn", "go", "move"):  # "on my turn"
            given_by = ""
        elif meaning is Kind.SUSPECT and isinstance(after, Card):
            continue  # "suspect Alice"
        elif isinstance(meaning, Kind | Card):
            if meaning is Kind.CLUE and mentions and _describes(mentions[-1], before):
                continue
            colour = before if isinstance(before, Back) else None
            if colour and isinstance(meaning, Card) and colour is not meaning.back:
                colours.append(colour)  # "swap Bob green Cook"
                colour = None
            stance = _stance(tokens[: at - bool(colour)], tokens[at + 1 :])
            mentions.append(Mention(meaning, colour, given_by, wanted_by, stance))
            given_by = wanted_by = ""
        elif isinstance(meaning, Back) and not isinstance(after, Kind | Card):
            if given_by:
                stance = _stance(tokens[:at], tokens[at + 1 :])
                mentions.append(Mention(meaning, meaning, given_by, stance=stance))
            else:
                colours.append(meaning)
            given_by = wanted_by = ""
        elif isinstance(meaning, Rival | int) or token.word in _TAKING:
            given_by, wanted_by = "", token.word if token.word in _TAKING else ""
    return mentions, colours


def _stance(before: Sequence[Token], after: Sequence[Token]) -> Stance:
    nearest = (t for t in reversed(before) if t.word not in _AFTER_GIVING)
    verb = next(nearest, Token(""))
    if verb.meaning in (Verb.SWAP, Verb.DISCARD):
        return Stance.OFFERED
    if isinstance(verb.meaning, Rival):  # "give Bob the herring"
        verb = next(nearest, verb)
    lead, trail = _up_to_a_part(reversed(before)), _up_to_a_part(after)
    if verb.word in _PARTING_WITH or lead | trail <= _AROUND_A_GIFT:
        return Stance.OFFERED
    wanted = lead & _WANTING and not lead & (NEGATIONS | _PARTING_WITH)  # unlike "get rid of"
    return Stance.WANTED if wanted else Stance.UNCLEAR


def _up_to_a_part(tokens: Iterable[Token]) -> set[str]:
    """The words that come before the next thing that a move is made of."""
    between = takewhile(lambda t: t.meaning in _NO_PART, tokens)
    return {token.word for token in between}


def any_with_back(back: Back) -> Mention:
    return Mention(back, back)


def spots_in(tokens: Sequence[Token]) -> tuple[int, ...]:
    """In "the green one", "one" is no number."""
    spots = [
        token.meaning
        for before, token in zip([Token(""), *tokens], tokens, strict=False)
        if isinstance(token.meaning, int) and (token.word != "one" or before.word in _BEFORE_A_SPOT)
    ]
    return tuple(dict.fromkeys(spots))


def _describes(clue: Mention, word_before: object) -> bool:
    """In "the gloves clue" and "gloves (purple clue)", "clue" names no second card."""
    named = clue.word_for
    return (
        isinstance(named, Card) and named.kind is Kind.CLUE and word_before in (named, named.back)
    )
