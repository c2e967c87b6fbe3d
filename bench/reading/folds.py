"""Cross-validation: each part of the phrasebook is labelled by a model trained on the rest."""

from random import Random

from smsgame.reading import phrasebook
from smsgame.reading.labels import SMALL_TALK
from smsgame.reading.learned import LIKELY, SURE
from smsgame.reading.training import train


def cross_validate(folds: int) -> dict[str, float]:
    """With no situation to help, and every kind of small talk counted as one."""
    lines = phrasebook.lines()
    Random(1).shuffle(lines)
    results: list[tuple[float, bool]] = []
    for fold in range(folds):
        model = train(phrasebook.examples([it for n, it in enumerate(lines) if n % folds != fold]))
        for line in lines[fold::folds]:
            chances = model.likelihoods(line.said(model.common))
            total = sum(chances.values())
            small_talk = sum(chances.pop(label) for label in SMALL_TALK)
            best = max(chances, key=chances.__getitem__)
            if small_talk > chances[best]:
                results.append((0, line.label in SMALL_TALK))
            else:
                results.append((chances[best] / total, line.label is best))
    sure = [right for chance, right in results if chance >= SURE]
    likely = [right for chance, right in results if LIKELY <= chance < SURE]
    return {
        "rows": len(results),
        "right": round(sum(right for _, right in results) / len(results), 3),
        "sure": len(sure),
        "right_when_sure": round(sum(sure) / len(sure), 3),
        "likely": len(likely),
        "right_when_likely": round(sum(likely) / len(likely), 3),
    }
