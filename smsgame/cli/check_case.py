"""`smsgame check-case`: help with writing a case."""

from pathlib import Path

import click


@click.command("check-case")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@click.option("--starter", is_flag=True, help="Print a commented case to start from.")
def check_case(file: Path | None, starter: bool) -> None:
    """Check a case of your own, and show its line-up and cost.

    \b
      smsgame check-case --starter > party.toml
      smsgame check-case party.toml

    To play it, put it in the folder that SMSGAME_CASES names and restart the server.
    """
    if starter == (file is not None):
        raise click.UsageError("Give either a FILE or --starter.")

    from engine.cards import SUSPECTS
    from smsgame.casefile import STARTER, load_named
    from smsgame.casefile.lineup import line_up
    from smsgame.casefile.remarks import remarks
    from smsgame.sandbox.case_cost import GAMES, segments_a_game

    if file is None:
        click.echo(STARTER.read_text(encoding="utf-8"), nl=False)
        return
    name, case = load_named(file)
    click.echo(f"{case.title}\n{case.story}\n")
    for suspect in SUSPECTS:
        traits = ", ".join(case.traits_of(suspect))
        click.echo(case.names[suspect] + (f": {traits}" if traits else ""))
        if suspect in case.confessions:
            click.echo(f'  "{case.confessions[suspect]}"')
    for back, sides in line_up(case).items():
        click.echo(f"\n{back.capitalize()} clues: the {case.culprit}...")
        for side in sides:
            trait = f"{side.trait}: " if side.trait else ""
            click.echo(f"  {'; '.join(side.clues)}\n    -> {trait}{', '.join(side.suspects)}")
    for remark in remarks(file, case):
        click.echo(f"\n{remark}")
    click.echo(
        f"\nA SOLO game takes {segments_a_game(file):.1f} segments (the mean of {GAMES}); "
        f"the default case takes {segments_a_game(None):.1f}."
    )
    click.echo(f"Ready to play. Players pick it with: NEW {name}")
