import pytest

from smsgame.carriers.twilio.signature import Signatures

FIELDS = {"From": "+12025550101", "Body": "steal Zoë green"}
OURS = Signatures("token", "https://game.example.com")


def test_a_signature_covers_the_token_the_url_and_every_field():
    signature = OURS.sign("/sms?a=1", FIELDS)
    assert OURS.valid("/sms?a=1", FIELDS, signature)
    assert not OURS.valid("/sms?a=2", FIELDS, signature)
    assert not OURS.valid("/sms?a=1", FIELDS | {"NumMedia": "0"}, signature)
    assert not Signatures("other", "https://game.example.com").valid("/sms?a=1", FIELDS, signature)


def test_twilio_may_sign_with_the_port_added():
    theirs = Signatures("token", "https://game.example.com:443")
    assert OURS.valid("/sms", FIELDS, theirs.sign("/sms", FIELDS))


@pytest.mark.parametrize("signature", [None, "", "é" * 28, "nonsense"])
def test_a_missing_or_garbled_signature_is_refused_without_an_error(signature):
    assert not OURS.valid("/sms", FIELDS, signature)
