"""The real server in a process of its own."""

import atexit
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from django.db import connection

ROOT = Path(__file__).resolve().parents[2]
HOST = "rummy.test"
PATIENCE = 90


def free_port():
    """On Linux it stays reserved, so no other test is given it before its server has started."""
    probe = socket.socket()
    probe.bind(("127.0.0.1", 0))
    port = probe.getsockname()[1]
    if sys.platform == "linux":
        # A server that sets this too, as all of ours do, can listen there all the same.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        atexit.register(probe.close)
    else:
        probe.close()
    return port


def wait_until(condition, what="the condition", patience=PATIENCE):
    """Poll until `condition()` is true, and return what it gave."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {patience} s in vain for {what}"
        time.sleep(0.05)
    return result


def database_url():
    """DATABASE_URL for another process that is to use this process's test database."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


class Server:
    """`manage.py start` on a free port, with `folder` as its data folder.

    `url` is for browsers: plain HTTP under a name that is not localhost, as on a home network.
    `local_url` and `socket_url` are for Python clients.
    """

    def __init__(self, folder, **environment):
        self.folder = folder
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}"
        self.local_url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}"
        self.environment = {"RUMMY_DATA_DIR": str(folder), "PYTHONUTF8": "1", **environment}
        self.overrides = {}
        self.checkout = ROOT
        self._log = folder / f"server-{self.port}.log"
        self._process = None

    @property
    def log(self):
        return self._log.read_text("utf-8") if self._log.exists() else ""

    @property
    def is_running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def pid(self):
        return self._process.pid

    def start(self, *arguments, **overrides):
        """Return once it listens. `overrides` are environment variables for this run only."""
        self.overrides = overrides
        seen = len(self.log)
        command = [sys.executable, "manage.py", "start", "--port", str(self.port), *arguments]
        environment = {**os.environ, **self.environment, **overrides}
        environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                command, cwd=self.checkout, env=environment, stdout=log, stderr=log
            )
        wait_until(lambda: "Ctrl+C" in self.log[seen:] or not self.is_running, "the server")
        assert self.is_running, f"The server did not start:\n{self.log[seen:]}"
        return self

    def stop(self):
        """Kill it without warning, as a crash would."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()

    def restart(self, **overrides):
        self.stop()
        return self.start(**overrides)
