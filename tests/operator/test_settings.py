"""Settings as people type them, and as Docker passes them on."""

from urllib.parse import quote

import pytest
from sqlalchemy import make_url

from smsgame.errors import OperatorError
from smsgame.settings import Settings, load
from tests.operator.test_deploy import REQUIRED

ANN, BOB = "+12025550101", "+12025550102"
PASSWORDS = ["p@ss", "@a@b@", "a/b", "a#b", "a:b", "100%", "a%zz", "a%ffb", "a?b=c", "a@b/c?d=e"]


@pytest.fixture
def given(folder, monkeypatch):
    def given(**values):
        with monkeypatch.context() as environment:
            for name, value in (REQUIRED | values).items():
                environment.setenv(name, value)
            return load(Settings)

    return given


@pytest.mark.parametrize("password", [*PASSWORDS, "[é] +'\"", "a@%41"])
@pytest.mark.parametrize("spelt", [str, lambda text: quote(text, safe="")], ids=["raw", "escaped"])
def test_any_password_reaches_the_database_whole(given, password, spelt):
    address = f"postgres://ann:{spelt(password)}@db.example:5433/game?sslmode=require"
    url = make_url(given(DATABASE_URL=address).database_url)
    assert (url.username, url.password, url.host, url.port) == ("ann", password, "db.example", 5433)
    assert (url.database, url.query) == ("game", {"sslmode": "require"})


@pytest.mark.parametrize(
    "address",
    [
        "ann@db.example/game",
        "/game?host=/run/postgresql",
        "ann:pw@[::1]:5432/game",
        "db.example:5432/game?user=ann@example&password=p@ss",
        "ann:pw@db.example/game?application_name=a@b",
    ],
)
def test_other_addresses_are_left_as_they_are(given, address):
    settings = given(DATABASE_URL=f"postgresql://{address}")
    assert settings.database_url == f"postgresql+psycopg://{address}"


@pytest.mark.parametrize("quoted", ['"{}"', "'{}'", "“{}”", ' "{}"  # a note', "{}\r"])
def test_quotes_come_off_every_kind_of_value(given, quoted):
    values = REQUIRED | {
        "DATABASE_URL": "postgres://ann:p@ss@db.example/game",
        "PORT": "8080",
        "SMSGAME_CASES": ".",
        "SMSGAME_COUNTRIES": "CA",
        "SMSGAME_HOSTS": f"{ANN},{BOB}",
        "SMSGAME_QUIET_HOURS": "off",
        "SMSGAME_LIVE__TURN": "60",
        "SMSGAME_METRICS_TOKEN": "",
    }
    assert given(**{name: quoted.format(values[name]) for name in values}) == given(**values)


@pytest.mark.parametrize("line", ['DATABASE_URL="postgres://a:hunter2@b/c', "SMSGAME_HOSTS: +1"])
def test_a_broken_line_of_env_is_refused_rather_than_skipped(given, folder, line):
    (folder / ".env").write_text(f"PORT=8000\n\n{line}\n")
    with pytest.raises(OperatorError, match=r"Line 3 .* not NAME=value") as refused:
        given()
    assert "hunter2" not in str(refused.value)


def test_quotes_inside_a_value_stay(given):
    assert given(SMSGAME_OPERATOR='"Ann" and "Bob"').smsgame_operator == '"Ann" and "Bob"'


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("TWILIO_AUTH_TOKEN", '"hunter2', "stray quote"),
        ("TWILIO_AUTH_TOKEN", "hunter2 # mine", "comment"),
        ("TWILIO_AUTH_TOKEN", '""', "is missing"),
        ("DATABASE_URL", "postgres://ann:hunter2/game", "@host is missing"),
        ("DATABASE_URL", "postgres://ann:hunter2@db.example:port/game", "port is not a number"),
        ("DATABASE_URL", "mysql://ann:hunter2@db.example/game", "postgresql://"),
        ("SMSGAME_HOSTS", f"{ANN}, 202 555 0102", "number 2: .* country code"),
        ("SMSGAME_HOSTS", ",", "leave it empty"),
    ],
)
def test_a_fault_is_named_and_its_value_is_not(given, name, value, cause):
    with pytest.raises(OperatorError, match=f"{name}.*{cause}") as refused:
        given(**{name: value})
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    "typed",
    ["+1 (202) 555-0101, +1.202.555.0102,", f"{ANN} {BOB}", f"{ANN};{BOB}", f'["{ANN}", "{BOB}"]'],
)
def test_hosts_are_read_as_people_type_numbers(given, typed):
    assert given(SMSGAME_HOSTS=typed).smsgame_hosts == {ANN, BOB}


def test_the_us_and_its_territories_serve_each_other(given):
    home = {"US", "PR", "VI", "GU", "AS", "MP"}
    assert given().countries() == home
    assert given(TWILIO_PHONE_NUMBER="+17875550100").countries() == home
    assert given(SMSGAME_COUNTRIES="ca").countries() == {"CA", *home}
    assert given(TWILIO_PHONE_NUMBER="+14165550100").countries() == {"CA"}
