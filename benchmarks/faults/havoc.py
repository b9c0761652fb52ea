"""Faults in processes. They are paced by moves, so a fast machine meets as many as a slow one."""

import asyncio
import os
import signal
from random import Random

from benchmarks.faults.plan import Plan, Problem, Report
from benchmarks.faults.rig import Rig
from benchmarks.support.client import Address, Page

LONGEST_OUTAGE = 3


class Havoc:
    def __init__(self, plan: Plan, rig: Rig, report: Report, quiet_table: Address) -> None:
        self.plan, self.rig, self.report, self.quiet_table = plan, rig, report, quiet_table
        self.random = Random(f"{plan.seed}:havoc")
        self.faults = [self.kill_a_server, self.kill_the_workers]
        if plan.set_up == "shared":
            self.faults += [self.freeze_a_server, self.restart_redis, self.restart_postgresql]
        self.moves = 0
        self.is_over = False
        self._due = asyncio.Event()
        self._leeway = asyncio.Event()
        self._leeway.set()

    async def before_a_move(self) -> None:
        """Count a move. It waits if the next fault is due while the last one still goes on."""
        await self._leeway.wait()
        self.moves += 1
        faults_due, moves_since = divmod(self.moves, self.plan.moves_between_faults)
        has_had_all = self.plan.short and faults_due > len(self.faults)
        if moves_since == 0 and not has_had_all:
            self._leeway.clear()
            self._due.set()

    async def run(self) -> None:
        while True:
            for fault in self.random.sample(self.faults, len(self.faults)):
                await self._due.wait()
                if self.is_over:
                    return
                self._due.clear()
                self._leeway.set()
                await fault()

    def stop(self) -> None:
        """`run` returns once the fault in progress is mended."""
        self.is_over = True
        self._due.set()

    async def kill_a_server(self) -> None:
        self.rig.kill_server(self.random.choice(self.rig.servers))
        self.report.counts["servers killed"] += 1
        await asyncio.to_thread(self.rig.start_server)

    async def kill_the_workers(self) -> None:
        self.report.counts["bot workers killed"] += self.rig.kill_workers()

    async def freeze_a_server(self) -> None:
        server = self.random.choice(self.rig.servers)
        os.kill(server.pid, signal.SIGSTOP)
        self.report.counts["servers frozen"] += 1
        await self._outage()
        os.kill(server.pid, signal.SIGCONT)

    async def restart_postgresql(self) -> None:
        # SIGQUIT ends it with no checkpoint, so that it must recover from its log.
        self.rig.postgresql.stop_signal = self.random.choice([signal.SIGINT, signal.SIGQUIT])
        await asyncio.to_thread(self.rig.postgresql.stop)
        self.report.counts["PostgreSQL restarts"] += 1
        await self._outage()
        await asyncio.to_thread(self.rig.postgresql.start)

    async def restart_redis(self) -> None:
        """Heartbeats would hide a server that stays deaf, so pages that send none listen too."""
        pages = [Page(self.quiet_table.cookies[0]) for _ in self.rig.servers]
        for page, server in zip(pages, self.rig.servers, strict=True):
            await page.open_at_last(server.socket_url, self.quiet_table.path)
        self.rig.redis.stop_signal = signal.SIGKILL
        await asyncio.to_thread(self.rig.redis.stop)
        self.report.counts["Redis restarts"] += 1
        await self._outage()
        await asyncio.to_thread(self.rig.redis.start)
        try:
            async with asyncio.timeout(self.plan.patience):
                for speaker in pages:
                    await _until_all_hear(speaker, pages)
        except TimeoutError:
            self.report.problems.append(Problem("deaf", "a server", "after Redis restarted"))
        for page in pages:
            page.socket.transport.abort()

    async def _outage(self) -> None:
        await asyncio.sleep(self.random.uniform(0, LONGEST_OUTAGE))


async def _until_all_hear(speaker: Page, pages: list[Page]) -> None:
    before = max(page.version for page in pages)
    while any(page.version <= before for page in pages):
        await speaker.send("acknowledge")
        await asyncio.sleep(0.25)
