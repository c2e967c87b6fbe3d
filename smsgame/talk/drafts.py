"""The words of a move, gathered into a `Draft`."""

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import STORY_CARDS, Back, Card, Kind
from engine.view import View
from smsgame.talk.intents import Action, Draft, Slot
from smsgame.talk.read import Utterance
from smsgame.talk.vocabulary import Rival, Token
from smsgame.talk.words import Tone, Verb

PLAYED_WITH = {
    Kind.FOUL_PLAY: Action.STEAL,
    Kind.FAIR_PLAY: Action.SWAP,
    Kind.CRIME_SCENE: Action.SEARCH,
    Kind.INTERROGATE: Action.ASK,
    Kind.FULL_COOPERATION: Action.COOP,
}
ACTION_VERBS = {
    Verb.STEAL: Action.STEAL,
    Verb.SWAP: Action.SWAP,
    Verb.SEARCH: Action.SEARCH,
    Verb.ASK: Action.ASK,
    Verb.DISCARD: Action.DISCARD,
    Verb.SOLVE: Action.SOLVE,
}
_AT_A_RIVAL = (Action.STEAL, Action.SWAP, Action.ASK)
_HANDS_OVER = (Action.SWAP, Action.SEARCH)
_BEFORE_A_SPOT = ("spot", "number", "slot", "search", "scene", "crimescene")


class Mention(Struct, frozen=True):
    """A card, as loosely as it was named: "Cook", "herring", "green clue", "my blue"."""

    word_for: Kind | Card | Back
    cards: tuple[Card, ...]
    kind: Kind | None
    colour: Back | None  # the colour said just before it
    marked_by: str = ""  # "leave", "give" or "my": it is the player's own card


class Gathered(Struct, frozen=True):
    draft: Draft
    loose: bool  # the action was not named, or some word had no place in it


def gather(said: Utterance, view: View, open_draft: Draft | None = None) -> Gathered:
    """Read a move, or the answer to our question about `open_draft`."""
    mentions, colours = _mentions(said.tokens)
    targets = tuple(rival.seat for rival in said.all(Rival))
    spots = _spots(said.tokens)
    actions = [ACTION_VERBS[verb] for verb in said.all(Verb) if verb in ACTION_VERBS]
    if len(actions) == 2 and actions[0] in _HANDS_OVER and actions[1] is Action.DISCARD:
        del actions[1]  # "search 4 and drop the herring"
    if open_draft and open_draft.asking is Slot.CARD and not (actions or targets or spots):
        # "Foul Play", or "green", now names the card to hand over.
        mentions, colours = [*mentions, *map(_any_with_back, colours)], []
    else:
        played = _card_played(actions, mentions)
        if played and played.kind:
            actions = [PLAYED_WITH[played.kind]]
            mentions.remove(played)
    if open_draft and not set(actions) <= set(open_draft.actions or Action):
        open_draft = None  # a different move altogether
    if not actions and said.has(Verb.TAKE) and "spot" in said.words and spots:
        actions = [Action.SEARCH]
    named = bool(actions or open_draft)
    base = open_draft or Draft()
    chosen = tuple(actions) or base.actions or _implied(said, mentions, targets, spots)
    draft = replace(
        base, actions=chosen, targets=targets or base.targets, spots=spots or base.spots
    )
    draft, stray = _place_cards(draft, mentions, colours, view)
    if len(chosen) == 1:
        stray |= bool(targets) and chosen[0] not in _AT_A_RIVAL
        stray |= bool(spots) and chosen[0] is not Action.SEARCH
    return Gathered(draft, loose=stray or not named)


def _card_played(actions: list[Action], mentions: list[Mention]) -> Mention | None:
    """The mention that names the action: "play Foul Play", "search the scene"."""
    for mention in mentions:
        action = PLAYED_WITH.get(mention.kind) if mention.kind else None
        if action is None or actions not in ([], [action]):
            continue
        # "Swap my Fair Play for Bob's green" hands over a second one.
        second_copy = actions and action in _HANDS_OVER and len(mentions) == 1
        if not mention.marked_by or (mention.marked_by == "my" and not second_copy):
            return mention
    return None


def _implied(
    said: Utterance, mentions: list[Mention], targets: tuple[int, ...], spots: tuple[int, ...]
) -> tuple[Action, ...]:
    """The actions that a move with no verb could be."""
    if spots:
        return (Action.SEARCH,)
    if targets:
        if said.has(Verb.HAND):
            return (Action.ASK,)
        if any(mention.marked_by for mention in mentions):
            return (Action.SWAP,)
        by_back = said.all(Back) or said.has(Verb.TAKE)
        return (Action.STEAL, Action.SWAP) if by_back else _AT_A_RIVAL
    if any(mention.kind is Kind.SUSPECT for mention in mentions):
        return (Action.SOLVE, Action.DISCARD)
    if said.has(Verb.TAKE):
        return (Action.STEAL, *_HANDS_OVER)
    return (Action.DISCARD,) if mentions else ()


def _place_cards(
    draft: Draft, mentions: list[Mention], colours: list[Back], view: View
) -> tuple[Draft, bool]:
    """Decide which of the cards named are the player's own, and which they hope to take."""
    own: list[Mention] = []
    sought: list[Mention] = []
    clues: list[Card] = []
    if draft.actions == (Action.DISCARD,):
        own, colours = [*mentions, *map(_any_with_back, colours)], []
    elif draft.actions == (Action.SOLVE,):
        own = [mention for mention in mentions if mention.kind is not Kind.CLUE]
        clues = [m.cards[0] for m in mentions if m.kind is Kind.CLUE and len(m.cards) == 1]
    elif draft.actions in ((Action.STEAL,), (Action.ASK,), (Action.COOP,)):
        sought = mentions
    else:
        for mention in mentions:
            held = any(card in view.hand for card in mention.cards)
            lacks_back = Action.SWAP in draft.actions and not (colours or draft.backs or sought)
            if mention.marked_by:
                own.append(mention)
            elif lacks_back and mention.colour:  # "swap Bob green herring": the green is Bob's
                colours = [mention.colour]
                if mention.kind is not Kind.CLUE:
                    own.append(_mention(mention.word_for, None))
            elif not held and len(mentions) > 1 and mention.cards[0] in STORY_CARDS:
                sought.append(mention)
            else:
                own.append(mention)
    sought_backs = [{card.back for card in mention.cards} for mention in sought]
    backs = [*colours, *(min(backs) for backs in sought_backs if len(backs) == 1)]
    stray = any(m.marked_by or (m.kind in PLAYED_WITH and not m.colour) for m in sought)
    stray |= len(own) > 1  # if only one is held, it would be our choice and not theirs
    return replace(
        draft,
        backs=tuple(dict.fromkeys(backs)) or draft.backs,
        cards=tuple(card for mention in own for card in mention.cards) or draft.cards,
        clues=(*draft.clues, *clues),
    ), stray


def _mentions(tokens: tuple[Token, ...]) -> tuple[list[Mention], list[Back]]:
    """The cards named, and the colours that describe no card."""
    mentions: list[Mention] = []
    colours: list[Back] = []
    marked_by = ""
    meanings = [Kind.BLOCK if token.meaning is Verb.BLOCK else token.meaning for token in tokens]
    for token, before, meaning, after in zip(
        tokens, [None, *meanings], meanings, [*meanings[1:], None], strict=False
    ):
        if meaning is Tone.GIVING or meaning is Verb.DISCARD:
            marked_by = token.word if marked_by in ("", "my") else marked_by
        elif isinstance(meaning, Kind | Card):
            if meaning is Kind.CLUE and mentions and _describes(mentions[-1], before):
                continue
            colour = before if isinstance(before, Back) else None
            if isinstance(meaning, Card) and colour not in (None, meaning.back):
                colours.append(colour or meaning.back)  # "swap Bob green Cook"
                colour = None
            mentions.append(replace(_mention(meaning, colour), marked_by=marked_by))
            marked_by = ""
        elif isinstance(meaning, Back) and not isinstance(after, Kind | Card):
            if marked_by:
                mentions.append(replace(_any_with_back(meaning), marked_by=marked_by))
            else:
                colours.append(meaning)
            marked_by = ""
        elif isinstance(meaning, Rival | int) or token.word in ("for", "his", "her"):
            marked_by = ""
    return mentions, colours


def _describes(clue: Mention, word_before: object) -> bool:
    """In "the gloves clue" and "gloves (purple clue)", "clue" names no second card."""
    named = clue.word_for
    return (
        isinstance(named, Card) and named.kind is Kind.CLUE and word_before in (named, named.back)
    )


def _mention(word_for: Kind | Card | Back, colour: Back | None) -> Mention:
    if isinstance(word_for, Card):
        return Mention(word_for, (word_for,), word_for.kind, colour)
    kind = word_for if isinstance(word_for, Kind) else None
    cards = tuple(
        card for card in Card if kind in (None, card.kind) and colour in (None, card.back)
    )
    return Mention(word_for, cards or _mention(word_for, None).cards, kind, colour)


def _any_with_back(back: Back) -> Mention:
    return _mention(back, back)


def _spots(tokens: tuple[Token, ...]) -> tuple[int, ...]:
    """In "the green one", "one" is no number."""
    words = ["", *(token.word for token in tokens)]
    spots = [
        token.meaning
        for before, token in zip(words, tokens, strict=False)
        if isinstance(token.meaning, int) and (token.word != "one" or before in _BEFORE_A_SPOT)
    ]
    return tuple(dict.fromkeys(spots))
