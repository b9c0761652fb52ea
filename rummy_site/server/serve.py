"""Daphne, set up for many long-lived sockets."""

import asyncio
import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.core.management import CommandError
from django.urls import reverse

from games.bots import worker
from rummy_site.server import GC_THRESHOLDS, background

OPEN_FILES = 65_536
BACKLOG = 1024


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files (256 on macOS) is a few hundred tables."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _calm_the_collector() -> None:
    """A full collection walks every object and stalls every table; make it rare and short."""
    reverse("healthz")  # Imports every view, so that those are frozen too.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)


def serve(host: str, port: int, on_ready: Callable[[], None]) -> None:
    from rummy_site.asgi import application

    def ready() -> None:
        # Daphne calls this just before its loop runs.
        asyncio.get_event_loop().call_soon(background.ensure_running, context=Context())
        on_ready()

    _allow_many_sockets()
    _calm_the_collector()
    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    server = Server(
        application,
        endpoints=[f"{endpoint}:backlog={BACKLOG}"],
        ready_callable=ready,
        websocket_timeout=-1,  # Otherwise every socket is closed after a day.
        websocket_handshake_timeout=10,  # A page waits 8 s for a slow server.
    )
    server.run()
    worker.end_all()
    if server.abort_start:
        raise CommandError(f"Could not listen on port {port}. Choose another with --port.")
