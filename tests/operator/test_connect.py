import pytest
from click.testing import CliRunner

from smsgame.cli import cli
from smsgame.errors import OperatorError
from smsgame.sandbox.carrier.twilio import SandboxCarrier

OLD = "https://old.example.com/reply"
NEW = "https://game.example.com/sms#rc=5&rt=4000&rp=ct,rt,5xx"


@pytest.fixture(params=["number", "service"])
def twilio(request, tmp_path, monkeypatch):
    """An account whose texts go somewhere else."""
    monkeypatch.chdir(tmp_path)  # away from any .env
    service = request.param == "service"
    with SandboxCarrier("https://game.example.com", messaging_service=service) as carrier:
        carrier.account.number["sms_url"] = carrier.account.service["inbound_request_url"] = OLD
        yield carrier


def connect(twilio, *args, answer=None, **env):
    return CliRunner().invoke(cli, ["connect", *args], answer, env=twilio.environment() | env)


def test_it_shows_both_values_and_changes_the_webhook_once_agreed(twilio):
    result = connect(twilio, answer="y\n")
    assert result.exit_code == 0
    assert f"old: POST {OLD}\n  new: POST {NEW}\nChange it?" in result.output
    assert twilio.account.inbound_url() == NEW


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_nothing_changes_without_a_yes(twilio, answer):
    assert connect(twilio, answer=answer).exit_code == 1
    assert twilio.account.inbound_url() == OLD


def test_a_second_run_has_nothing_to_ask(twilio):
    connect(twilio, "--yes")
    result = connect(twilio)
    assert (result.exit_code, "already" in result.output) == (0, True)


def test_whatever_overrides_the_webhook_is_shown_and_cleared(twilio):
    twilio.account.number["sms_application_sid"] = "AP" + "0" * 32
    twilio.account.service["use_inbound_webhook_on_number"] = True
    assert "overridden by" in connect(twilio, "--yes").output
    assert twilio.account.inbound_url() == NEW
    assert twilio.account.service["inbound_request_url"] == OLD  # it defers to the number


def test_the_numbers_service_is_found_without_the_setting(twilio):
    assert connect(twilio, "--yes", TWILIO_MESSAGING_SERVICE_SID=None).exit_code == 0
    assert twilio.account.inbound_url() == NEW


@pytest.mark.parametrize("twilio", ["service"], indirect=True)
def test_other_numbers_that_would_be_redirected_are_named_first(twilio):
    twilio.account.service_numbers.append({"phone_number": "+12025550199"})
    assert "+12025550199.\nChange it?" in connect(twilio, answer="n\n").output


@pytest.mark.parametrize("twilio", ["service"], indirect=True)
def test_a_service_that_lacks_the_number_is_left_alone(twilio):
    twilio.account.service_numbers.clear()
    assert "Sender Pool" in str(connect(twilio, "--yes").exception)
    connect(twilio, "--yes", TWILIO_MESSAGING_SERVICE_SID=None)
    assert twilio.account.inbound_url() == NEW
    assert twilio.account.service["inbound_request_url"] == OLD


def test_a_wrong_token_is_explained(twilio):
    error = connect(twilio, TWILIO_AUTH_TOKEN="wrong").exception
    assert isinstance(error, OperatorError)
    assert "TWILIO_AUTH_TOKEN" in str(error)


def test_a_number_or_service_of_someone_elses_is_explained(twilio):
    if twilio.account.service_sid:
        name, value = "TWILIO_MESSAGING_SERVICE_SID", "MG" + "0" * 32
    else:
        name, value = "TWILIO_PHONE_NUMBER", "+12025550199"
    error = connect(twilio, **{name: value}).exception
    assert isinstance(error, OperatorError)
    assert name in str(error)
