"""Only our own pages may open a socket."""

from django.conf import settings

from rummy_site.gateway import Application, Receive, Scope, Send, header


async def refuse(scope: Scope, receive: Receive, send: Send) -> None:
    """Answer a socket's handshake with 403."""
    await receive()
    await send({"type": "websocket.close"})


def is_own_origin(scope: Scope) -> bool:
    """Channels' own validator ignores the port, and admits everyone when any host is allowed."""
    origin, host = header(scope, b"origin").lower(), header(scope, b"host").lower()
    if not origin:
        # Browsers always send one, so this client holds nobody's cookies but its own.
        return True
    return origin in {f"http://{host}", f"https://{host}", settings.RUMMY_PUBLIC_URL}


def same_origin_only(inner: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        await (inner if is_own_origin(scope) else refuse)(scope, receive, send)

    return application
