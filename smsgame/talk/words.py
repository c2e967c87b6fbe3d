"""The words that players use. All are lower case, with apostrophes removed."""

from enum import Enum, StrEnum, auto

from engine.cards import Back, Kind


class Verb(StrEnum):
    """The value is the word that our texts teach."""

    NEW = "new"
    JOIN = "join"
    SOLO = "solo"
    AGAIN = "again"
    DEAL = "deal"
    BOT = "bot"
    KICK = "kick"
    STEAL = "steal"
    SWAP = "swap"
    SEARCH = "search"
    ASK = "ask"
    DISCARD = "discard"
    SOLVE = "solve"
    TAKE = "take"
    PLAY = "play"
    SURE = "sure"
    UNDO = "undo"
    BLOCK = "block"
    PASS = "pass"
    AGREE = "agree"
    DOUBT = "doubt"
    HAND = "hand"
    TABLE = "table"
    NOTES = "notes"
    SUSPECTS = "suspects"
    LOG = "log"
    RULES = "rules"
    STATS = "stats"
    HELP = "help"
    NAME = "name"
    GUARD = "guard"
    QUIET = "quiet"
    ZONE = "zone"
    AWAY = "away"
    LEAVE = "leave"
    FORGET = "forget"
    PAUSE = "pause"
    RESUME = "resume"
    START = "start"


class Tone(Enum):
    """Words that name nothing, but change how the rest is taken."""

    FILLER = auto()
    CHATTER = auto()
    GREETING = auto()
    NEGATION = auto()
    WHAT = auto()
    EITHER = auto()
    GIVING = auto()  # the next card is the one handed over


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


OPT_OUT = _set("stop stopall unsubscribe cancel end quit revoke optout")
OPT_IN = _set("start yes unstop")

# These only count as the whole message, spelled right.
WHOLE_MESSAGE = {
    **{verb.value: verb for verb in (Verb.AWAY, Verb.LEAVE, Verb.PAUSE, Verb.RESUME)},
    "forget me": Verb.FORGET,
    "forgetme": Verb.FORGET,
    "unpause": Verb.RESUME,
    "unstop": Verb.START,
    "info": Verb.HELP,
    **dict.fromkeys(("back", "im back", "i am back", "my turn"), Verb.HAND),
    **dict.fromkeys(_set("y yes ya confirm"), Verb.SURE),
    **dict.fromkeys(("do it", "go ahead"), Verb.SURE),
    **dict.fromkeys(("n", "no", "nope", "nah", "no thanks", "no wait", "oops"), Verb.UNDO),
    **dict.fromkeys(("never mind", "nevermind", "nvm", "cancel that", "cancel plan"), Verb.UNDO),
    **dict.fromkeys(("drop plan", "drop my plan", "cancel my plan"), Verb.UNDO),
    **dict.fromkeys(("let it go", "let it through", "allow it", "allow"), Verb.PASS),
    **dict.fromkeys(("lets go", "begin"), Verb.START),
}
_NOT_IN_A_SENTENCE = (Verb.AWAY, Verb.LEAVE, Verb.FORGET, Verb.PAUSE, Verb.RESUME)

CARD_NAMES = {
    "foul play": Kind.FOUL_PLAY,
    "fair play": Kind.FAIR_PLAY,
    "crime scene": Kind.CRIME_SCENE,
    "full cooperation": Kind.FULL_COOPERATION,
    "full coop": Kind.FULL_COOPERATION,
    "co op": Kind.FULL_COOPERATION,
    "co operation": Kind.FULL_COOPERATION,
    "red herring": Kind.RED_HERRING,
    "foul": Kind.FOUL_PLAY,
    "foulplay": Kind.FOUL_PLAY,
    "fair": Kind.FAIR_PLAY,
    "fairplay": Kind.FAIR_PLAY,
    "scene": Kind.CRIME_SCENE,
    "crime": Kind.CRIME_SCENE,
    "crimescene": Kind.CRIME_SCENE,
    "interrogate": Kind.INTERROGATE,
    "coop": Kind.FULL_COOPERATION,
    "cooperation": Kind.FULL_COOPERATION,
    "cooperate": Kind.FULL_COOPERATION,
    "herring": Kind.RED_HERRING,
    "redherring": Kind.RED_HERRING,
    "clue": Kind.CLUE,
    "evidence": Kind.CLUE,
    "suspect": Kind.SUSPECT,
}

# A typo or prefix of one of these is understood, and no name may be one.
COMMAND_WORDS: dict[str, Verb | Kind | Back] = {
    **{verb.value: verb for verb in Verb if verb not in _NOT_IN_A_SENTENCE},
    **{name: kind for name, kind in CARD_NAMES.items() if " " not in name},
    **{back.value: back for back in Back},
    "drop": Verb.DISCARD,
    "uncovered": Verb.SOLVE,
    "rematch": Verb.AGAIN,
}

# Understood only when spelled right, and a player's name outranks them.
SYNONYMS: dict[str, Verb | Kind | Back] = {
    **dict.fromkeys(_set("rob pinch swipe"), Verb.STEAL),
    **dict.fromkeys(_set("trade exchange switch swop"), Verb.SWAP),
    **dict.fromkeys(_set("investigate"), Verb.SEARCH),
    **dict.fromkeys(_set("question interview"), Verb.ASK),
    **dict.fromkeys(_set("dump ditch toss bin throw"), Verb.DISCARD),
    **dict.fromkeys(_set("accuse arrest frame"), Verb.SOLVE),
    **dict.fromkeys(_set("grab get"), Verb.TAKE),
    **dict.fromkeys(_set("skip"), Verb.PASS),
    **dict.fromkeys(_set("disagree"), Verb.DOUBT),
    **dict.fromkeys(_set("cards status menu"), Verb.HAND),
    **dict.fromkeys(_set("board grid backs players"), Verb.TABLE),
    **dict.fromkeys(_set("notebook clues"), Verb.NOTES),
    **dict.fromkeys(_set("history recap happened news"), Verb.LOG),
    **dict.fromkeys(_set("instructions rule"), Verb.RULES),
    **dict.fromkeys(_set("commands options"), Verb.HELP),
    **dict.fromkeys(_set("score"), Verb.STATS),
    **dict.fromkeys(_set("timezone tz"), Verb.ZONE),
    **dict.fromkeys(_set("rename"), Verb.NAME),
    **dict.fromkeys(_set("remove"), Verb.KICK),
    **dict.fromkeys(_set("bots robot"), Verb.BOT),
    **dict.fromkeys(_set("yes yeah yep yup"), Verb.SURE),
    "fowl": Kind.FOUL_PLAY,
    "violet": Back.PURPLE,
}

# Real words one slip away from a command. They may be meant as written, so we ask.
LOOKALIKES = _set(
    "quit quite black bloke blocked blocks "
    "past pats pads paws pals pas passe dead deaf dear dial deals "
    "cook coup coo cop crop chop comp coops agreed solved salve steak steam steel stall swat "
    "swan swag snap soap slap drip droop fail fear four soul sea see silo sold sole note "
    "tale tablet gain joint john coin sick kids read rad rid rod blur glue greed greet "
    "now net nee few bat bet bit boy box boo boot boat both ash ass art star stars smart"
)

NUMBERS = {
    word: number
    for words in ("one two three four five six seven eight nine", "first second third")
    for number, word in enumerate(words.split(), 1)
}

# All that may stand beside a digit that picks a line. "In 2" and "me 2" are small talk.
AROUND_A_PICK = _set(
    "option number line move choice pick choose play do go with i ill lets the please pls plz "
    "ok okay thanks thx ty um hmm then for it reply yes yeah sorry"
)
AROUND_A_COMMAND = AROUND_A_PICK | _set("now game us them all in ready are were we up")

TONES = {
    **dict.fromkeys(
        AROUND_A_PICK
        | _set(
            "a an and at as of on in to from off into onto is was be am are im id ive me mine you "
            "your u his her hers him them their he she they its this that these those card one "
            "ones spot slot position back backed colour color use using want wanna would like "
            "will shall going gonna have has got can could should may just now next turn game "
            "plan instead actually so well up out show see look check tell truth full add ready "
            "does did mean means work works about here there all everyone we us s killer hours "
            "every time had were youre let try some but"
        ),
        Tone.FILLER,
    ),
    **dict.fromkeys(
        _set(
            "thanks thank thx ty ta cheers ok okay k kk lol lmao haha hahaha hehe ha cool nice "
            "great good awesome wow omg ugh argh hmm damn dang yay gg fun fine alright right "
            "brb sec idk hell gotcha np sorry bye night goodnight xx x oh ah ooh "
            "sounds luck much very"
        ),
        Tone.CHATTER,
    ),
    **dict.fromkeys(_set("hi hello hey hiya yo morning"), Tone.GREETING),
    **dict.fromkeys(
        _set(
            "no not dont never wont cant cannot didnt doesnt isnt wouldnt shouldnt nope nah "
            "without except wait maybe perhaps might if unless"
        ),
        Tone.NEGATION,
    ),
    **dict.fromkeys(
        _set("what whats how hows why who whos whose which where when explain"), Tone.WHAT
    ),
    "or": Tone.EITHER,
    **dict.fromkeys(_set("leave leaving give giving put putting offer my"), Tone.GIVING),
}
# These make a remark of a command: "nice steal", "I have a block", "this is a bot".
REMARKS = _set(
    "is was are were has have had got did does can could may nice great good cool awesome wow fun "
    "you your youre u he she they its means works sounds"
)
QUESTION_OPENERS = _set("should shall can could may does did is are would")

AROUND_A_NAME = _set(
    "a an the game table please pls plz for as with im i am my name names is its it this me call "
    "here hi hello hey thanks ok start play to want would like lets cop mode pace case code and "
    "can change set you just id your text"
)

TABLE_OPTIONS = _set("bad good cop live day slow quick")
GUARD_WORDS = _set("all me auto")

RESERVED = (
    OPT_OUT
    | OPT_IN
    | AROUND_A_NAME
    | TABLE_OPTIONS
    | GUARD_WORDS
    | {*COMMAND_WORDS, *WHOLE_MESSAGE, *NUMBERS, *(verb.value for verb in Verb)}
    | {word for word, tone in TONES.items() if tone not in (Tone.FILLER, Tone.CHATTER)}
    | _set("from on of spot card okay deputy")
)
