"""Is the Twilio account ready to carry the game?"""

from collections.abc import Iterator

from smsgame.carrier.account import Account, Webhook
from smsgame.carrier.failures import SendError
from smsgame.carrier.webhooks import inbound_url
from smsgame.doctor.findings import Finding, fail, ok, skipped
from smsgame.errors import OperatorError
from smsgame.settings import Settings


def check_twilio(settings: Settings) -> Iterator[Finding]:
    account = Account(settings)
    try:
        standing = account.standing()
    except SendError as error:
        yield fail("credentials", str(error))
        yield from skipped("account", "number", "webhook")
        return
    yield ok("credentials", "Twilio accepts them.")

    if standing.status != "active":
        yield fail("account", f"It is {standing.status}. See Billing in Twilio's console.")
    elif standing.is_trial:
        yield fail("account", "A trial cannot send the game's texts. Upgrade in Twilio's console.")
    else:
        yield ok("account", "Active and paid.")

    try:
        yield _check_number(account, settings)
    except (SendError, OperatorError) as error:
        yield fail("number", str(error))
        yield from skipped("webhook")
        return
    try:
        yield _check_webhook(account, settings)
    except (SendError, OperatorError) as error:
        yield fail("webhook", str(error))


def _check_number(account: Account, settings: Settings) -> Finding:
    number = settings.twilio_phone_number
    if not account.number_can_text():
        return fail("number", f"{number} cannot text. Buy a number with SMS in Twilio's console.")
    if settings.twilio_messaging_service_sid and number not in account.service_numbers():
        return fail(
            "number",
            f"{number} is not in {account.receiver}. "
            "Add it to the service's Sender Pool in Twilio's console.",
        )
    return ok("number", f"{number} is yours and can text.")


def _check_webhook(account: Account, settings: Settings) -> Finding:
    found, wanted = account.webhook(), Webhook(inbound_url(settings.smsgame_public_url))
    if found == wanted:
        return ok("webhook", wanted.url)
    return fail("webhook", f"It is {found}, but should be {wanted}. Run smsgame connect.")
