"""The work that a server does unasked."""

import asyncio
from contextvars import Context

from django.conf import settings

from games.live import sweep
from games.push.courier import Courier
from rummy_site.gateway import Application, Receive, Scope, Send
from rummy_site.server import chores
from scorepad.leagues.nights import reminders

_chores: asyncio.Task[None] | None = None
_courier: Courier | None = None


def ensure_running() -> None:
    """Call inside the event loop, as often as you like."""
    global _chores, _courier
    sweep.ensure_running()
    if _courier is None or not _courier.loop.is_running():
        _courier = Courier(reminders.remind)
    if settings.RUMMY_DAILY_CHORES and (_chores is None or _chores.done()):
        _chores = asyncio.create_task(chores.keep_doing(), context=Context())


def with_background_work(inner: Application) -> Application:
    """Daphne sends no start-up event, so under `runserver` the first connection stands for it."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        ensure_running()
        await inner(scope, receive, send)

    return application
