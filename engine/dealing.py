"""Setting a game up."""

from random import Random

from engine.cards import CLUES, CLUES_BY_BACK, DECK, SPOTS, Back, Cards
from engine.case import Puzzle
from engine.notebook import Notebook
from engine.state import State
from engine.view import Mode

MIN_PLAYERS = 2
MAX_PLAYERS = 5
HAND_SIZE = {Mode.GOOD_COP: 5, Mode.BAD_COP: 7}


def deal(
    puzzle: Puzzle,
    experience: list[int],
    seed: int,
    mode: Mode = Mode.GOOD_COP,
    *,
    quick: bool = False,
) -> State:
    """Set up a game. `experience` is each seat's count of finished games, in joining order."""
    if not MIN_PLAYERS <= len(experience) <= MAX_PLAYERS:
        raise ValueError(f"a game seats {MIN_PLAYERS} to {MAX_PLAYERS}")
    chance = Random(seed)
    truth: Cards = ()
    if mode is Mode.GOOD_COP:
        truth = tuple(chance.choice(clues) for clues in CLUES_BY_BACK.values())
    boxed = tuple(clue for clue in CLUES if truth and clue not in truth)
    deck = [card for card in DECK if card not in boxed]
    chance.shuffle(deck)
    scene = tuple(deck.pop() for _ in SPOTS)
    hands = tuple(tuple(deck.pop() for _ in range(HAND_SIZE[mode])) for _ in experience)
    reds = [sum(card.back is Back.RED for card in hand) for hand in hands]
    return State(
        seed=seed,
        mode=mode,
        quick=quick,
        puzzle=puzzle,
        truth=truth,
        hands=hands,
        scene=scene,
        locker=tuple(deck),
        discards=(),
        boxed=boxed,
        notebooks=tuple(Notebook(tuple(c for c in truth if c in hand)) for hand in hands),
        mover=max(range(len(hands)), key=lambda seat: (reds[seat], experience[seat], -seat)),
    )
