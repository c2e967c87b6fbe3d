"""Giving each of the 8 suspects a different one of the 8 combinations of traits."""

from itertools import product

Pairs = list[tuple[str, str]]  # each colour's two traits
Part = tuple[str, ...]  # one trait of each colour


def cast(names: list[str], wishes: list[set[str]], pairs: Pairs, faults: list[str]) -> list[Part]:
    """A part for each suspect that has the traits wished for them, wherever that can be done."""
    parts: list[Part] = list(product(*pairs))
    holders: dict[Part, int] = {}
    needs = list(wishes)

    def place(who: int, asked: set[int]) -> bool:
        """Take a free part, or one whose holder can move. If none, all who were asked clash."""
        asked.add(who)
        suitable = [part for part in parts if needs[who] <= set(part)]
        for part in sorted(suitable, key=lambda part: part in holders):
            if part not in holders or (holders[part] not in asked and place(holders[part], asked)):
                holders[part] = who
                return True
        return False

    clashes: dict[int, set[int]] = {}
    for who in sorted(range(len(names)), key=lambda who: -len(wishes[who])):
        asked: set[int] = set()
        if wishes[who] and not place(who, asked):
            clashes[who] = asked
    # Each is given the nearest part that can be freed, so taking all the advice mends the file.
    for who, clashing in clashes.items():
        for nearest in sorted(parts, key=lambda part: -len(wishes[who] & set(part))):
            needs[who] = set(nearest)
            if place(who, set()):
                break
        shared = set.intersection(*(wishes[other] for other in clashing))
        faults.append(
            _clash([names[other] for other in sorted(clashing)], shared, pairs)
            + f". Still free: {', '.join(nearest)}. Give that to {names[who]}, or leave "
            f"{names[who]}'s traits out"
        )
    for who, wished in enumerate(wishes):
        if not wished:
            place(who, set())
    return sorted(holders, key=holders.__getitem__)


def _clash(names: list[str], shared: set[str], pairs: Pairs) -> str:
    who = f"{', '.join(names[:-1])} and {names[-1]}"
    room = len(names) - 1
    if room != 2 ** (len(pairs) - len(shared)):
        return f"{who} are too alike: their traits leave {room} combinations for {len(names)}"
    traits = ", ".join(trait for pair in pairs for trait in pair if trait in shared)
    return f"{who} are {'both' if room == 1 else 'all'} {traits}, and only {room} can be"
