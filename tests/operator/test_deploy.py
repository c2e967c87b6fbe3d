import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import urllib3

from bench.servers import spare_port
from smsgame.errors import OperatorError
from smsgame.sandbox.carrier.twilio import SandboxCarrier
from smsgame.settings import Settings, load, setting_names

ROOT = Path(__file__).parents[2]
ANN = "+12025550101"
REQUIRED = {
    "TWILIO_ACCOUNT_SID": "AC0",
    "TWILIO_AUTH_TOKEN": "token",
    "TWILIO_PHONE_NUMBER": "+12025550100",
    "SMSGAME_PUBLIC_URL": "https://game.example.com",
}
PHONE = {
    "ANDROID_GATEWAY_URL": "http://127.0.0.1:8080",
    "ANDROID_GATEWAY_USER": "sms",
    "ANDROID_GATEWAY_PASSWORD": "hunter2",
    "ANDROID_GATEWAY_NUMBER": "+12025550100",
}


def write_env(folder, values, **options):
    lines = "".join(f"{name}={value}\n" for name, value in values.items())
    (folder / ".env").write_text(lines, **options)


def run(command, **env):
    """As a platform would: through a shell, with the project's scripts on the path."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "no_proxy": "127.0.0.1"} | env
    return subprocess.Popen(
        f"exec {command}", shell=True, env=env, stderr=subprocess.PIPE, text=True
    )


def test_the_procfile_releases_serves_and_stops_cleanly(folder):
    commands = dict(line.split(": ") for line in (ROOT / "Procfile").read_text().splitlines())
    port = spare_port()
    with SandboxCarrier(f"http://127.0.0.1:{port}") as carrier:
        env = carrier.environment() | {"PORT": str(port)}
        with run(commands["release"], **env) as release:
            assert release.wait(60) == 0
        assert (folder / "smsgame.db").exists()
        with run(commands["web"], **env) as web:
            try:
                patiently = urllib3.Retry(300, backoff_factor=0.1, backoff_max=0.1)
                assert urllib3.request("GET", carrier.public_url, retries=patiently).status == 200
                carrier.text(ANN, "SOLO Ann")
                carrier.phones.wait_for(ANN, "Good Cop")
            finally:
                web.terminate()
                _, log = web.communicate(timeout=30)
    assert web.returncode == 0
    assert ANN not in log


def test_on_heroku_a_release_without_postgresql_fails_with_one_line(folder):
    with run("smsgame migrate", DYNO="release.1") as release:
        [line] = release.stderr.read().splitlines()
    assert release.returncode == 1
    assert "Add PostgreSQL" in line
    assert not list(folder.iterdir())


def test_app_json_asks_for_real_settings_and_every_required_one():
    env = json.loads((ROOT / "app.json").read_text())["env"]
    assert env.keys() <= setting_names()
    assert {name for name in env if env[name].get("required", True)} == REQUIRED.keys()


def test_the_example_env_lacks_only_the_required_four(folder):
    example = (ROOT / ".env.example").read_text()
    assert set(re.findall(r"^(\w+)=", example, re.MULTILINE)) <= setting_names()
    (folder / ".env").write_text(example)
    with pytest.raises(OperatorError) as refused:
        load(Settings)
    assert set(re.findall(r"(\w+) is missing", str(refused.value))) == REQUIRED.keys()


def documented_defaults():
    """Those of every setting, and those that differ with a phone."""
    parts = (ROOT / "docs" / "settings.md").read_text().split("## With an Android phone")
    return [dict(re.findall(r"^\| `(\w+)` \| `?(.+?)`? \|", part, re.MULTILINE)) for part in parts]


def test_the_settings_page_lists_every_setting_with_its_true_default(folder):
    listed, _ = documented_defaults()
    assert listed.keys() == setting_names()
    assert {name for name in listed if listed[name] == "required"} == REQUIRED.keys()
    write_env(folder, REQUIRED)
    bare = load(Settings)
    write_env(
        folder, {name: v for name, v in listed.items() if v not in ("none", "instead")} | REQUIRED
    )
    assert in_effect(load(Settings)) == in_effect(bare)


def test_the_settings_page_gives_a_phones_true_defaults(folder):
    listed, differing = documented_defaults()
    assert {name for name in listed if listed[name] == "instead"} == PHONE.keys()
    write_env(folder, PHONE)
    bare = load(Settings)
    values = {name: v for name, v in listed.items() if v not in ("none", "required")}
    write_env(folder, values | differing | PHONE)
    assert in_effect(load(Settings)) == in_effect(bare)


def in_effect(settings):
    derived = {"smsgame_live", "smsgame_day", "smsgame_slow", "smsgame_host"}
    return settings.model_dump(exclude=derived), settings.times(), settings.host


def test_an_env_file_from_notepad_loads_or_is_told_why_not(folder):
    write_env(folder, REQUIRED, encoding="utf-8-sig", newline="\r\n")
    assert load(Settings).twilio_account_sid == "AC0"
    write_env(folder, REQUIRED, encoding="utf-16")
    with pytest.raises(OperatorError, match="not UTF-8"):
        load(Settings)
