"""A server in a process of its own, on loopback."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120
# A server prints this when it is ready; one that finds its port taken ends instead.
LISTENING = "Ctrl+C"
# Environment variables for SQLite and the single-process layer, whatever the shell has set.
EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}
STARVING_CYCLE_SECONDS = 0.2


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """`manage.py start`, by default on this process's data folder and database.

    It runs inside a `with` block, where `kill()` and `start()` keep its port.
    """

    program: tuple[str, ...] = ("manage.py", "start")
    root = ROOT

    def __init__(self, **environment: str) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}"
        self.environment = {**os.environ, "RUMMY_DAILY_CHORES": "0", **environment}
        self.folder = Path(self.environment["RUMMY_DATA_DIR"])
        self._log = self.folder / f"server-{self.port}.log"
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def log(self) -> str:
        return self._log.read_text("utf-8") if self._log.exists() else ""

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid

    @property
    def megabytes(self) -> float:
        """Resident memory, without the bot workers. Linux only."""
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    @property
    def processor_seconds(self) -> float:
        """Time that it has spent on a processor, in threads that have ended too. Linux only."""
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def start(self) -> None:
        """Return once it listens."""
        self.folder.mkdir(parents=True, exist_ok=True)
        seen, deadline = len(self.log), time.monotonic() + PATIENCE
        command = [sys.executable, *self.program, "--port", str(self.port)]
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                command, cwd=self.root, env=self.environment, stdout=log, stderr=log
            )
        while LISTENING not in self.log[seen:]:
            if not self.is_running or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log[seen:]}")
            time.sleep(0.05)

    def kill(self) -> None:
        """End it without warning, as a crash would."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()

    @contextmanager
    def starved(self, share: float) -> Iterator[None]:
        """Let it run for only this share of the time, as a much slower machine would."""
        process, is_over = self._process, threading.Event()
        assert process

        def stop_and_go() -> None:
            while not is_over.wait(STARVING_CYCLE_SECONDS * share):
                process.send_signal(signal.SIGSTOP)
                time.sleep(STARVING_CYCLE_SECONDS * (1 - share))
                process.send_signal(signal.SIGCONT)

        thread = threading.Thread(target=stop_and_go)
        thread.start()
        try:
            yield
        finally:
            is_over.set()
            thread.join()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
