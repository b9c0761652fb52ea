"""Requests and new sockets are let in a few at a time, in the order in which they came.

After a restart every page comes back at once, and a crowd may load pages at any time. Either
would otherwise leave next to nothing of the server for the moves.
"""

import asyncio
from typing import Any

from django.conf import settings

from games.web.lanes import Lane
from rummy_site.gateway import Application, Receive, Scope, Send, header

# A request that takes this long is more likely waiting than working, and holds nobody up.
LONGEST_STAY = 0.5

sockets, files, signed_in, newcomers = Lane(2), Lane(2), Lane(2), Lane(1)


def lane_for(scope: Scope) -> Lane | None:
    if scope["type"] == "websocket":
        return sockets
    if scope["path"] == "/healthz":
        return None
    if scope["path"].startswith("/static/"):
        return files
    has_session = f"{settings.SESSION_COOKIE_NAME}=" in header(scope, b"cookie")
    return signed_in if has_session else newcomers


def few_at_a_time(inner: Application) -> Application:
    """A connection keeps its place until its answer begins."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if (lane := lane_for(scope)) is None:
            await inner(scope, receive, send)
            return
        async with lane.place() as make_room:

            async def answer(message: Any) -> None:
                make_room()
                await send(message)

            # Sockets wait for one another in the database thread, so more would be no quicker.
            if lane is not sockets:
                asyncio.get_running_loop().call_later(LONGEST_STAY, make_room)
            await inner(scope, receive, answer)

    return application
