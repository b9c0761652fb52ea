"""The processes of one set-up. The driver starts them all, and harms no others."""

import os
import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from benchmarks.support.server import Server
from tests.support.services import PostgreSQL, Redis

SERVERS = {"embedded": 1, "shared": 2}
QUICK_PLAY = {"RUMMY_BOT_PAUSE": "0", "RUMMY_NEXT_DEAL": "2", "RUMMY_WORKERS": "1"}


class Rig:
    postgresql: PostgreSQL
    redis: Redis

    def __init__(self, set_up: str, folder: Path) -> None:
        self.set_up, self.folder = set_up, folder
        # Only those that listen, so that nothing is sent to a port that is no longer ours.
        self.servers: list[Server] = []
        self._started: list[Server] = []

    def start_server(self) -> None:
        server = Server(**QUICK_PLAY)
        self._started.append(server)
        server.start()
        self.servers.append(server)

    def kill_server(self, server: Server) -> None:
        self.servers.remove(server)
        server.kill()

    def kill_servers(self) -> None:
        self.servers.clear()
        for server in self._started:
            server.kill()

    def kill_workers(self) -> int:
        workers = [pid for server in self.servers for pid in _workers_of(server.pid)]
        for pid in workers:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        return len(workers)


@contextmanager
def rig_for(set_up: str) -> Iterator[Rig]:
    """Point this process's environment at new, empty services. Set Django up inside the block."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="rummy-faults-"))
        rig = Rig(set_up, Path(folder))
        os.environ.update(RUMMY_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="")
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rummy_site.settings")
        if set_up == "shared":
            rig.postgresql = stack.enter_context(PostgreSQL())
            rig.redis = stack.enter_context(Redis())
            os.environ.update(DATABASE_URL=rig.postgresql.url, REDIS_URL=rig.redis.url)
        stack.callback(rig.kill_servers)
        for _ in range(SERVERS[set_up]):
            rig.start_server()
        yield rig


def _workers_of(parent: int) -> Iterator[int]:
    """Its other children only tidy up after the pools."""
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_child = f"\nPPid:\t{parent}\n" in (process / "status").read_text()
            if is_child and b"LokyProcess" in (process / "cmdline").read_bytes():
                yield int(process.name)
