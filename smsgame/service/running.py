"""Running a step in one transaction, and containing the damage if it raises."""

from collections.abc import Callable
from typing import TypeVar

from smsgame.service.house import House, describe, log
from smsgame.service.step import Step
from smsgame.store import StoreError, Transaction
from smsgame.talk.voice import say

T = TypeVar("T")


class BrokenGameError(Exception):
    """A step raised something unforeseen. The table that it was changing, if any, is set aside."""

    def __init__(self, table_id: str | None) -> None:
        self.table_id = table_id


def run_step(house: House, work: Callable[[Step], T]) -> T:
    """Run `work` in one transaction. If it raises, set its table aside so that others go on."""
    steps: list[Step] = []

    def attempt(transaction: Transaction) -> T:
        steps.append(step := Step(house, transaction))
        result = work(step)
        step.save_players()
        return result

    try:
        result = house.transact(attempt)
    except StoreError:
        raise
    except Exception as error:
        table_id, fault = steps[-1].touching, describe(error)
        log.error("event=fault table=%s error=%r", table_id, fault)
        if table_id:
            house.transact(
                lambda transaction: _set_aside(Step(house, transaction), table_id, fault)
            )
            house.on_texts_queued()
        raise BrokenGameError(table_id) from error
    if steps[-1].queued:
        house.on_texts_queued()
    return result


def _set_aside(step: Step, table_id: str, fault: str) -> None:
    if step.tx.tables.set_aside(table_id, fault, step.now):
        for player_id in step.tx.players.at_table(table_id):
            if player := step.lock_player(player_id):
                player.table_id, player.profile.question = None, None
                step.tx.outbox.withdraw(player_id, table_id)
                step.text_player(player_id, say.set_aside(), unprompted=True)
        step.save_players()
