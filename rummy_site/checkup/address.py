"""Whether the address leads to a healthy Carousel Rummy, whose links lead back there."""

import socket
from collections.abc import Iterator
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings

from games.web.addresses import is_loopback
from rummy_site.checkup import Finding, note, ok, problem
from rummy_site.checkup.asking import Reply, ask
from rummy_site.checkup.seen import Seen

PARTS = {
    "database": "it cannot read its database",
    "layer": "it cannot pass moves on to the players (is Redis running?)",
    "sweep": "its clocks and computer players have stopped",
}


def unreachable(site: str, error: Exception) -> Finding:
    host = urlsplit(site).hostname
    if isinstance(error, socket.gaierror | UnicodeError):
        return problem(
            f"The name {host} is not known. Check its spelling, and that its DNS record (type A) "
            "holds the server's address. A new record can take some minutes."
        )
    if isinstance(error, ConnectionRefusedError):
        return problem(
            f"Nothing is listening at {site}. Start Caddy, nginx or the tunnel, or the server "
            "itself if nothing stands in front of it."
        )
    if isinstance(error, TimeoutError):
        return problem(
            f"{site} does not answer. Check that the name leads to this server, and that its "
            "firewall, and your provider's, lets in ports 80 and 443."
        )
    return problem(
        f"The connection to {site} failed ({error}). Check the address, with its https:// and "
        "its port."
    )


def not_the_game(site: str, reply: Reply) -> Finding:
    if reply.location:
        return problem(
            f"{site} sends its visitors on to {reply.location!r}. Use the address at which they "
            "end up, or take away the redirect."
        )
    if reply.status in {HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT}:
        return problem(
            "The proxy answers, but Carousel Rummy does not. Start it, on the port that the "
            "proxy's file names. If it is started, its log says why it stopped."
        )
    if reply.status == HTTPStatus.BAD_REQUEST:
        return problem(
            f"The server refuses the name {urlsplit(site).hostname}. Add it to "
            "RUMMY_ALLOWED_HOSTS, or remove that setting, and check that the address has https://."
        )
    return problem(
        f"Something answers at {site} (status {reply.status}), but not Carousel Rummy 1.1 or "
        "later. Check that the name leads to this server, and that the proxy's file has that name."
    )


def findings(site: str, seen: Seen) -> Iterator[Finding]:
    health = ask(site, "/healthz")
    if health.status == HTTPStatus.OK:
        yield ok(f"Carousel Rummy answers at {site}.")
    else:
        failing = [words for part, words in PARTS.items() if health.facts.get(part) == "failing"]
        cause = ", and ".join(failing) or f"its own check gives status {health.status}"
        yield problem(f"The server answers, but {cause}. Read its log, and restart it.")
    if is_loopback(site):
        yield note("Only this computer can open that address. Check the one that players use.")
    elif seen.links_begin != site:
        is_saved = site == settings.RUMMY_PUBLIC_URL
        remedy = "Restart" if is_saved else f"Run `configure RUMMY_PUBLIC_URL={site}`, and restart"
        yield problem(f"Links that players send begin {seen.links_begin!r}. {remedy} the server.")
