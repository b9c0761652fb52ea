"""Requests take over one another's threads, and with them their open SQLite connections.

Django would start a thread for each, which opens the file, reads its schema and compiles every
query again.
"""

from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import ThreadSensitiveContext

from rummy_site.gateway import Application, Receive, Scope, Send

KEPT = 4


def reusing_threads(inner: Application) -> Application:
    """A request never waits for a thread: if none is idle, it gets a new one."""
    idle: list[ThreadPoolExecutor] = []

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        thread = idle.pop() if idle else ThreadPoolExecutor(1, "request")
        async with ThreadSensitiveContext(executor=thread):
            await inner(scope, receive, send)
        # Not after an error, when it may still be at work. A thread that is not kept ends.
        if len(idle) < KEPT:
            idle.append(thread)

    return application
