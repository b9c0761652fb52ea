"""A throw-away PostgreSQL and Redis on loopback.

`python -m tests.support.services pytest tests/games/live` runs a command with both.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.server import free_port, wait_until


def postgresql_programs():
    """The folder that holds initdb, or None. Debian keeps it off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return found[-1] and Path(found[-1]).resolve().parent


def are_installed():
    return os.name == "posix" and bool(postgresql_programs() and shutil.which("redis-server"))


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Service:
    """Runs inside a `with` block, where `stop()` and `start()` keep its port and its data."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="rummy-service-"))
        self.user = None
        self._process = None

    def is_ready(self):
        return is_listening(self.port)

    def start(self):
        log = self.folder / "log"
        with log.open("ab") as stream:
            self._process = subprocess.Popen(
                self.command(), cwd=self.folder, user=self.user, stdout=stream, stderr=stream
            )
        wait_until(lambda: self._process.poll() is not None or self.is_ready(), "a service")
        assert self._process.poll() is None, log.read_text()

    def stop(self):
        self._process.send_signal(self.stop_signal)
        self._process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class PostgreSQL(Service):
    stop_signal = signal.SIGINT  # Its "fast" shutdown, which does not wait for clients.

    def __init__(self, durable=False):
        super().__init__()
        # A test's rows are never committed, so statistics would call its tables empty, and mislead.
        self.options = [] if durable else ["--fsync=off", "--autovacuum=off"]
        self.programs = postgresql_programs()
        self.url = f"postgres://rummy@127.0.0.1:{self.port}/postgres"
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.user = "postgres"
            shutil.chown(self.folder, self.user)
        initdb = [self.programs / "initdb", "--auth=trust", "--username=rummy", "--no-sync"]
        initdb += ["--encoding=UTF8", "--locale=C.UTF-8", "data"]
        subprocess.run(initdb, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        listen = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self.programs / "postgres", "-D", "data", *listen, *self.options]

    def is_ready(self):
        ask = [self.programs / "pg_isready", "--quiet", "--dbname", self.url]
        return subprocess.call(ask) == 0


if __name__ == "__main__":
    with PostgreSQL() as postgresql, Redis() as redis:
        shared = {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, **shared}))
