"""`smsgame connect`: tell Twilio where this server is."""

import click

from smsgame.errors import OperatorError


@click.command()
@click.option("--yes", "-y", is_flag=True, help="Change the webhook without asking.")
def connect(yes: bool) -> None:
    """Point your Twilio number at this server.

    Sets the number's webhook to SMSGAME_PUBLIC_URL/sms, with retries switched on. If
    TWILIO_MESSAGING_SERVICE_SID is set, the service's webhook is changed instead: set it if your
    number belongs to a service, as one registered for US 10DLC does.

    Shows the old and new values first. Run it again whenever the public URL changes.
    """
    from smsgame.carrier.account import Account, Webhook
    from smsgame.carrier.failures import SendError
    from smsgame.carrier.webhooks import inbound_url
    from smsgame.settings import Settings, load

    settings = load(Settings)
    account = Account(settings)
    new = Webhook(inbound_url(settings.smsgame_public_url))
    try:
        old = account.webhook()
        if old == new:
            click.echo(f"Texts to {account.receiver} already go to {new.url}")
            return
        click.echo(f"Webhook for texts to {account.receiver}\n  old: {old}\n  new: {new}")
        if not yes:
            click.confirm("Change it?", abort=True)
        account.set_webhook(new.url)
    except SendError as error:
        raise OperatorError(str(error)) from None
    click.echo("Connected. With the server running, check everything: smsgame doctor")
