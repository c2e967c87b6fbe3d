"""Writes a database with a game in every phase: `python -m tests.service.make_stored_games`.

Run it once for each released format, and never again: the point is that the file grows old.
"""

from pathlib import Path

from smsgame.store.tables import FORMAT
from smsgame.table.waits import Verdict
from tests.service.rig import Rig

FOLDER = Path(__file__).parent / "stored"


def main():
    rig = Rig(smsgame_quiet_hours="off")
    trios = (tuple(f"+120355501{table}{seat}" for seat in range(3)) for table in range(10))

    def game(options="", *texts):
        phones = next(trios)
        table_id = rig.game(options, phones)
        for seat, body in texts:
            rig.text(phones[seat], body)
        return table_id, phones

    rig.play_out(game("BAD QUICK")[0])
    rig.rows("DELETE FROM outbox")  # sent texts would be most of the file
    rig.rows("DELETE FROM inbound")
    rig.lobby(next(trios))
    game("SLOW BAD", (1, "DISCARD herring"))  # a turn, and a plan
    game("", (0, "STEAL Bob green"))
    game("QUICK", (1, "PAUSE"))
    game("BAD", (0, "AWAY"), (1, "AWAY"), (2, "AWAY"))
    solving, phones = game("LIVE")
    rig.text(phones[0], "SOLVE Cook gloves waltz jam")
    for phone, body in zip(phones, ("SURE", "PASS", "PASS"), strict=True):
        rig.text(phone, body)
    assert isinstance(rig.table(solving).wait, Verdict)
    rig.receive(next(trios)[0], "SOLO Ann")  # its text is still owed

    dump = "\n".join(rig.store.engine.raw_connection().driver_connection.iterdump())
    with (FOLDER / f"format{FORMAT}.sql").open("x") as file:
        file.write(f"{dump}\n")


if __name__ == "__main__":
    main()
