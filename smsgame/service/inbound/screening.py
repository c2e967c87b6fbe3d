"""On a number that gets ordinary texts too, which of them are meant for the game."""

from smsgame.carriers import Incoming
from smsgame.casefile import DEFAULT_CASE
from smsgame.conversation.intents import Forget, OptIn, OptOut
from smsgame.conversation.situation import Situation
from smsgame.keywords import Keyword, keyword_in
from smsgame.players import Player
from smsgame.reading import plainly
from smsgame.reading.reader import read
from smsgame.service.runtime import Runtime
from smsgame.table.pace import HOUR

ANSWER_SECONDS = HOUR  # after this, their next text is no longer taken to answer our question


def is_for_the_game(text: Incoming, runtime: Runtime) -> bool:
    """Writes nothing."""
    if not runtime.coverage.carrier.shared_number:
        return True
    player_id, now = runtime.store.player_id(text.phone), runtime.clock()
    with runtime.store.read() as transaction:
        player = transaction.players.get(player_id)
    if player and not player.opted_out and _is_playing(player, now):
        return True
    situation = Situation(now, None, opted_out=bool(player and player.opted_out))
    intent = read(text.body, situation, runtime.cases[DEFAULT_CASE], runtime.cases)
    if player and player.opted_out and isinstance(intent, OptIn):
        return plainly.opts_in(text.body)
    if plainly.asks_to_play(text.body, intent):
        return True
    if player is None or (player.erased_at and not player.opted_out):
        return False
    is_a_keyword = keyword_in(text.body) is Keyword.HELP or isinstance(intent, OptOut | Forget)
    return is_a_keyword or plainly.commands(text.body, intent)


def _is_playing(player: Player, now: float) -> bool:
    question = player.profile.question
    return bool(player.table_id or (question and now < question.asked_at + ANSWER_SECONDS))
