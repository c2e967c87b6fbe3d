"""The words of the commands, and of the things that they name. The phrasebook has all the rest.

All are lower case, with apostrophes removed.
"""

from enum import StrEnum, auto

from engine.cards import Back, Kind
from smsgame.keywords import WORDS, Keyword


class Verb(StrEnum):
    """The value is the word that our texts teach."""

    NEW = auto()
    JOIN = auto()
    SOLO = auto()
    AGAIN = auto()
    DEAL = auto()
    BOT = auto()
    KICK = auto()
    STEAL = auto()
    SWAP = auto()
    SEARCH = auto()
    ASK = auto()
    DISCARD = auto()
    SOLVE = auto()
    SURE = auto()
    UNDO = auto()
    BLOCK = auto()
    PASS = auto()
    AGREE = auto()
    DOUBT = auto()
    HAND = auto()
    TABLE = auto()
    BOARD = auto()
    NOTES = auto()
    SUSPECTS = auto()
    LOG = auto()
    RULES = auto()
    STATS = auto()
    STATUS = auto()
    HINT = auto()
    STORY = auto()
    SCORE = auto()
    HELP = auto()
    NUDGE = auto()
    NAME = auto()
    GUARD = auto()
    QUIET = auto()
    ZONE = auto()
    AWAY = auto()
    LEAVE = auto()
    FORGET = auto()
    PAUSE = auto()
    RESUME = auto()
    START = auto()


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


OPT_OUT = word_set("unsub arret baja parar stopp") | WORDS[Keyword.STOP]
OPT_IN = WORDS[Keyword.START]

# These only count as the whole message, spelled right.
WHOLE_MESSAGE = {
    **{verb.value: verb for verb in (Verb.AWAY, Verb.LEAVE, Verb.PAUSE, Verb.RESUME)},
    **dict.fromkeys(("forget me", "forgetme"), Verb.FORGET),
    **dict.fromkeys(("y", "confirm"), Verb.SURE),
    "i have uncovered the truth": Verb.SOLVE,
    "unstop": Verb.START,
    "info": Verb.HELP,
}
_NOT_IN_A_SENTENCE = (Verb.AWAY, Verb.LEAVE, Verb.FORGET, Verb.PAUSE, Verb.RESUME)
JUST_NO = word_set("no n nope nah")

CARD_NAMES = {
    **dict.fromkeys(("foul play", "fowl play", "foul", "foulplay"), Kind.FOUL_PLAY),
    **dict.fromkeys(("fair play", "fare play", "fair", "fairplay"), Kind.FAIR_PLAY),
    **dict.fromkeys(("crime scene", "scene", "crime", "crimescene"), Kind.CRIME_SCENE),
    **dict.fromkeys(("full cooperation", "full coop", "co op"), Kind.FULL_COOPERATION),
    **dict.fromkeys(("co operation", "coop", "cooperation", "cooperate"), Kind.FULL_COOPERATION),
    **dict.fromkeys(("red herring", "red hearing", "herring", "redherring"), Kind.RED_HERRING),
    **dict.fromkeys(("clue", "evidence"), Kind.CLUE),
    "interrogate": Kind.INTERROGATE,
    "suspect": Kind.SUSPECT,
}

# A typo or prefix of one of these is understood, and no name may be one.
COMMAND_WORDS: dict[str, Verb | Kind | Back] = {
    **{verb.value: verb for verb in Verb if verb not in _NOT_IN_A_SENTENCE},
    **{name: kind for name, kind in CARD_NAMES.items() if " " not in name},
    **{back.value: back for back in Back},
    "drop": Verb.DISCARD,
    "rematch": Verb.AGAIN,
}

# Understood only when spelled right, and a player's name outranks them.
SYNONYMS: dict[str, Verb | Kind | Back] = {
    **dict.fromkeys(word_set("rob pinch swipe"), Verb.STEAL),
    **dict.fromkeys(word_set("trade exchange swop"), Verb.SWAP),
    **dict.fromkeys(word_set("dump ditch toss bin"), Verb.DISCARD),
    **dict.fromkeys(word_set("accuse arrest frame"), Verb.SOLVE),
    **dict.fromkeys(word_set("cards menu"), Verb.HAND),
    **dict.fromkeys(word_set("notebook clues"), Verb.NOTES),
    **dict.fromkeys(word_set("timezone tz"), Verb.ZONE),
    **dict.fromkeys(word_set("yes yeah yep yup"), Verb.SURE),
    **dict.fromkeys(word_set("fish kipper herrings"), Kind.RED_HERRING),
    **dict.fromkeys(word_set("violet purples"), Back.PURPLE),
    **dict.fromkeys(word_set("grn greens"), Back.GREEN),
    **dict.fromkeys(word_set("blew blues"), Back.BLUE),
    "reds": Back.RED,
    "fowl": Kind.FOUL_PLAY,
    "interrogation": Kind.INTERROGATE,
    "rename": Verb.NAME,
    "rule": Verb.RULES,
}
# What dictation makes of a number, after "spot", "number" or "option".
SOUND_ALIKES = {"won": 1, "to": 2, "too": 2, "tree": 3, "for": 4, "fore": 4, "ate": 8}
PICTURES = {"🔴": "red", "🟣": "purple", "🟢": "green", "🔵": "blue", "🐟": "herring"}

# Real words one slip away from a command, which are never taken for it unasked.
LOOKALIKES = word_set(
    "quit quite black bloke blocked blocks past pats pads paws pals pas passe dead deaf dear dial "
    "deals cook coup coo cop crop chop comp coops agreed solved salve steak steam steel stall swat "
    "swan swag snap soap slap drip droop fail fear four soul sea see silo sold sole note tale "
    "tablet gain joint john coin sick kids read rad rid rod blur glue greed greet now net nee few "
    "bat bet bit boy box boo boot boat both but ash ass art star stars smart not hell hang hard "
    "long lot hunt store storm scare sorry bored sus has her beard bob bout bow club dis discarded "
    "discord far had han handy hank hearing helo hit interrogated lag loo lor los noes noted ref "
    "scored searched seats shore swamp zoned"
)

NUMBERS = {
    word: number
    for words in (
        "one two three four five six seven eight nine",
        "first second third fourth fifth sixth seventh eighth ninth",
        "1st 2nd 3rd 4th 5th 6th 7th 8th 9th",
    )
    for number, word in enumerate(words.split(), 1)
}

# All that may stand beside a command, a digit or a move for it to be read exactly.
POLITE = word_set("please pls plz thanks thx ty ok okay")
AROUND_A_PICK = POLITE | word_set("option number line")
AROUND_A_MOVE = POLITE | word_set(
    "a an the my from with for to on at and play use card spot leave leaving give giving see every"
)
AROUND_A_NAME = POLITE | word_set(
    "a an the game table for as with im i am my name names is its it this me call here hi hello "
    "hey start play to want would like lets cop mode pace case code and can change set you just "
    "id your text hola bonjour salut ciao hallo ola gracias merci grazie danke soy sono sou eu "
    "moi cest"
)

# A move that comes with one of these is asked about, however sure the classifier is.
NEGATIONS = word_set(
    "not dont never wont cant cannot didnt doesnt isnt wouldnt shouldnt wasnt shant aint without"
)
HEDGES = NEGATIONS | word_set("maybe perhaps might if unless or tomorrow")
TAKING_BACK = word_set("wait actually jk kidding joking nvm instead dont maybe")
NO_NAMES = word_set(
    "lol lmao haha hahaha hmm um huh k kk cool nice sorry brb sec idk why what who whats how "
    "which where when yo hiya cheers regards asap yay woohoo mate us from"
)

# Too ordinary for a clue to go by.
SMALL_WORDS = word_set(
    "had has have was were be are in into onto off up out his her him them their he she they that "
    "these those there some but every about so well got time night morning"
)

TABLE_OPTIONS = word_set("bad good cop live day slow quick sleuth")

RESERVED = (
    OPT_OUT
    | OPT_IN
    | JUST_NO
    | HEDGES
    | AROUND_A_NAME
    | AROUND_A_MOVE
    | TABLE_OPTIONS
    | {*COMMAND_WORDS, *WHOLE_MESSAGE, *NUMBERS, *(verb.value for verb in Verb)}
    | word_set("all me auto of deputy take what who why how back")
)
