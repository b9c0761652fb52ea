"""Whether a page's socket gets through to the server."""

import base64
import secrets
from http import HTTPStatus

from rummy_site.checkup import Finding, ok, problem
from rummy_site.checkup.asking import FAILURES, ask

# The server accepts the socket of a table that does not exist, so as to tell the page why it ends.
NO_TABLE = "/ws/play/checkup/"


def finding(site: str) -> Finding:
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Origin": site.encode("ascii", "backslashreplace").decode(),
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": base64.b64encode(secrets.token_bytes(16)).decode(),
    }
    try:
        status = ask(site, NO_TABLE, handshake).status
    except FAILURES:
        status = None
    if status == HTTPStatus.SWITCHING_PROTOCOLS:
        return ok("Live tables and scorepads get through.")
    if status == HTTPStatus.FORBIDDEN:
        return problem(
            "Tables will not move, as the server takes its own pages for another site's. "
            f"Run `configure RUMMY_PUBLIC_URL={site}`, and restart it."
        )
    return problem(
        "Tables will not move, as the proxy does not pass WebSockets on. In nginx, add the "
        "Upgrade and Connection lines of docs/deploy/nginx.conf. In a tunnel, turn WebSockets on."
    )
