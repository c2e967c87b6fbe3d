"""Notices as messages, each marked with how much it matters to its reader."""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from engine import events
from engine.cards import STORY_CARDS, Card, Cards, Kind
from engine.case import Case
from engine.moves import Steal, Swap
from engine.view import Mode, View
from smsgame.conversation import describing
from smsgame.conversation.messages import Message, Words, news
from smsgame.table import notices
from smsgame.table.briefing import Briefing
from smsgame.table.notices import Notice, Upset
from smsgame.writing.fitting import Part, Trim, optional

LATEST_ITEMS = 4  # these survive the harshest trim
_NAME_THEIR_MOVE = (
    events.Stole | events.Swapped | events.Searched | events.Discarded | events.Accused
)


class Weight(IntEnum):
    MINOR = 0  # a rival's discard
    PUBLIC = 1
    PERSONAL = 2
    OWN_TURN = 3


class Item(Struct, frozen=True):
    says: Words
    weight: Weight
    short: Words | None = None  # the same, in fewer words
    last_resort: Words | None = None  # for an item that can be too long for any text
    is_banter: bool = False


def parts(
    briefing: Briefing, case: Case, *, own_turn_first: bool = False, with_hand: bool = False
) -> list[Part]:
    """A seat's unread news, ready to be trimmed."""
    unread = items(briefing, briefing.news, case, with_hand=with_hand)
    if not unread:
        return []
    told = [_part(item, old=n < len(unread) - LATEST_ITEMS) for n, item in enumerate(unread)]
    cut = (news.MoreInLog(),)
    rest = Part(cut if briefing.news_is_partial else (), {Trim.PUBLIC_NEWS: cut})
    own = next((n for n, item in enumerate(unread) if item.weight is Weight.OWN_TURN), 0)
    # Out of order only if nothing earlier touched their hand.
    if own_turn_first and own and all(item.weight < Weight.PERSONAL for item in unread[:own]):
        return [*told[own:], optional((news.Earlier(),), Trim.OLD_NEWS), *told[:own], rest]
    return [*told, rest]


def items(
    briefing: Briefing, unread: list[Notice], case: Case, *, with_hand: bool = False
) -> list[Item]:
    last_clue = next((n for n in reversed(unread) if isinstance(n, events.Learned)), None)
    found = []
    for before, notice, after in zip([None, *unread], unread, [*unread[1:], None], strict=False):
        match notice:
            case events.Learned(clue):
                meant = meaning(clue, case, briefing.game)
                says: Words = (
                    news.Learned(clue.back, meant, _card_gained(before, briefing.seat) is clue),
                )
                found.append(
                    Item(says + conclusion(briefing.game) * (notice is last_clue), Weight.PERSONAL)
                )
            case events.Drew(card):
                # The hand says as much, unless the card is a clue or has gone again.
                shown = with_hand and card.kind is not Kind.CLUE and not _is_lost(card, unread)
                found.append(Item((news.Drew(card),), Weight.PERSONAL, () if shown else None))
            case notices.PlanPlayed():
                if not isinstance(after, events.Blocked):  # which was not the plan
                    played = news.PlanPlayed(after is None, isinstance(after, events.Looked))
                    found.append(Item((played,), Weight.OWN_TURN))
            case notices.TimedOut(move, scene):
                result_follows = isinstance(after, _NAME_THEIR_MOVE)
                then = replace(briefing.game, scene=scene)
                chosen = describing.move(move, then) if move and not result_follows else None
                found.append(Item((news.TimedOut(chosen),), Weight.OWN_TURN))
            case _ if isinstance(notice, events.Event):
                found.append(_event(notice, briefing.game))
            case _ if item := _table_notice(notice, briefing, case):
                found.append(item)
    return found


def meaning(clue: Card, case: Case, view: View) -> Message:
    """A sleuth must take the step from clue to trait alone."""
    return news.Meaning(clue, None if view.sleuth else case.trait_of(clue))


def conclusion(view: View) -> Words:
    return () if view.sleuth else (news.SuspectsLeft(view.suspects_left()),)


def brings_a_card(briefing: Briefing) -> bool:
    return briefing.just_dealt or any(_card_gained(n, briefing.seat) for n in briefing.news)


def _card_gained(notice: Notice | None, seat: int) -> Card | None:
    match notice:
        case events.Drew(card):
            return card
        case events.Stole(who) | events.Swapped(who) | events.Searched(who) if who == seat:
            return notice.took
        case events.Swapped(target=target, gave=gave) if target == seat:
            return gave
        case events.Blocked(blocker, _, seized) if blocker == seat:
            return seized
    return None


def _is_lost(card: Card, unread: list[Notice]) -> bool:
    return any(isinstance(n, events.Stole | events.Swapped) and n.took is card for n in unread)


def _part(item: Item, *, old: bool) -> Part:
    trims = {} if item.short is None else {Trim.DETAIL: item.short}
    if item.weight is Weight.MINOR:
        trims[Trim.MINOR_NEWS] = ()
    elif item.weight is Weight.PUBLIC:
        trims[Trim.PUBLIC_NEWS] = ()
    elif old:
        trims[Trim.OLD_NEWS] = ()
    elif item.last_resort:
        trims[Trim.OLD_NEWS] = item.last_resort
    return Part(item.says, trims)


def _event(event: events.Event, view: View) -> Item:
    def item(actor: int, other: int | None, says: Message, short: Message | None = None) -> Item:
        involved = Weight.PERSONAL if other == view.seat else Weight.PUBLIC
        return Item(
            (says,),
            Weight.OWN_TURN if actor == view.seat else involved,
            (short,) if short else None,
        )

    match event:
        case events.Stole(who, target, back, took):
            return item(who, target, news.Stole(who, target, back, took))
        case events.Swapped(who, target, took=took, gave=gave) if took and gave:
            return item(who, target, news.Swapped(who, target, took, gave))
        case events.Swapped(who, target, back, gave_back):
            unseen = news.SwappedUnseen(who, target, back, gave_back)
            return item(who, target, unseen, news.SwappedBriefly(who, target))
        case events.Searched(who, spot, took=took, gave=gave) if took and gave:
            return item(who, None, news.Searched(who, spot, took, gave))
        case events.Searched(who, spot, back, gave_back):
            searched = news.SearchedUnseen(who, spot, back, gave_back)
            return item(who, None, searched, news.SearchedBriefly(who, spot))
        case events.Looked(who, looked_at, ()):
            return item(who, looked_at, news.Looked(who, looked_at))
        case events.Looked(hands=hands):
            in_full = tuple(news.Holds(seat, describing.hand(hand)) for seat, hand in hands)
            briefly = tuple(_holds_briefly(seat, hand) for seat, hand in hands)
            return Item(in_full, Weight.OWN_TURN, briefly, (news.TooManyToList(),))
        case events.Discarded(who, back, None):
            discarded = news.Discarded(who, back, None)
            return Item((discarded,), Weight.MINOR, (news.DiscardedBriefly(who),))
        case events.Discarded(who, back, card):
            return item(who, None, news.Discarded(who, back, card))
        case events.Blocked(blocker, play, seized):
            if play.kind is Kind.SUSPECT and view.mode is Mode.BAD_COP:
                return item(play.seat, blocker, news.BlockedAndSeized(blocker, play.seat, seized))
            blocked = news.Blocked(blocker, play.seat, news.PlayName(play.kind))
            if play.seat != view.seat and play.seat in view.tried and play.kind is Kind.SUSPECT:
                return Item((blocked, news.LikelyHoldsKiller(play.seat)), Weight.PERSONAL)
            return item(play.seat, blocker, blocked)
        case events.WentCold(who):
            return Item((news.WentCold(who),), Weight.PERSONAL)
        case events.Accused(who, suspect, clues):
            accused = item(who, view.seat, news.Accused(who, suspect, clues))
            return replace(accused, last_resort=(news.AccusedBriefly(who, suspect),))
        case events.Refuted(who, clues, hand):
            wrong = (
                news.Refuted(who, clues, None if view.sleuth else view.puzzle.fitting(clues)[0]),
            )
            shown = () if who == view.seat else (news.HandShown(who, describing.hand(hand)),)
            return Item(wrong + shown, Weight.PERSONAL, wrong, (news.RefutedBriefly(who),))
    raise ValueError(f"{type(event).__name__} is not told this way")


def _holds_briefly(seat: int, hand: Cards) -> Message:
    notable = [card for card in hand if card in STORY_CARDS or card.kind is Kind.BLOCK]
    return news.HoldsBriefly(seat, describing.hand(notable), len(hand) - len(notable))


def _table_notice(notice: Notice, briefing: Briefing, case: Case) -> Item | None:
    my_name = briefing.names[briefing.seat]
    match notice:
        case notices.Joined(name):
            return Item((news.Joined(name),), Weight.PUBLIC)
        case notices.LeftLobby(name):
            return Item((news.LeftLobby(name),), Weight.PUBLIC)
        case notices.NowHost(name):
            return Item((news.NowHost(name, name == my_name),), Weight.PUBLIC)
        case notices.Renamed(old, new) if new != my_name:
            return Item((news.Renamed(old, new),), Weight.PERSONAL)
        case notices.OptionsChanged():
            options = describing.options(briefing.options, case.title)
            return Item((news.NowPlaying(options),), Weight.PERSONAL)
        case notices.Knocked() if briefing.latecomer:
            return Item((news.WantsToJoin(*briefing.latecomer),), Weight.PERSONAL)
        case notices.TookSeat(name, whose):
            return Item((news.TookSeat(name, whose),), Weight.PERSONAL)
        case notices.Nudged(by):
            return Item((news.Nudged(by),), Weight.PERSONAL)
        case notices.Reacted(name, mood, variety) if name != my_name:
            return Item((news.Reacted(name, mood, variety),), Weight.PUBLIC, is_banter=True)
        case notices.PlanDropped(Upset.COLOUR_GONE, Steal(target, back) | Swap(target, back)) if (
            briefing.plan is None
        ):
            return Item((news.PlanLostColour(target, back),), Weight.PERSONAL)
        case notices.PlanDropped(upset) if briefing.plan is None:
            return Item((news.PlanDropped(upset),), Weight.PERSONAL)
        case notices.NowAway(seat) if seat != briefing.seat:
            return Item((news.NowAway(seat),), Weight.PUBLIC)
        case notices.LeftGame(seat):
            return Item((news.LeftGame(seat),), Weight.PUBLIC)
        case notices.Resumed(seat):
            return Item((news.Resumed(seat),), Weight.PERSONAL)
        case notices.ClockRestarted():
            return Item((news.ClockRestarted(),), Weight.PUBLIC)
        case notices.Reopened():
            return Item((news.Reopened(),), Weight.PERSONAL)
        case notices.ClocksFrozen(until) if until > briefing.now:
            return Item((news.ClocksFrozen(until),), Weight.PERSONAL)
    return None
