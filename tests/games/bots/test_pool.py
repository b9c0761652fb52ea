import asyncio
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from games.bots import pool
from games.bots.problem import read_problem
from games.bots.worker import Worker, WorkerLost
from games.engine.errors import BadMeld
from games.engine.notation import format_move
from games.engine.rules import Rules
from games.engine.view import view_for
from tests.games.engine.positions import position

from . import jobs

# A plain move lays off the 3H alone; only thinking finds the sevens.
VIEW = view_for(position("3H 7C 7S KC QD", "4H 5H 6H 7H"), 0)
THOUGHT_OUT = "play 3H 4H 5H 6H / 7C 7H 7S"
PLAIN = "play 3H 4H 5H 6H 7H"


async def greedy_move():
    return format_move(await pool.bot_move("greedy", VIEW, 1))


async def test_a_worker_is_another_process_without_django_at_low_priority():
    pid, niceness, modules = await pool.think(jobs.describe)
    assert pid != os.getpid()
    assert niceness == min(19, os.nice(0) + 10)
    assert "django" not in modules
    assert "pytest" not in modules


async def test_an_error_in_a_job_reaches_the_caller_whole():
    with pytest.raises(BadMeld, match="7H 7H 7S"):
        await pool.think(read_problem, "7H 7H 7S", "", Rules())


async def test_a_dead_worker_costs_its_own_job_and_none_of_those_that_wait():
    queued = (os.getpid, jobs.die, os.getpid, os.getpid)
    before, lost, *after = await asyncio.gather(*map(pool.think, queued), return_exceptions=True)
    assert isinstance(lost, pool.Busy)
    assert after[0] == after[1] != before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_job_may_not_take_more_memory_than_its_cap():
    with closing(Worker(niceness=0, megabytes=200)) as worker:
        with pytest.raises(WorkerLost):
            worker.run(bytearray, (300 * 2**20,), 60)
        assert worker.run(bytearray, (2,), 60) == b"\0\0"


def test_a_worker_that_dies_while_idle_costs_no_job():
    with closing(Worker(niceness=0)) as worker:
        others = set(threading.enumerate())
        first = worker.run(os.getpid, (), 60)
        watching = set(threading.enumerate()) - others
        os.kill(first, signal.SIGTERM)
        for thread in watching:  # The pool's threads end once it has noticed.
            thread.join(10)
        assert worker.run(os.getpid, (), 60) != first


def test_the_caller_is_given_turns_while_a_job_runs(tmp_path):
    gate = tmp_path / "open"
    with closing(Worker(niceness=0)) as worker:
        assert worker.run(jobs.wait_for, (gate,), 60, meanwhile=gate.touch) is None


@pytest.mark.parametrize(("job", "seconds"), [(jobs.die, 60), (jobs.never_finish, 0.2)])
async def test_a_bot_whose_worker_fails_makes_a_plain_move(monkeypatch, job, seconds):
    with monkeypatch.context() as patch:
        patch.setattr(pool, "choose_move", job)
        patch.setattr(pool, "MOVE_SECONDS", seconds)
        assert await greedy_move() == PLAIN
    assert await greedy_move() == THOUGHT_OUT


async def test_a_full_queue_refuses_more_and_holds_up_no_bot(tmp_path):
    gate = tmp_path / "open"
    waiting = [asyncio.create_task(pool.think(jobs.wait_for, gate)) for _ in range(100)]
    try:
        assert await greedy_move() == THOUGHT_OUT
        accepted = [task for task in waiting if not task.done()]
    finally:
        gate.touch()
        answers = await asyncio.gather(*waiting, return_exceptions=True)
    assert pool.MAX_WAITING < len(accepted) < len(waiting)
    assert sum(isinstance(answer, pool.Busy) for answer in answers) == 100 - len(accepted)
    assert await pool.think(abs, -1) == 1


async def test_a_job_given_up_while_it_waits_is_not_run(tmp_path):
    lane = pool.Lane(size=1, niceness=0)
    gate, trace = tmp_path / "open", tmp_path / "ran"
    first = asyncio.create_task(lane.run(jobs.wait_for, (gate,), 60))
    second = asyncio.create_task(lane.run(Path.touch, (trace,), 60))
    await asyncio.sleep(0)
    second.cancel()
    await asyncio.wait([second])
    gate.touch()
    await first
    await lane.run(os.getpid, (), 60)
    assert not trace.exists()


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_busy_worker_ends_with_its_parent(tmp_path, ending):
    started = tmp_path / "started"
    server = tmp_path / "server.py"
    server.write_text(
        "import asyncio, pathlib, signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from games.bots import pool, worker\n"
        "from tests.games.bots import jobs\n"
        "print('main module', file=sys.stderr, flush=True)\n"
        f"started = pathlib.Path({str(started)!r})\n"
        "try: asyncio.run(pool.think(jobs.announce_and_hang, started))\n"
        "finally: worker.end_all()\n"
    )
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[3])}
    parent = subprocess.Popen([sys.executable, server], stderr=subprocess.PIPE, env=environment)
    while not started.exists() and parent.poll() is None:
        time.sleep(0.02)
    parent.send_signal(ending)
    # The worker shares this pipe, so it closes only when both processes are gone.
    _, printed = parent.communicate(timeout=30)
    assert printed.count(b"main module\n") == 1
