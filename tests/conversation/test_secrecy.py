"""What a player has not seen makes no difference to anything that they are sent."""

from collections import defaultdict
from random import Random

import pytest
from msgspec.structs import replace

from engine import bot
from engine.cards import CLUES_BY_BACK, Card, Kind
from smsgame.table.waits import Over, Turn, Window
from tests.conversation.party import HANDS, Party

NAMES = ["Ann", "Bob", "Cy", "Di"]
ASKS = [
    "hand", "table", "notes", "suspects", "log", "?", "1 or 2", "steal bob", "steal cy green?",
    "search 4?", "swap di red cook?", "solve cook?", "discard block?", "play", "agree", "undo",
]  # fmt: skip


def rearranged(game, seat, chance, keeping=None):
    """Shuffle each colour among the places that the seat cannot see, and change unseen clues.

    The seat `keeping` keeps its hand, so that it can still make the move on its menu.
    """
    book = game.notebooks[seat]
    kept = () if keeping is None else game.hands[keeping]
    known = {note.card for note in book.sightings} | set(book.clues)
    swaps = {
        c: chance.choice(CLUES_BY_BACK[c.back]) for c in game.truth if c not in (*book.clues, *kept)
    }
    piles = [list(cards) for cards in (*game.hands, game.scene, game.locker, game.discards)]
    hidden = defaultdict(list)
    for number, pile in enumerate(piles):
        for at, card in enumerate(pile):
            if number not in (seat, keeping) and card not in known:
                hidden[card.back].append((pile, at))
    for slots in hidden.values():
        cards = chance.sample([pile[at] for pile, at in slots], len(slots))
        for (pile, at), card in zip(slots, cards, strict=True):
            pile[at] = swaps.get(card, card)
    *hands, scene, locker, discards = map(tuple, piles)
    truth = tuple(swaps.get(clue, clue) for clue in game.truth)
    return replace(
        game, hands=tuple(hands), scene=scene, locker=locker, discards=discards, truth=truth
    )


def played_for(turns, options, seed):
    party = Party(smsgame_texts_per_minute=1000)
    party.offline.service.runtime.chance.seed(seed)
    party.lobby(*NAMES, options=options).text("Ann", "DEAL")
    party.table_id = party.offline.table_of(party.phones["Ann"]).id
    while (table := party.table).game.turns_played < turns and not table.game.outcome:
        if isinstance(table.wait, Turn):
            party.text(NAMES[table.game.mover], "1")
        else:
            party.wait(table.wait.deadline - party.offline.now)
    return party


@pytest.mark.parametrize("options", ["", "BAD", "LIVE"])
@pytest.mark.parametrize("turns", [0, 5, 9])
def test_rearranging_unseen_cards_changes_no_text_menu_or_refusal(options, turns):
    for seat in (0, 2):
        real, twin = (played_for(turns, options, seed=turns) for _ in range(2))
        assert not real.table.game.outcome

        def shuffle(table, seat=seat):
            table.game = rearranged(table.game, seat, Random(turns))

        twin.edit(shuffle)
        assert twin.table.game.hands != real.table.game.hands
        assert bot.menu(twin.table.game.view(seat)) == bot.menu(real.table.game.view(seat))
        for text in ASKS:
            answer = real.text(NAMES[seat], text)
            assert answer[NAMES[seat]]
            assert twin.text(NAMES[seat], text) == answer


PLAYS = ["steal bob blue", "steal cy blue", "search 4 herring"]
BOB = [card for card in HANDS["Bob"] if card.kind is not Kind.BLOCK]
CY = [card for card in HANDS["Cy"] if card is not Card.FOUL_PLAY_PURPLE]


@pytest.mark.parametrize("pace", ["LIVE", "DAY", "SLOW"])
@pytest.mark.parametrize("guard", ["ALL", "ME", "AUTO"])
def test_moving_the_blocks_changes_no_unblocked_window(pace, guard):
    def story(play, bobs_purple, cys_purple):
        """All that Ann is sent, and when, while the others pass or stay silent."""
        party = Party().deal(pace, Ann=HANDS["Ann"], Bob=[*BOB, bobs_purple], Cy=[*CY, cys_purple])
        for name in ("Bob", "Cy"):
            party.text(name, f"GUARD {guard}")
        heard = []
        for name, text in [("Ann", play), ("Bob", "PASS"), ("Ann", "HAND"), ("Cy", "PASS")]:
            to_ann = party.text(name, text).get("Ann")
            # The result itself is about cards, so only its timing is compared.
            heard.append("resolved" if party.table.game.turns_played else to_ann)
        if isinstance(wait := party.table.wait, Window):
            heard += [wait.deadline, party.wait(wait.deadline - party.offline.now - 1).get("Ann")]
            assert party.table.game.turns_played == 0
            party.wait(1)
        assert party.table.game.turns_played == 1
        return heard

    block, other, another = Card.BLOCK_PURPLE, Card.FOUL_PLAY_PURPLE, Card.RED_HERRING_PURPLE
    for play in PLAYS:
        assert story(play, block, other) == story(play, other, block) == story(play, other, another)


@pytest.mark.parametrize("offer", ["NAME {}", "NAME x{}", "JOIN CODE {}", "JOIN CODE Tel{}"])
def test_a_number_reaches_no_other_phone_even_if_its_owner_types_it(offer):
    party = Party().lobby("Ann", "Bob")
    sender = "Bob" if "NAME" in offer else "Cy"
    digits = party.phones[sender][-7:]
    heard = party.text(sender, offer.format(digits).replace("CODE", party.code)).get("Ann", [])
    for name, text in [("Ann", "?"), ("Ann", "DEAL"), *(("Ann", ask) for ask in ASKS)]:
        heard += party.text(name, text).get("Ann", [])
    assert len(heard) > 10
    assert not [body for body in heard if digits in body]


def test_whole_games_are_the_same_whatever_the_others_numbers_are():
    def anns_texts(area):
        phones = {
            name: f"+1{202 if name == 'Ann' else area}55501{n + (name != 'Ann') * area % 90:02}"
            for n, name in enumerate(NAMES, 1)
        }
        party = Party(phones, smsgame_texts_per_minute=1000)
        party.lobby(*NAMES, options="QUICK")
        heard = party.text("Ann", "DEAL")["Ann"]
        while not isinstance((table := party.offline.table_of(phones["Ann"])).wait, Over):
            heard += party.text(NAMES[table.game.mover], "1").get("Ann", [])
            heard += party.text("Ann", ASKS[table.game.turns_played % 6]).get("Ann", [])
        return heard

    assert anns_texts(212) == anns_texts(617)
