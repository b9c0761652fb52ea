"""A process to think in, and the handle that its parent holds.

It is a fresh interpreter that imports only what its jobs name. A forked one would keep the
server's port open, and `multiprocessing` would run the server's main module again in it.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any


class Busy(Exception):
    """The work cannot be done now. Asking again later may succeed."""


class WorkerLost(Busy):
    """The process died, or was ended for taking too long."""


class Worker:
    """Runs one job at a time. The process starts with the first job, and again if it dies."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, function: Callable[..., Any], args: tuple[Any, ...], seconds: float) -> Any:
        # Jobs and answers are wrapped twice, so one that cannot be loaded leaves the pipe in step.
        job = pickle.dumps(pickle.dumps((function, args)))
        try:
            answer = self._exchange(job, seconds)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise WorkerLost from error
        succeeded, result = pickle.loads(answer)
        if succeeded:
            return result
        raise result

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            # Leaving the block closes the pipes and collects the exit status.
            with suppress(OSError), process:
                pass

    def _exchange(self, job: bytes, seconds: float) -> bytes:
        process = self._running()
        assert process.stdin
        assert process.stdout
        overrun = threading.Timer(seconds, process.kill)
        overrun.start()
        try:
            process.stdin.write(job)
            process.stdin.flush()
            answer: bytes = pickle.load(process.stdout)
        finally:
            overrun.cancel()
        return answer

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(self._niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            )
        return self._process


def _serve(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    if sys.platform != "win32":
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    while True:
        job = jobs.get()
        try:
            function, args = pickle.loads(job)
            answer = pickle.dumps((True, function(*args)))
        except Exception as error:
            answer = pickle.dumps((False, error))
        pickle.dump(answer, answers)
        answers.flush()


def _listen(jobs: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends, however it ends. Then so does this, even mid-job."""
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
