"""`smsgame simulate`."""

import json

import click

_ROWS = (
    ("Turns, median / 95th percentile", "{turns_median:.0f} / {turns_p95:.0f}"),
    ("Waking hours, median / 95th", "{waking_hours_median:.1f} / {waking_hours_p95:.1f}"),
    ("Games within 13 waking hours", "{within_13_hours:.0%}"),
    ("Games solved", "{solved_share:.0%}"),
    ("Turns played by deputies", "{deputy_share:.1%}"),
    ("Segments out, a turn", "{segments_per_turn:.2f}"),
    ("Segments out / in, a game", "{segments_out_per_game:.0f} / {segments_in_per_game:.0f}"),
    ("Turn prompts within two segments", "{prompts_within_two_segments:.1%}"),
    ("Longest text, in segments", "{longest_text_segments}"),
    ("Dollars a game", "${dollars_per_game:.2f}"),
)


@click.command(context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(1, 100_000), default=200, help="How many to play.")
@click.option("--players", type=click.IntRange(2, 5), default=4, help="People at the table.")
@click.option("--planners", type=click.IntRange(0, 5), default=0, help="How many plan ahead.")
@click.option("--bad", is_flag=True, help="Play Bad Cop.")
@click.option("--quick", is_flag=True, help="Play the quick variant.")
@click.option(
    "--pace",
    type=click.Choice(["live", "day", "slow"], case_sensitive=False),
    default="day",
    help="The table's clocks.",
)
@click.option(
    "--delay",
    type=click.FloatRange(0.01, 1440),
    help="Median minutes to answer a text.  [default: 10, or 0.25 when live]",
)
@click.option("--seed", type=int, default=0, help="The same seed gives the same games.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
def simulate(
    games: int,
    players: int,
    planners: int,
    bad: bool,
    quick: bool,
    pace: str,
    delay: float | None,
    seed: int,
    as_json: bool,
) -> None:
    """Estimate how long games take and what they cost.

    Simulated people play through the real texts on a virtual clock, under your settings for
    paces, quiet hours and prices. Nothing is sent or stored.
    """
    from rich.console import Console
    from rich.progress import track

    from smsgame.sandbox import simulation
    from smsgame.sandbox.offline import Offline
    from smsgame.sandbox.report import KINDS, summarise
    from smsgame.settings import GameSettings, load
    from smsgame.table.pace import MINUTE, Pace

    if planners > players:
        raise click.BadParameter("there are more planners than players", param_hint="--planners")
    settings = load(GameSettings)
    delay = delay or (0.25 if pace == Pace.LIVE else 10)
    scenario = simulation.Scenario(players, planners, bad, quick, Pace(pace), delay * MINUTE)
    played = simulation.simulate(Offline.like(settings, seed), scenario, games, seed)
    console = Console(stderr=True)
    progress = track(played, "Playing", games, console=console, disable=not console.is_terminal)
    figures = summarise(progress, settings)
    assumption = (
        f"Assumed, not measured: people answer after a log-normal delay (median {delay:g} minutes, "
        f"sigma {simulation.DELAY_SIGMA}), pick any line of a menu, are new to the game, "
        "and ask for no look-ups."
    )
    if as_json:
        click.echo(json.dumps({**figures, "assumption": assumption}))
        return
    for label, form in _ROWS:
        click.echo(f"{label:<34}{form.format(**figures)}")
    click.echo("\nSegments out a turn, by kind of text")
    for kind in KINDS:
        click.echo(f"  {kind:<32}{figures[f'segments_per_turn_{kind}']:.2f}")
    prices = (
        f"${settings.smsgame_segment_price} a segment out, ${settings.smsgame_inbound_price} in"
    )
    click.echo(f"\n{games} games at {prices}.\n{assumption}")
