"""A real `smsgame serve`, in its own process group and folder, on a spare loopback port."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import SystemRandom
from typing import Self

SERVE = (sys.executable, "-c", "from smsgame.cli import main; main()", "serve")


def spare_port() -> int:
    """From below the range given to clients, which could take it while its server restarts."""
    while True:
        port = SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Server:
    """It sees only `env`, which may be changed between starts. The port and folder stay.

    SMSGAME_PUBLIC_URL defaults to the server's own `url`, and the database to SQLite in `folder`.
    """

    def __init__(self, env: Mapping[str, str], *, command: Sequence[str] = SERVE) -> None:
        self._command = command
        self._temporary = tempfile.TemporaryDirectory(prefix="smsgame-server-")
        self._process: subprocess.Popen[bytes] | None = None
        self.folder = Path(self._temporary.name)
        self.port = spare_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {"SMSGAME_PUBLIC_URL": self.url, **env}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._temporary.cleanup()

    def start(self) -> None:
        self.launch()
        self.wait_until_answering()

    def launch(self) -> None:
        """Start without waiting."""
        fixed = {
            "PORT": str(self.port),
            "SMSGAME_HOST": "127.0.0.1",
            "PYTHONPATH": str(Path(__file__).parents[1]),
        }
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(
                self._command,
                env={"PATH": os.defpath, **self.env, **fixed},
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def wait_until_answering(self, seconds: float = 60) -> None:
        give_up_at = time.monotonic() + seconds
        while not self._answers():
            if not self.running or time.monotonic() > give_up_at:
                raise RuntimeError(f"The server did not start:\n{self.log}")
            time.sleep(0.05)

    def terminate(self) -> int:
        """Send SIGTERM to the first process, as a platform does, and return its exit code."""
        self.signal(signal.SIGTERM)
        return self.wait()

    def signal(self, number: int) -> None:
        """To the first process only."""
        if self._process:
            self._process.send_signal(number)

    def wait(self, seconds: float = 60) -> int:
        if self._process is None:
            raise RuntimeError("The server was never started")
        return self._process.wait(seconds)

    def kill(self) -> None:
        """Send SIGKILL to the whole group."""
        if self._process:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._process = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def pids(self) -> list[int]:
        """The live processes of its group. This reads /proc, so it needs Linux."""
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(ProcessLookupError):
                if self._process and os.getpgid(int(entry.name)) == self._process.pid:
                    found.append(int(entry.name))
        return sorted(found)

    @property
    def log(self) -> str:
        """All that it has printed, over every start."""
        return (self.folder / "log").read_text(errors="replace")

    def _answers(self) -> bool:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=5)
        try:
            connection.request("GET", "/healthz")
            connection.getresponse().read()
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()
        return True
