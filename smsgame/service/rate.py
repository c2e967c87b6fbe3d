"""Whether the number sends fast enough for a table's pace."""

from engine.dealing import MAX_PLAYERS
from smsgame.conversation.messages import Message, carrier
from smsgame.conversation.messages.lobby import PaceOption
from smsgame.service.pacing import GAME_TEXT_SEGMENTS, LIVE_ALERT_SEGMENTS
from smsgame.service.runtime import Runtime
from smsgame.table.options import Options
from smsgame.table.pace import Pace


def why_too_slow(options: Options, runtime: Runtime) -> Message | None:
    if _keeps_up(options.pace, options.solo, runtime):
        return None
    others = [pace for pace in Pace if _keeps_up(pace, options.solo, runtime)]
    return carrier.TooSlowFor(PaceOption(options.pace), PaceOption(others[0]) if others else None)


def _keeps_up(pace: Pace, solo: bool, runtime: Runtime) -> bool:
    """Every rival at a full table must be sent their alert while they can still block."""
    each = LIVE_ALERT_SEGMENTS if pace is Pace.LIVE and not solo else GAME_TEXT_SEGMENTS
    alerts = 1 if solo else MAX_PLAYERS - 1
    return alerts * each <= runtime.coverage.segments_per_second * runtime.times[pace].block
