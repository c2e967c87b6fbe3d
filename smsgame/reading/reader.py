"""What a text means, given what its sender knows and what we last asked them.

    reaction? --> opt-out word? --> a name or value that we asked for? --> exact --> learned

What may not mean what it seems to comes out `Unsure`, never as a guess.
"""

from collections.abc import Collection

from engine.case import Case
from smsgame.conversation.intents import (
    Change,
    Chat,
    Gist,
    GiveName,
    Intent,
    Look,
    Noncommittal,
    OptOut,
    Page,
    React,
    Rename,
    Unclear,
    Unsure,
)
from smsgame.conversation.questions import Awaits
from smsgame.conversation.situation import Situation
from smsgame.keywords import Keyword, keyword_in
from smsgame.reading import exact, learned, lookups, noise, settings
from smsgame.reading.codes import find_code
from smsgame.reading.model import shipped
from smsgame.reading.names import as_name, key_of, name_pieces
from smsgame.reading.utterance import Utterance, parse
from smsgame.reading.vocabulary import Vocabulary
from smsgame.reading.words import (
    AROUND_A_NAME,
    JUST_NO,
    NO_NAMES,
    OPT_OUT,
    WHOLE_MESSAGE,
    Verb,
)

MAX_BODY = 1600  # characters; no carrier hands over more


def read(body: str, situation: Situation, case: Case, cases: Collection[str]) -> Intent:
    """`case` is the one being played, and `cases` the names of those that could be."""
    body, briefing = body[:MAX_BODY].strip(), situation.briefing
    if not body:
        return Unclear(Gist.EMPTY)
    players, seat = (briefing.names, briefing.seat) if briefing else ((), None)
    vocabulary = Vocabulary(case.names, players, seat, cases)
    if (around := noise.reaction_in(body)) is not None:
        return learned.read_reaction(parse(around, vocabulary), situation)
    said = parse(body, vocabulary)
    if "".join(said.words) in OPT_OUT:
        return OptOut(keyword=keyword_in(body) is Keyword.STOP)
    if not said.words:
        return Look(Page.HELP) if said.asked else learned.read(said, situation)
    return (
        _what_we_asked_for(said, situation)
        or exact.read(said, situation, case)
        or (lookups.about_a_trait(said, case) if situation.view else None)
        or _name_in_a_sentence(learned.read(said, situation), said, situation)
    )


def _what_we_asked_for(said: Utterance, situation: Situation) -> Intent | None:
    """A bare name or value, which only our question makes sense of."""
    question = situation.question
    if question is None or said.asked or " ".join(said.words) in (*WHOLE_MESSAGE, *JUST_NO):
        return None
    # Spelled right, that is: Hank is a name here, not a mistyped HAND.
    first = said.tokens[0]
    commands = isinstance(first.meaning, Verb) and first.word == first.meaning
    if isinstance(question.about, Change):
        value = settings.value(question.about.setting, said, situation)
        plays_on = commands or said.names(int) if isinstance(value, Rename) else False
        return None if plays_on or len(said.words) == len(said.all(int)) == 1 else value
    if question.awaits is not Awaits.NAME or commands or said.names(int) or find_code(said.text):
        return None
    pieces = _from_first_to_last_of_a_name(name_pieces(said.text))
    looks_like_one = len(pieces) == 1 or all(piece[0].isupper() for piece in pieces)
    parted = any(f"{piece}," in said.text for piece in pieces[:-1])  # "Hey Ann, Dave here"
    name = as_name(pieces) if looks_like_one and not (parted or said.says(NO_NAMES)) else None
    return GiveName(name) if name and not said.has(Verb.SURE) else None


def _from_first_to_last_of_a_name(pieces: list[str]) -> list[str]:
    """What lies between stays, so that "Hi Ann its Dave" is a sentence, and no Ann Dave."""
    places = [at for at, piece in enumerate(pieces) if key_of(piece) not in AROUND_A_NAME]
    return pieces[places[0] : places[-1] + 1] if places else []


def _name_in_a_sentence(intent: Intent, said: Utterance, situation: Situation) -> Intent:
    """Once we have asked for a name, "me llamo Lucia" gives it, and "one sec" is asked again."""
    question = situation.question
    if question is None or question.awaits is not Awaits.NAME:
        return intent
    match intent:
        case Unsure(Rename(name)):
            return GiveName(name)
        case Chat() | React() | Unclear():
            pieces = name_pieces(said.text)
            unusual = not (said.says(shipped().common) or said.says(AROUND_A_NAME))  # "mary ann"
            found = (as_name(pieces) if unusual else None) or shipped().name_in(said)
            return GiveName(found) if found and not said.says(NO_NAMES) else Noncommittal()
    return intent
