"""`smsgame connect`: set the carrier up for this server."""

import click


@click.command()
@click.option("--yes", "-y", is_flag=True, help="Make the change without asking.")
def connect(yes: bool) -> None:
    """Set your Twilio number or Android phone up for this server.

    With Twilio, sets the number's webhook to SMSGAME_PUBLIC_URL/sms, with retries switched on. If
    a Messaging Service takes the number's texts, as after US 10DLC registration, the service's
    webhook is changed instead. Run it again whenever the public URL changes.

    With an Android phone, has the app send texts first in, first out.

    Shows the old and new values first.
    """
    from smsgame.carriers.choice import kit_for
    from smsgame.settings import Settings, load

    change = kit_for(load(Settings)).connection()
    click.echo(change.description)
    if change.make:
        if not yes:
            click.confirm("Change it?", abort=True)
        change.make()
        click.echo("Connected. With the server running, check everything: smsgame doctor")
