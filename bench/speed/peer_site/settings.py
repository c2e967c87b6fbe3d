"""The stock echo handler and message log, as durable as we are, and no middleware."""

import secrets

SECRET_KEY = secrets.token_hex()
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "bench.speed.peer_site.urls"
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "rapidsms",
    "rapidsms.contrib.handlers",
    "rapidsms.contrib.messagelog",
]
RAPIDSMS_HANDLERS = ["rapidsms.contrib.echo.handlers.echo.EchoHandler"]
INSTALLED_BACKENDS = {"http": {"ENGINE": "bench.speed.peer_site.outbound.NullBackend"}}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": "peer.db",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 15,
        },
    }
}
