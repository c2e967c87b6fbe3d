"""What things are worth, in units of one unseen clue. Tuned in self-play: see `bench/bots.py`."""

from msgspec import Struct

from engine.cards import Kind
from engine.view import Mode, View


class Weights(Struct, frozen=True):
    keep: dict[Kind, float]  # a card in hand, apart from its use in solving
    suspect: dict[int, float]  # an uncleared suspect, by how many are left
    evidence: float  # Good Cop: added to a clue or an uncleared suspect in hand
    burying: float  # Good Cop: the further cost of leaving one of those at a spot
    any_card: float  # an unknown card may be a useful action
    bigger_hand: float
    knowing_where: float  # the share of a card's worth that seeing it brings, if it must be held
    sensible: float  # the share of the best move's score that earns a line on a menu


# Tuned for short games, which drag when evidence leaves people's hands.
STEADY = Weights(
    keep={
        Kind.RED_HERRING: 0.0,
        Kind.CLUE: 0.025,
        Kind.SUSPECT: 0.01,
        Kind.INTERROGATE: 0.05,
        Kind.FULL_COOPERATION: 0.09,
        Kind.FAIR_PLAY: 0.13,
        Kind.FOUL_PLAY: 0.05,
        Kind.CRIME_SCENE: 0.035,
        Kind.BLOCK: 0.15,
    },
    suspect={8: 0.02, 4: 0.06, 2: 0.12, 1: 3.0},
    evidence=0.04,
    burying=0.15,
    any_card=0.09,
    bigger_hand=0.06,
    knowing_where=0.14,
    sensible=0.7,
)

# Tuned to win Good Cop: steal, hoard suspects and Blocks, and shed the clues that you have seen.
SLY = Weights(
    keep={
        Kind.RED_HERRING: 0.0,
        Kind.CLUE: -0.02,
        Kind.SUSPECT: 0.01,
        Kind.INTERROGATE: 0.04,
        Kind.FULL_COOPERATION: 0.09,
        Kind.FAIR_PLAY: 0.1,
        Kind.FOUL_PLAY: 0.03,
        Kind.CRIME_SCENE: 0.12,
        Kind.BLOCK: 0.7,
    },
    suspect={8: 0.07, 4: 0.22, 2: 0.5, 1: 3.0},
    evidence=0.0,
    burying=0.0,
    any_card=0.18,
    bigger_hand=0.6,
    knowing_where=0.35,
    sensible=0.05,
)


def weights_for(view: View, *, bot: bool = False) -> Weights:
    return SLY if (bot or view.solo) and view.mode is Mode.GOOD_COP else STEADY
