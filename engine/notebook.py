"""What one detective remembers: the clues they have seen, and where cards probably are.

A card that was seen once is followed by its back. When one of Bob's two reds is stolen, a suspect
last seen in Bob's hand becomes even odds between Bob and the thief.
"""

from msgspec import Struct

from engine.cards import STORY_CARDS, Back, Card, Cards

# A place is a seat (0 to 4), a Crime Scene spot, or one of the two piles.
Place = int
_SCENE = 10
LOCKER: Place = 20
DISCARDS: Place = 21

CERTAIN = 100
_WORTH_KEEPING = 15  # odds below this are forgotten, which also bounds a notebook's size


def at_spot(spot: int) -> Place:
    return _SCENE + spot


def spot_at(place: Place) -> int | None:
    return place - _SCENE if _SCENE < place < LOCKER else None


class Sighting(Struct, frozen=True, array_like=True):
    card: Card
    place: Place
    odds: int = CERTAIN  # in percent


Sightings = tuple[Sighting, ...]


class Notebook(Struct, frozen=True, array_like=True):
    clues: Cards = ()  # Good Cop's true clues, as far as seen
    sightings: Sightings = ()  # never of the owner's own hand

    def best_guess(self, card: Card) -> Sighting | None:
        seen = [sighting for sighting in self.sightings if sighting.card is card]
        return max(seen, key=lambda sighting: sighting.odds, default=None)


def saw_face_down_move(
    notes: Sightings, back: Back, source: Place, among: int, to: Place
) -> Sightings:
    """One of the `among` cards with this back went from `source` to `to`."""
    if not any(note.place == source and note.card.back is back for note in notes):
        return notes
    kept: list[Sighting] = []
    story: list[Sighting] = []
    for note in notes:
        same_back, is_story = note.card.back is back, note.card in STORY_CARDS
        if same_back and note.place == source:
            shares = _split(note, among, to)
            if is_story:
                story += shares
            else:  # an action card has twins, so its shares cannot be added to other sightings
                kept += [s for s in shares if s.odds >= CERTAIN // 2 and _worth_noting(s)]
        elif same_back and note.place == to and is_story:
            story.append(note)
        else:
            kept.append(note)
    return (*kept, *_added_up(story))


def _split(note: Sighting, among: int, to: Place) -> Sightings:
    """The odds that the card stayed, and the odds that it was the one to go."""
    went = note.odds // among
    return Sighting(note.card, note.place, note.odds - went), Sighting(note.card, to, went)


def _added_up(shares: list[Sighting]) -> list[Sighting]:
    odds: dict[tuple[Card, Place], int] = {}
    for share in shares:
        odds[share.card, share.place] = odds.get((share.card, share.place), 0) + share.odds
    return [Sighting(card, place, n) for (card, place), n in odds.items() if n >= _WORTH_KEEPING]


def _worth_noting(note: Sighting) -> bool:
    # An action card is noted only because it shows where a clue or suspect is not.
    return note.card in STORY_CARDS or note.place < LOCKER


def saw_card_leave(notes: Sightings, card: Card, source: Place, among: int) -> Sightings:
    """This card left `source`, where it was one of `among` with its back."""
    if card in STORY_CARDS:
        notes = tuple(note for note in notes if note.card is not card)
    elif same := [n for n, note in enumerate(notes) if note.card is card and note.place == source]:
        notes = notes[: same[0]] + notes[same[0] + 1 :]
    if among == 1:
        return _rule_out(
            notes, [n for n in notes if n.place == source and n.card.back is card.back]
        )
    return notes


def saw_card_arrive(notes: Sightings, card: Card, place: Place) -> Sightings:
    note = Sighting(card, place)
    return (*notes, note) if _worth_noting(note) else notes


def saw_hand(notes: Sightings, seat: int, hand: Cards) -> Sightings:
    notes = tuple(note for note in notes if not (note.card in STORY_CARDS and note.card in hand))
    notes = _rule_out(notes, [note for note in notes if note.place == seat])
    return notes + tuple(Sighting(card, seat) for card in hand)


def saw_pile_move(notes: Sightings, source: Place, to: Place) -> Sightings:
    return tuple(
        Sighting(note.card, to, note.odds) if note.place == source else note
        for note in notes
        if note.place != source or note.card in STORY_CARDS
    )


def _rule_out(notes: Sightings, wrong: list[Sighting]) -> Sightings:
    """Drop these sightings; the same cards become likelier wherever else they might be."""
    if not wrong:
        return notes
    rest = {note.card: CERTAIN - note.odds for note in wrong if note.card in STORY_CARDS}
    return tuple(
        Sighting(note.card, note.place, min(CERTAIN, note.odds * CERTAIN // rest[note.card]))
        if rest.get(note.card)
        else note
        for note in notes
        if note not in wrong
    )
