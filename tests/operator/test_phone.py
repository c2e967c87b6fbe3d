"""Setting up with an Android phone: its settings, `connect`, `doctor` and `serve`."""

import pytest
import urllib3
from click.testing import CliRunner

from bench.servers import spare_port
from smsgame.cli import cli
from smsgame.errors import OperatorError
from smsgame.sandbox.carrier.android import SandboxPhone
from smsgame.settings import GameSettings, Settings, load
from tests.operator.test_deploy import ANN, PHONE, REQUIRED, run, write_env


@pytest.fixture
def phone(folder):
    """Nothing but the stand-in listens at the address in `.env`, and nothing yet at its port."""
    with SandboxPhone() as phone:
        write_env(folder, phone.environment() | {"PORT": spare_port()})
        yield phone


def doctor(**env):
    """Each line's verdict and words, by its subject."""
    lines = CliRunner().invoke(cli, ["doctor"], env=env, catch_exceptions=False).output.splitlines()
    return {line[6:17].strip(): f"{line[:4].strip()}: {line[19:]}" for line in lines}


def test_both_carriers_are_refused_with_what_to_unset(folder):
    write_env(folder, REQUIRED | {"ANDROID_GATEWAY_PASSWORD": "hunter2"})
    with pytest.raises(OperatorError, match=r"Two carriers.*TWILIO_AUTH.* or ANDROID") as refused:
        load(Settings)
    assert "hunter2" not in str(refused.value)


def test_what_is_missing_is_named_for_the_carrier_that_was_begun(folder):
    with pytest.raises(OperatorError, match=r"(?s)TWILIO_AUTH_TOKEN is missing.*ANDROID_GATEWAY"):
        load(Settings)
    write_env(folder, {"ANDROID_GATEWAY_USER": "sms"})
    with pytest.raises(OperatorError, match="ANDROID_GATEWAY_URL is missing") as refused:
        load(Settings)
    assert "TWILIO" not in str(refused.value)


@pytest.mark.parametrize("typed", ["127.0.0.1", "127.0.0.1:8080", "http://127.0.0.1:8080/"])
def test_the_address_is_read_as_the_app_shows_it(folder, typed):
    write_env(folder, PHONE | {"ANDROID_GATEWAY_URL": typed})
    assert load(Settings).android_gateway_url == "http://127.0.0.1:8080"


@pytest.mark.parametrize(
    "typed", ["http://sms:hunter2@localhost", "localhost:x", "localhost/inbox"]
)
def test_more_than_an_address_is_refused(folder, typed):
    write_env(folder, PHONE | {"ANDROID_GATEWAY_URL": typed})
    with pytest.raises(OperatorError, match="ANDROID_GATEWAY_URL: give only") as refused:
        load(Settings)
    assert "hunter2" not in str(refused.value)


def test_a_phones_defaults_give_way_and_reach_every_command(folder):
    write_env(folder, PHONE)
    assert load(GameSettings).smsgame_daily_segments == load(Settings).smsgame_daily_segments < 1000
    given = {"SMSGAME_DAILY_SEGMENTS": 5, "SMSGAME_PUBLIC_URL": "https://game.example.com"}
    write_env(folder, PHONE | given)
    assert (load(Settings).smsgame_daily_segments, load(Settings).host) == (5, "0.0.0.0")


def test_connect_sets_the_order_once_agreed(phone, smsgame, refusal):
    assert "old: LIFO\n  new: FIFO" in CliRunner().invoke(cli, ["connect"], "n\n").output
    assert "ANDROID_GATEWAY_PASSWORD" in refusal("connect", "-y", ANDROID_GATEWAY_PASSWORD="wrong")
    assert phone.device.order == "LIFO"
    smsgame("connect", "--yes")
    assert phone.device.order == "FIFO"
    assert "already" in smsgame("connect")


@pytest.mark.parametrize(
    ("field", "value", "subject", "verdict", "fix"),
    [
        ("password", "changed", "credentials", "FAIL", "ANDROID_GATEWAY_PASSWORD"),
        ("version", "1.66.1", "app version", "FAIL", "install its latest release"),
        ("order", "LIFO", "order", "FAIL", "smsgame connect"),
        ("battery", 9, "battery", "FAIL", "plug it in"),
        ("charging", False, "battery", "note", "Plug it in"),
        ("clock_ahead", -90, "clock", "FAIL", "behind this machine"),
    ],
)
def test_doctor_gives_each_fault_its_fix(phone, field, value, subject, verdict, fix):
    phone.device.order = "FIFO"
    assert doctor()[subject].startswith("ok")
    setattr(phone.device, field, value)
    found = doctor()
    assert found[subject].startswith(verdict)
    assert fix in found[subject]
    assert phone.environment()["ANDROID_GATEWAY_PASSWORD"] not in str(found)


def test_doctor_says_when_the_phone_or_the_server_is_off(phone):
    phone.close()
    found = doctor()
    assert "check that the phone is on" in found["address"]
    assert found["order"].startswith("skip")
    assert "Start smsgame serve" in found["server"]


def test_four_settings_serve_a_game_on_loopback(phone, smsgame):
    smsgame("connect", "--yes")
    port = load(Settings).port
    with run("smsgame serve") as server:
        try:
            patiently = urllib3.Retry(300, backoff_factor=0.1, backoff_max=0.1)
            urllib3.request("GET", f"http://127.0.0.1:{port}", retries=patiently)
            phone.text(ANN, "SOLO Ann", sender=ANN[2:])
            phone.phones.wait_for(ANN, "Good Cop")
            assert "Nothing to fix" in smsgame("doctor")
        finally:
            server.terminate()
            _, log = server.communicate(timeout=30)
    assert server.returncode == 0
    assert "host=127.0.0.1" in log
    assert ANN[2:] not in log
    assert phone.device.password not in log
