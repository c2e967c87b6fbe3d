"""Is the Twilio account ready to carry the game?"""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urldefrag

from smsgame.carriers.twilio.account import Account, Standing, Webhook
from smsgame.carriers.twilio.failures import CallError
from smsgame.carriers.twilio.signature import SHARED_KEY_ADVICE
from smsgame.carriers.twilio.webhooks import inbound_url, status_url
from smsgame.errors import OperatorError
from smsgame.findings import Finding, fail, note, ok, skipped
from smsgame.settings import TwilioSettings

_NEEDS_PROFILE = (
    "Without an approved primary compliance profile, Twilio texts only numbers that you have "
    "verified. See Trust Hub in Twilio's console."
)


def check_registration(settings: TwilioSettings) -> Iterator[Finding]:
    about_you = {
        "SMSGAME_OPERATOR": settings.smsgame_operator,
        "SMSGAME_CONTACT": settings.smsgame_contact,
    }
    unset = " and ".join(name for name, value in about_you.items() if not value)
    if unset and settings.twilio_phone_number.startswith("+1"):
        yield note(
            "settings",
            f"Set {unset} before you register the number: reviewers look for who runs the game, "
            "and how to reach them.",
        )


def check_twilio(settings: TwilioSettings) -> Iterator[Finding]:
    account = Account(settings)
    try:
        standing = account.standing()
    except CallError as error:
        yield fail("credentials", str(error))
        yield from skipped("account", "number", "webhook")
        return
    yield ok("credentials", "Twilio accepts them.")
    yield _check_account(account, standing)

    try:
        yield _check_number(account, settings)
    except OperatorError as error:
        yield fail("number", str(error))
        yield from skipped("webhook")
        return
    try:
        yield _check_webhook(account, settings)
    except OperatorError as error:
        yield fail("webhook", str(error))
    yield from _check_signing(account, settings)


def _check_account(account: Account, standing: Standing) -> Finding:
    if standing.status != "active":
        return fail("account", f"It is {standing.status}. See Billing in Twilio's console.")
    if standing.is_trial:
        return fail("account", "A trial cannot send the game's texts. Upgrade in Twilio's console.")
    try:
        if account.has_approved_profile():
            return ok("account", "Active and paid, with an approved compliance profile.")
    except CallError:
        return note("account", f"Paid, but its profiles could not be read. {_NEEDS_PROFILE}")
    if standing.is_subaccount:
        return note("account", f"Paid, but its parent's profile cannot be seen. {_NEEDS_PROFILE}")
    return fail("account", f"Paid, but not yet approved. {_NEEDS_PROFILE}")


def _check_number(account: Account, settings: TwilioSettings) -> Finding:
    number = settings.twilio_phone_number
    if not account.number_can_text():
        return fail("number", f"{number} cannot text. Buy a number with SMS in Twilio's console.")
    return ok("number", f"{number} is yours and can text.")


def _check_webhook(account: Account, settings: TwilioSettings) -> Finding:
    found, wanted = account.webhook(), Webhook(inbound_url(settings.smsgame_public_url))
    about = f"Texts to {account.receiver()} go to"
    if found == wanted:
        return ok("webhook", f"{about} {wanted.url}")
    address, retries = urldefrag(found.url)
    if retries and replace(found, url=address) == Webhook(urldefrag(wanted.url).url):
        return note(
            "webhook",
            f"{about} {found.url}, which works but may lose a text when the server is slow. "
            "Run smsgame connect again.",
        )
    return fail(
        "webhook",
        f"For {account.receiver()} it is {found}, but should be {wanted}. Run smsgame connect.",
    )


def _check_signing(account: Account, settings: TwilioSettings) -> Iterator[Finding]:
    urls = inbound_url(settings.smsgame_public_url), status_url(settings.smsgame_public_url, "1")
    try:
        if any(account.signs_with_shared_key(urldefrag(url).url) for url in urls):
            yield fail("signature", SHARED_KEY_ADVICE)
    except CallError as error:
        if error.http_status not in (401, 403, 404):  # an account without Webhook Rules has none
            yield note("signature", f"Your Webhook Rules could not be read. {error}")
