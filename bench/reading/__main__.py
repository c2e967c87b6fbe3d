"""python -m bench.reading FILE"""

import json
from collections import Counter
from pathlib import Path

import click

from bench.reading.scoring import CHAT, Verdict, trial
from bench.reading.situations import SITUATIONS


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path), required=False)
@click.option(
    "--small-talk-in",
    type=click.Choice(list(SITUATIONS)),
    multiple=True,
    help="FILE is small talk, a text a line, to be sent in this situation. May be repeated.",
)
@click.option("--folds", type=click.IntRange(2), help="Cross-validate the phrasebook instead.")
def main(file: Path | None, small_talk_in: tuple[str, ...], folds: int | None) -> None:
    """Score FILE, whose tab-separated columns are situation, text and meaning."""
    if folds:
        from bench.reading.folds import cross_validate  # needs the training library

        click.echo(json.dumps(cross_validate(folds)))
        return
    if file is None:
        raise click.UsageError("Give a FILE, or --folds.")
    lines = [line for line in file.read_text("utf-8").split("\n") if line.strip()]
    if small_talk_in:
        rows = [[situation, line, CHAT] for situation in small_talk_in for line in lines]
    else:
        rows = [line.split("\t") for line in lines if not line.startswith("situation\t")]
    if bad := next((row for row in rows if len(row) != 3 or row[0] not in SITUATIONS), None):
        raise click.UsageError(f"This is not a situation, a text and a meaning: {bad}")
    counts, answered = Counter[Verdict](), 0
    for situation, text, meaning in rows:
        meanings = [it.strip() for it in meaning.split("|")]
        verdict, effect = trial(situation).verdict(text.replace("\\n", "\n"), meanings)
        counts[verdict] += 1
        answered += meanings == [CHAT] and effect.answered
        if verdict is not Verdict.RIGHT:
            got = effect.request or effect.question or ""
            click.echo(f"{verdict}\t{situation}\t{text}\t{meaning}\t{got}")
    figures = {"rows": len(rows), **{verdict.value: counts[verdict] for verdict in Verdict}}
    click.echo(json.dumps({**figures, "small_talk_answered": answered}))


main()
