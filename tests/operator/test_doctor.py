import threading
import time
from dataclasses import dataclass

import pytest
from click.testing import CliRunner
from werkzeug.serving import make_server
from werkzeug.utils import redirect
from werkzeug.wrappers import Response

from smsgame.app import App
from smsgame.cli import cli
from smsgame.doctor import database
from smsgame.sandbox.carrier.twilio import SandboxCarrier

ANN = "+12025550101"
ABOUT_US = {"SMSGAME_OPERATOR": "Ann", "SMSGAME_CONTACT": "ann@example.com"}


@dataclass
class Deployment:
    carrier: SandboxCarrier
    app: App
    http: object
    database_url: str

    def doctor(self, **env):
        env = self.carrier.environment() | ABOUT_US | {"DATABASE_URL": self.database_url} | env
        return CliRunner().invoke(cli, ["doctor"], env=env, catch_exceptions=False)

    def failures(self, **env):
        result = self.doctor(**env)
        assert result.exit_code == 1
        return "\n".join(line for line in result.output.splitlines() if line.startswith("FAIL"))

    def notes(self, **env):
        result = self.doctor(**env)
        assert result.exit_code == 0
        return "\n".join(line for line in result.output.splitlines() if line.startswith("note"))

    def answer_with(self, monkeypatch, resources):
        """Have Twilio give these instead, by path. None is a 404."""
        usual = self.carrier.account.resource
        monkeypatch.setattr(
            self.carrier.account,
            "resource",
            lambda path, query: resources.get(path, usual(path, query)),
        )


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def messaging_service():
    return False


@pytest.fixture
def live(tmp_path, monkeypatch, messaging_service):
    """A healthy server, connected to the sandbox carrier."""
    monkeypatch.chdir(tmp_path)  # away from any .env
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    http = make_server("127.0.0.1", 0, None, threaded=True)
    url, database_url = f"http://127.0.0.1:{http.port}", f"sqlite:///{tmp_path}/game.db"
    with SandboxCarrier(url, messaging_service=messaging_service) as carrier:
        app = App(carrier.settings(database_url=database_url))
        http.app = app.wsgi
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        app.start()
        eventually(lambda: app.wsgi.test_client().get("/healthz").json["ok"])
        yield Deployment(carrier, app, http, database_url)
        app.stop()
        http.shutdown()
        http.server_close()


@pytest.mark.parametrize("messaging_service", [False, True])
def test_a_healthy_server_passes_every_check_and_nobody_is_texted(live):
    result = live.doctor()
    assert result.exit_code == 0
    assert [line[:2] for line in result.output.splitlines()[:10]] == ["ok"] * 10
    assert live.carrier.account.token not in result.output
    assert not live.carrier.phones.threads()


def test_missing_settings_are_all_named(live):
    result = live.doctor(TWILIO_AUTH_TOKEN=None, SMSGAME_PUBLIC_URL=None)
    assert result.exit_code == 1
    assert "TWILIO_AUTH_TOKEN is missing" in result.output
    assert "SMSGAME_PUBLIC_URL is missing" in result.output


def test_a_misspelt_setting_and_a_broken_case_are_pointed_out(live, tmp_path):
    (tmp_path / ".env").write_text("SMSGAME_DAILY_SEGMENT=50\n")
    (tmp_path / "party.toml").write_text("title = 'Cake'")
    result = live.doctor(SMSGAME_CASES=str(tmp_path))
    assert result.exit_code == 1
    assert "Did you mean SMSGAME_DAILY_SEGMENTS?" in result.output
    assert "party.toml cannot be played" in result.output


def test_a_wrong_token_fails_at_twilio_and_at_the_server(live):
    failures = live.failures(TWILIO_AUTH_TOKEN="wrong")
    assert "Twilio refused the credentials" in failures
    assert "refused a signed request" in failures


def test_each_fault_in_the_account_comes_with_its_fix(live):
    account = live.carrier.account
    account.profile["type"] = "Trial"
    account.number["capabilities"]["sms"] = False
    account.number["sms_url"] = f"{live.carrier.public_url}/sms"  # right, but with no retries
    failures = live.failures()
    for fix in ("Upgrade", "Buy a number with SMS", "Run smsgame connect"):
        assert fix in failures
    account.profile["status"] = "suspended"
    assert "suspended" in live.failures()
    assert "Set TWILIO_PHONE_NUMBER" in live.failures(TWILIO_PHONE_NUMBER="+12025550199")
    live.carrier.faults.down = True
    assert "Twilio did not answer" in live.failures()


@pytest.mark.parametrize("messaging_service", [True])
def test_the_number_must_be_in_the_messaging_service(live):
    live.carrier.account.service_numbers.clear()
    assert "Sender Pool" in live.failures()


def test_a_paid_account_is_not_ready_until_its_profile_is_approved(live, monkeypatch):
    account = live.carrier.account
    account.compliance_profile["status"] = "pending-review"
    assert "primary compliance profile" in live.failures()
    account.profile["owner_account_sid"] = "AC" + "0" * 32
    assert "parent's profile" in live.notes()
    live.answer_with(monkeypatch, {"/v1/CustomerProfiles": None})
    assert "could not be read" in live.notes()


@pytest.mark.parametrize("messaging_service", [True])
def test_a_service_that_takes_the_texts_is_found_without_the_setting(live):
    account, unset = live.carrier.account, {"TWILIO_MESSAGING_SERVICE_SID": None}
    account.number["sms_url"] = account.service["inbound_request_url"]
    account.service["inbound_request_url"] = None
    assert f"Service {account.service_sid} it is not set" in live.failures(**unset)
    account.service["use_inbound_webhook_on_number"] = True
    assert not live.notes(**unset)


def test_a_webhook_with_other_retries_still_works_and_gets_a_note(live):
    live.carrier.account.number["sms_url"] = f"{live.carrier.public_url}/sms#rc=3&rp=ct,rt,5xx"
    assert "Run smsgame connect again" in live.notes()
    live.carrier.text(ANN, "NEW Ann")
    live.carrier.phones.wait_for(ANN, "JOIN")


def test_a_shared_key_is_named_only_if_it_signs_our_webhooks(live, monkeypatch):
    live.carrier.account.shared_key_prefix = "https://other.example.com/"
    assert not live.notes()
    live.carrier.account.shared_key_prefix = f"{live.carrier.public_url}/sms/"  # callbacks only
    assert "SHA-256" in live.failures()
    live.answer_with(monkeypatch, {"/v1/Webhooks/Rules": None})
    assert not live.notes()


def test_a_closer_webhook_rule_lifts_a_default_shared_key(live, monkeypatch):
    rules = [{"settings": [{"settingId": "key"}]}]
    resources = {
        "/v1/Webhooks/Rules": {"rules": rules},
        "/v1/Webhooks/Settings/key": {"signature": {"algorithm": "HMAC_SHA256"}},
        "/v1/Webhooks/Settings/plain": {"signature": None},
    }
    live.answer_with(monkeypatch, resources)
    assert "shared key" in live.failures()
    rules.append({"prefix": f"{live.carrier.public_url}/", "settings": [{"settingId": "plain"}]})
    assert not live.notes()
    rules.append({"value": f"{live.carrier.public_url}/sms", "settings": [{"settingId": "key"}]})
    assert "shared key" in live.failures()


def test_a_missing_contact_is_noted_only_for_a_number_that_must_be_registered(live):
    assert "Set SMSGAME_CONTACT before" in live.notes(SMSGAME_CONTACT=None)
    abroad = live.doctor(SMSGAME_CONTACT=None, TWILIO_PHONE_NUMBER="+61255550100")
    assert "Serving phones in AU" in abroad.output
    assert "SMSGAME_CONTACT" not in abroad.output


def test_a_public_url_that_leads_elsewhere_is_told_apart(live):
    live.http.app = Response("Bad gateway", 502)
    assert "Something else answers" in live.failures()
    live.http.app = redirect("/moved")
    assert "redirects to /moved" in live.failures()
    live.http.shutdown()
    live.http.server_close()
    assert "Nothing answers" in live.failures()


def test_a_server_on_another_database_is_not_this_server(live, tmp_path):
    other = App(live.carrier.settings(database_url=f"sqlite:///{tmp_path}/other.db"))
    live.http.app = other.wsgi
    assert "another database" in live.failures()


def test_a_database_that_was_never_migrated_is_reported(live, tmp_path):
    (tmp_path / "empty.db").touch()
    assert "to migrate" in live.failures(DATABASE_URL=f"sqlite:///{tmp_path}/empty.db")


def test_a_stale_heartbeat_is_reported(live, monkeypatch):
    monkeypatch.setattr(database, "STALE_SECONDS", -60)
    assert "No heartbeat" in live.failures()


def test_recent_delivery_errors_come_with_advice(live):
    live.carrier.faults.bounce[ANN] = 30034
    live.carrier.text(ANN, "NEW Ann")
    eventually(lambda: "error 30034" in live.doctor().output)
    assert "10DLC" in live.failures()
