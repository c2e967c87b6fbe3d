"""`smsgame play`."""

import sys

import click

_PHONE = "+12025550101"


@click.command()
@click.option("--name", default="Sam", show_default=True, help="What the game calls you.")
@click.option("--bad", is_flag=True, help="Play Bad Cop.")
@click.option("--case", default="", help="A case's name, as in NEW.")
@click.option("--seed", type=int, help="Repeat a deal.")
@click.option("--auto", is_flag=True, help="Watch: always take the first line of the menu.")
def play(name: str, bad: bool, case: str, seed: int | None, auto: bool) -> None:
    """Play against two bots in the terminal, through the same texts as by phone.

    Needs no Twilio account, and stores nothing. Ctrl-D leaves.
    """
    from smsgame.sandbox.offline import Offline
    from smsgame.settings import GameSettings, load
    from smsgame.writing.compose import Purpose

    offline = Offline.like(load(GameSettings), seed)
    cases = offline.service.runtime.cases
    if case and case.lower() not in cases:
        raise click.BadParameter(f"choose from {', '.join(cases)}", param_hint="--case")
    body = f"SOLO {name} {'BAD' * bad} {case}"
    while body:
        texts = offline.text(_PHONE, body.strip())
        for text in texts:
            click.secho(f"\n{text.body}\n", fg="cyan")
        purposes = [text.purpose for text in texts]
        if Purpose.ENDING in purposes:
            return
        click.echo("> ", nl=False)
        body = ("BLOCK" if Purpose.ALERT in purposes else "1") if auto else sys.stdin.readline()
        if auto or not sys.stdin.isatty():
            click.echo(body.strip())
