"""What the classifier can say of a text, and how likely each is in a situation.

Each label's examples are in the file of its name in `templates/phrasebook`.
"""

from enum import StrEnum, auto

from engine.advice import certain_solve
from smsgame.conversation.drafts import Slot
from smsgame.conversation.questions import Awaits
from smsgame.conversation.situation import Situation
from smsgame.reading.moves import last_move, open_draft
from smsgame.table.briefing import Briefing, Stage


class Label(StrEnum):
    STEAL = auto()
    SWAP = auto()
    SEARCH = auto()
    ASK = auto()
    COOP = auto()
    SOLVE = auto()
    DISCARD = auto()
    MUSING = auto()
    PART = auto()
    PICK = auto()
    YES = auto()
    NO = auto()
    ACCEPT = auto()  # an invitation to a rematch
    ADMIT = auto()  # a latecomer
    REFUSE = auto()
    BLOCK = auto()
    PASS = auto()
    AGREE = auto()
    DOUBT = auto()
    SUSPECT = auto()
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
    NEW = auto()
    JOIN = auto()
    SOLO = auto()
    AGAIN = auto()
    DEAL = auto()
    BOT = auto()
    KICK = auto()
    OPTION = auto()
    NUDGE = auto()
    AWAY = auto()
    BACK = auto()
    PAUSE = auto()
    RESUME = auto()
    LEAVE = auto()
    NAME = auto()
    ZONE = auto()
    QUIET = auto()
    QUIET_OFF = auto()
    GUARD_ALL = auto()
    GUARD_ME = auto()
    GUARD_AUTO = auto()
    STOP = auto()
    START = auto()
    FORGET = auto()
    LAUGH = auto()
    GROAN = auto()
    THREAT = auto()
    GG = auto()
    GREETING = auto()
    BANTER = auto()
    LIFE = auto()
    FALSE_FRIENDS = auto()
    AUTOMATIC = auto()


def _labels(names: str) -> frozenset[Label]:
    return frozenset(map(Label, names.split()))


MOVES = _labels("steal swap search ask coop solve discard")
PLAYS = MOVES | _labels("part pick block pass agree doubt")  # none can be taken back
MOODS = _labels("laugh groan threat gg")
SMALL_TALK = MOODS | _labels("banter life false_friends automatic greeting")
LOOK_UPS = _labels("hand table board notes suspects log rules stats status hint story score help")
WITH_NAMES = _labels("new join solo name")
ACTS = frozenset(Label) - SMALL_TALK - LOOK_UPS - {Label.MUSING}

_ANYWHERE = SMALL_TALK | _labels("help board rules stats score status story suspects stop forget")
_SETTINGS = _labels("name zone quiet quiet_off guard_all guard_me guard_auto")
_TO_A_TABLE = _labels("new join solo")
_IN_THE_LOBBY = _labels("deal bot option kick leave")
_IN_A_GAME = MOVES | _labels("musing hand table notes log hint suspect nudge away back pause leave")

OUT_OF_PLACE, IN_PLACE, ASKED_FOR = 0.1, 1.0, 4.0


def odds(situation: Situation) -> dict[Label, float]:
    """What each label's likelihood is multiplied by. "Hell no" is a Block only at an alert."""
    briefing, question = situation.briefing, situation.question
    in_place, asked_for = set(_ANYWHERE), set[Label]()
    if briefing is None or briefing.gives_way:
        in_place |= _TO_A_TABLE
    if briefing or situation.name or question:
        in_place |= _SETTINGS
    if briefing is None:
        in_place.add(Label.AGAIN)
    elif briefing.view is None:
        in_place |= _IN_THE_LOBBY
    else:
        in_place |= _IN_A_GAME | _open_now(briefing)
        if briefing.asked and not question:
            asked_for |= _open_now(briefing) - {Label.YES, Label.NO}
    if (
        briefing
        and briefing.my_turn
        and not briefing.options.sleuth
        and certain_solve(briefing.game)
    ):
        asked_for.add(Label.SOLVE)
    if briefing and briefing.host == briefing.seat:
        in_place.add(Label.KICK)
    if situation.invited and briefing is None:
        asked_for.add(Label.ACCEPT)
        in_place.add(Label.YES)
    if briefing and briefing.latecomer is not None and not (briefing.asked or question):
        asked_for |= {Label.ADMIT, Label.REFUSE}
        in_place |= {Label.YES, Label.NO}
    if situation.opted_out:
        in_place.add(Label.START)
    if last_move(situation):
        in_place |= {Label.PART, Label.NO}
    if question and question.awaits is Awaits.SURE:
        asked_for |= {Label.YES, Label.NO}
    elif question and question.awaits is not Awaits.VALUE:
        in_place.add(Label.NO)
    if draft := open_draft(situation):
        asked_for |= {Label.PICK} if draft.asking is Slot.CLUE else {Label.PICK, Label.PART}
    return {
        label: ASKED_FOR if label in asked_for else IN_PLACE if label in in_place else OUT_OF_PLACE
        for label in Label
    }


def _open_now(briefing: Briefing) -> frozenset[Label]:
    if briefing.stage is Stage.PAUSED:
        return _labels("resume")
    if briefing.game.mover != briefing.seat and briefing.stage is Stage.WINDOW:
        return _labels("block pass yes no") if briefing.asked else _labels("block pass")
    if briefing.game.mover != briefing.seat and briefing.stage is Stage.VERDICT:
        return _labels("agree doubt")
    return _labels("pick" if briefing.menu else "")
