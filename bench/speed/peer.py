"""RapidSMS under gunicorn, installed once into an environment of its own."""

import os
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

from bench.servers import Server
from bench.speed.load import Run, post_all, webhook
from bench.speed.recording import Script

_ROOT = Path(__file__).parents[2]
_REQUIREMENTS = Path(__file__).with_name("peer_site") / "requirements.txt"
_ENVIRONMENT = _ROOT / ".venv" / "rapidsms"
_PYTHON = str(_ENVIRONMENT / "bin" / "python")
_SETTINGS = {"DJANGO_SETTINGS_MODULE": "bench.speed.peer_site.settings"}
_SERVE = (_PYTHON, "-m", "gunicorn", "--workers=2", "django.core.wsgi:get_wsgi_application()")


def echo(scripts: list[Script]) -> Run:
    """Have the peer echo the very texts that we take as moves, from the same phones."""
    _install()
    with Server(_SETTINGS, command=_SERVE) as server:
        server.env["GUNICORN_CMD_ARGS"] = f"--bind=127.0.0.1:{server.port} --no-control-socket"
        subprocess.run(
            [_PYTHON, "-m", "django", "migrate", "--verbosity=0"],
            env={"PATH": os.defpath, "PYTHONPATH": str(_ROOT), **_SETTINGS},
            cwd=server.folder,
            check=True,
            timeout=60,
        )
        server.start()
        texts = [text for script in scripts for text in script.texts]
        # It stores a row for each phone that is new to it. Ours are all known too.
        phones = {text.phone for text in texts}
        post_all([server], [[webhook(phone, "echo hello") for phone in phones]])
        run = post_all(
            [server],
            [[webhook(t.phone, f"echo {t.body}") for t in script.texts] for script in scripts],
        )
        _check_log(server.folder / "peer.db", [*["hello"] * len(phones), *(t.body for t in texts)])
    return run


def _install() -> None:
    installed = _ENVIRONMENT / _REQUIREMENTS.name
    if installed.exists() and installed.read_text() == _REQUIREMENTS.read_text():
        return
    subprocess.run([sys.executable, "-m", "venv", "--clear", _ENVIRONMENT], check=True)
    subprocess.run(
        [_PYTHON, "-I", "-m", "pip", "install", "-qqr", _REQUIREMENTS], check=True, timeout=300
    )
    installed.write_text(_REQUIREMENTS.read_text())


def _check_log(database: Path, bodies: list[str]) -> None:
    with closing(sqlite3.connect(database)) as db:
        logged = Counter(db.execute("SELECT direction, text FROM messagelog_message"))
    owed = Counter(row for body in bodies for row in (("I", f"echo {body}"), ("O", body)))
    if logged != owed:
        raise RuntimeError(
            f"The peer's log lacks {(owed - logged).total()} of {owed.total()} texts"
        )
