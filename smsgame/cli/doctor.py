"""`smsgame doctor`: find out why texts are not getting through."""

import sys

import click


@click.command()
def doctor() -> None:
    """Check the whole set-up, and say how to fix what is wrong.

    Checks the settings, the database, the scheduler, and the last day's delivery errors. With
    Twilio, also the account, number and webhook, and that the public URL reaches this server. With
    an Android phone, its address, credentials, app version, order, battery and clock.

    Run it while the server is running, with the same settings. It sends no text, and exits with 1
    if a check fails.
    """
    from smsgame.doctor import examine, last_check
    from smsgame.findings import Verdict

    colours = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FAIL: "red"}
    failures = 0
    for finding in examine():
        verdict = click.style(f"{finding.verdict:4}", fg=colours.get(finding.verdict), bold=True)
        click.echo(f"{verdict}  {finding.subject:11}  {finding.text}")
        failures += finding.verdict is Verdict.FAIL
    if failures:
        click.echo(f"\n{failures} to fix. Start at the top: one fault can cause the others.")
        sys.exit(1)
    click.echo(f"\nNothing to fix. {last_check()}")
