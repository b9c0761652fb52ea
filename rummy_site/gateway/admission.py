"""Sockets are let in a few at a time.

After a restart every page comes back at once. Their work would otherwise fill the one queue in
which moves wait too, and most of it would be for pages that had given up by then.
"""

import asyncio
from typing import Any

from games.web import lanes
from rummy_site.gateway import Application, Receive, Scope, Send
from rummy_site.gateway.origin import refuse

# Half of what a page allows itself to connect. If it is refused, it tries again.
LONGEST_WAIT = 4


def few_at_a_time(inner: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        places = lanes.arriving()
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await places.acquire()
        except TimeoutError:
            await refuse(scope, receive, send)
            return
        has_place = True

        def make_room() -> None:
            nonlocal has_place
            if has_place:
                has_place = False
                places.release()

        async def answer(message: Any) -> None:
            make_room()
            await send(message)

        try:
            await inner(scope, receive, answer)
        finally:
            make_room()

    return application
