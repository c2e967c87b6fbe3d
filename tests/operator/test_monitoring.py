from types import SimpleNamespace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from smsgame.carriers.twilio.failures import fate_of
from smsgame.sandbox.offline import NUMBER, Offline
from smsgame.settings import Settings, made_up
from smsgame.web import create_app
from smsgame.web.health import STALE_OUTBOX_SECONDS, STALE_SWEEP_SECONDS

ANN = "+12025550101"


@pytest.fixture
def world():
    world = Offline()
    world.service.sweep()
    return world


def client(world, token=None):
    settings = made_up(
        Settings,
        twilio_account_sid="AC0",
        twilio_auth_token="token",
        twilio_phone_number=NUMBER,
        smsgame_public_url="https://game.example.com",
        smsgame_metrics_token=token,
    )
    return create_app(settings, world.service).test_client()


def problems(world):
    answer = client(world).get("/healthz")
    assert answer.status_code == (503 if answer.json["problems"] else 200)
    return answer.json["problems"]


def test_health_fails_while_the_sweep_is_stale(world):
    assert problems(world) == []
    world.wall += STALE_SWEEP_SECONDS + 1
    assert problems(world) == ["the sweep is stale"]
    world.service.sweep()
    assert problems(world) == []


def test_health_fails_while_the_outbox_is_stale(world):
    world.receive(ANN, "NEW Ann")
    assert problems(world) == []
    world.now += STALE_OUTBOX_SECONDS + 1
    assert problems(world) == ["the outbox is stale"]
    world.drain()
    assert problems(world) == []


def test_health_fails_while_twilio_is_down(world):
    world.service.watch_carrier(SimpleNamespace(is_up=lambda: False))
    assert problems(world) == ["Twilio is not taking texts"]


def test_metrics_do_not_exist_until_a_token_is_set(world):
    assert client(world).get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Bearer é", "Token sesame"])
def test_metrics_need_the_token(world, header):
    answer = client(world, "sesame").get("/metrics", headers={"Authorization": header})
    assert (answer.status_code, answer.text) == (401, "")


@pytest.mark.parametrize("token", ["sesame", "c2Vz+/YW1lMQ=="])
def test_metrics_count_games_and_texts_and_name_no_one(world, token):
    [sent] = world.text(ANN, "NEW Ann")
    world.service.learn_fate(sent.id, fate_of(30007))
    world.receive("+12025550102", "NEW Bob")
    world.now += 5
    page = client(world, token).get("/metrics", headers={"Authorization": f"Bearer {token}"}).text
    figures = {
        sample.name.removeprefix("smsgame_") + "".join(sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }
    assert figures == {
        "tables_open": 2,
        "tables_set_aside": 0,
        "outbox_texts": 1,
        "outbox_lag_seconds": 5,
        "sweep_age_seconds": 0,
        "twilio_up": 1,
        "segments_today": sent.segments,
        "segments_budget": world.settings.smsgame_daily_segments,
        "texts_received_today": 2,
        "delivery_errors30007": 1,
    }
