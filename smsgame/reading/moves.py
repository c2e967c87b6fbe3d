"""The parts of a move, gathered into a `Draft`. Which of them are legal is not decided here."""

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import STORY_CARDS, Back, Card, Kind
from engine.view import View
from smsgame.conversation.drafts import AT_A_RIVAL, PLAYED_WITH, Action, Draft, Slot
from smsgame.conversation.situation import Situation
from smsgame.reading.mentions import (
    Mention,
    Stance,
    any_with_back,
    as_corrected,
    mentions_in,
    owners_in,
    spots_in,
    without_the_ruled_out,
)
from smsgame.reading.namesakes import told_apart
from smsgame.reading.utterance import Utterance
from smsgame.reading.vocabulary import Rival
from smsgame.reading.words import HEDGES, Verb
from smsgame.table.commands import MakeMove

ACTION_VERBS: dict[Verb, Action] = {
    Verb[action.name]: action for action in Action if action is not Action.COOP
}
_HANDS_OVER = (Action.SWAP, Action.SEARCH)


class Gathered(Struct, frozen=True):
    draft: Draft
    loose: bool  # it is hedged, or something that it names has no place in it


def open_draft(situation: Situation) -> Draft | None:
    """The move that we are asking for a part of."""
    question = situation.question
    return question.about if question and isinstance(question.about, Draft) else None


def last_move(situation: Situation) -> Draft | None:
    """The whole move that "no, blue" would amend: the one that we asked about, or the plan."""
    briefing, question = situation.briefing, situation.question
    if briefing is None:
        return None
    asked = question.about.move if question and isinstance(question.about, MakeMove) else None
    move = asked or briefing.plan
    return Draft.of(move, briefing.game) if move else None


def actions_named(said: Utterance) -> list[Action]:
    """By a verb, or failing that by the card that is played."""
    actions = [ACTION_VERBS[verb] for verb in said.all(Verb) if verb in ACTION_VERBS]
    if len(actions) == 2 and actions[0] in _HANDS_OVER and actions[1] is Action.DISCARD:
        del actions[1]  # "search 4 and drop the herring"
    played = (m.kind for m in mentions_in(said.tokens)[0] if m.given_by in ("", "my"))
    return actions or [PLAYED_WITH[kind] for kind in played if kind in PLAYED_WITH][:1]


def gather(said: Utterance, view: View, action: Action | None, base: Draft | None) -> Gathered:
    """A move of this action, or with none a further part of `base`."""
    if base is None or (action and base.actions and action not in base.actions):
        base = Draft()  # a different move altogether
    actions = (action,) if action else base.actions
    only = actions[0] if len(actions) == 1 else None
    tokens = told_apart(as_corrected(without_the_ruled_out(said.tokens)), only, base.asking, view)
    mentions, colours = mentions_in(tokens)
    targets = tuple(dict.fromkeys(t.meaning.seat for t in tokens if isinstance(t.meaning, Rival)))
    spots, owners = spots_in(tokens), owners_in(tokens)
    # In "Bob has nothing, so Eli's blue", but not in "Bob's or Eli's blue".
    bystanders = len(targets) > 1 and len(owners) == 1 and "or" not in said.words
    if bystanders:
        targets = tuple(owners)
    if action and (played := _card_played(action, mentions, said)):
        mentions.remove(played)
    if not action and base.asking is Slot.CARD and not (mentions or targets or spots):
        mentions, colours = [*map(any_with_back, colours)], []  # "green" is the card to hand over
    # Under a list of cards, a bare number is one of its lines.
    listed = base.asking not in (None, Slot.SPOT) and not (
        said.has(Verb.SEARCH) or "spot" in said.words
    )
    stray = bystanders
    if listed or only not in (Action.SEARCH, None):
        stray |= any(token.word.isdecimal() for token in tokens[:1] + tokens[-1:])
        spots = ()
    if only is Action.SEARCH and spots:
        base = replace(base, backs=())  # that was the colour of some other spot
    if only and only not in AT_A_RIVAL:
        stray, targets = stray or bool(targets), ()
    draft = replace(
        base,
        actions=actions,
        targets=targets or base.targets,
        spots=spots or base.spots,
    )
    answers = not (action or targets or spots)  # our question was the giving word
    mentions, doubted = _fit_to_hand_over(mentions, only, answers=answers)
    draft, stray_card = _place_cards(draft, mentions, colours, view)
    # Beside a rival and a colour, "steel" can only be the verb.
    is_whole = bool(targets and colours)
    shaky = (t for t in tokens if t.shaky and not (is_whole and t.meaning in ACTION_VERBS))
    hedged = any(token.word in HEDGES for token in tokens) or any(shaky)
    hedged |= said.words[:1] == ("should",)
    return Gathered(draft, loose=stray or stray_card or doubted or hedged or said.asked)


def _card_played(action: Action, mentions: list[Mention], said: Utterance) -> Mention | None:
    """The mention that only names the action: "play Foul Play", "search the scene"."""
    has_verb = any(verb in ACTION_VERBS for verb in said.all(Verb))
    # "Swap my Fair Play for Bob's green" hands over a second one.
    second_copy = has_verb and action in _HANDS_OVER and len(mentions) == 1
    for mention in mentions:
        is_played = not mention.given_by or (mention.given_by == "my" and not second_copy)
        if mention.kind in PLAYED_WITH and PLAYED_WITH[mention.kind] is action and is_played:
            return mention
    return None


def _fit_to_hand_over(
    mentions: list[Mention], action: Action | None, *, answers: bool
) -> tuple[list[Mention], bool]:
    """Without the cards that are spoken of and not offered, and whether the move is left in doubt.

    There is many a reason to name a suspect or a clue, so we ask which card to give. Any other
    that is named is probably the one, so we ask yes or no.
    """
    if action not in (*_HANDS_OVER, Action.DISCARD):
        return mentions, False
    spoken_of = [m for m in mentions if m.stance is not Stance.OFFERED]
    if action is not Action.DISCARD:  # "for the Cook" may yet say which colour to take
        spoken_of = [m for m in spoken_of if not _is_sought(m)]
    if answers or action is Action.DISCARD:
        spoken_of = [m for m in spoken_of if m.stance is Stance.WANTED]
    held_back = [m for m in spoken_of if m.stance is Stance.WANTED or m.cards[0] in STORY_CARDS]
    return [m for m in mentions if m not in held_back], bool(spoken_of)


def _is_sought(mention: Mention) -> bool:
    return bool(mention.wanted_by) and mention.cards[0] in STORY_CARDS


def _place_cards(
    draft: Draft, mentions: list[Mention], colours: list[Back], view: View
) -> tuple[Draft, bool]:
    """Decide which of the cards named are the player's own, and which they hope to take."""
    own: list[Mention] = []
    sought: list[Mention] = []
    clues: list[Card] = []
    if draft.actions == (Action.DISCARD,):
        own = [m for m in mentions if m.wanted_by != "for" or m.cards[0] not in STORY_CARDS]
        own = own or [*map(any_with_back, colours)]
        colours = []
    elif draft.actions == (Action.SOLVE,):
        own, colours = [m for m in mentions if m.kind is Kind.SUSPECT], []
        own = [m for m in own if isinstance(m.word_for, Card)]
        clues = [m.cards[0] for m in mentions if m.kind is Kind.CLUE and len(m.cards) == 1]
    elif draft.actions == (Action.STEAL,):
        sought = mentions
    elif draft.actions in ((Action.ASK,), (Action.COOP,)):
        colours = []
    else:
        own, sought, colours = _give_and_take(draft, mentions, colours, view)
    sought_backs = [{card.back for card in mention.cards} for mention in sought]
    hoped_for = [min(backs) for backs in sought_backs if len(backs) == 1]
    backs = colours or ([] if draft.spots else hoped_for)
    # What is given away in a steal makes it sound like a swap.
    stray = any(m.given_by or (m.kind not in (Kind.CLUE, Kind.SUSPECT)) for m in sought)
    stray |= len({m.cards for m in own}) > 1  # if only one is held, we would be choosing
    return replace(
        draft,
        backs=tuple(dict.fromkeys(backs)) or draft.backs,
        cards=tuple(dict.fromkeys(card for m in own for card in m.cards)) or draft.cards,
        clues=(*draft.clues, *clues),
    ), stray


def _give_and_take(
    draft: Draft, mentions: list[Mention], colours: list[Back], view: View
) -> tuple[list[Mention], list[Mention], list[Back]]:
    own: list[Mention] = []
    sought: list[Mention] = []
    for mention in mentions:
        one_of_theirs = len(mentions) > 1 and not any(card in view.hand for card in mention.cards)
        searched_for = mention.wanted_by == "for" and draft.actions == (Action.SEARCH,)
        worth_seeking = mention.cards[0] in STORY_CARDS
        lacks_back = Action.SWAP in draft.actions and not (colours or draft.backs or sought)
        if mention.given_by:
            own.append(mention)
        elif lacks_back and mention.colour:  # "swap Bob green herring": the green is Bob's
            colours = [mention.colour]
            if mention.kind is not Kind.CLUE:
                own.append(Mention(mention.word_for))
        elif _is_sought(mention) or searched_for or (worth_seeking and one_of_theirs):
            sought.append(mention)
        else:
            own.append(mention)
    return own, sought, colours
