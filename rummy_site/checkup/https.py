"""Whether phones get a connection that they trust, and the server knows that they do."""

import ipaddress
import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from games.web.addresses import is_loopback
from rummy_site.checkup import Finding, note, ok, problem
from rummy_site.checkup.asking import FAILURES, ask
from rummy_site.checkup.seen import Seen

# OpenSSL's reasons for refusing a certificate.
EXPIRED, FOR_ANOTHER_NAME, FOR_ANOTHER_ADDRESS = 10, 62, 64
# Caddy and certbot renew with a third of a certificate's life left, however long that is.
OVERDUE = 1 / 6
RENEW = "Read Caddy's log, or run `certbot renew`. Ports 80 and 443 must be open."


def refused(error: ssl.SSLError) -> Finding:
    if not isinstance(error, ssl.SSLCertVerificationError):
        return problem(
            "No secure connection could be made. Caddy may still be waiting for its certificate: "
            "try again in a minute, then read its log. Ports 80 and 443 must be open."
        )
    if error.verify_code == EXPIRED:
        return problem(f"The certificate has expired. {RENEW}")
    if error.verify_code in {FOR_ANOTHER_NAME, FOR_ANOTHER_ADDRESS}:
        return problem("The certificate is for another name. Put this one into the proxy's file.")
    return problem(
        f"Browsers will not trust the certificate ({error.verify_message}). Get one for a public "
        "name, as Caddy does by itself. nginx needs fullchain.pem, not cert.pem."
    )


def _is_at_home(site: str) -> bool:
    host = urlsplit(site).hostname or ""
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_private
    return is_loopback(site) or host.endswith(".local")


def _lasting(certificate: Mapping[str, Any]) -> Finding:
    begins, ends = (ssl.cert_time_to_seconds(certificate[key]) for key in ("notBefore", "notAfter"))
    day = time.strftime("%Y-%m-%d", time.gmtime(ends))
    if ends - time.time() < OVERDUE * (ends - begins):
        return problem(f"The certificate ends on {day}, and has not been renewed. {RENEW}")
    return ok(f"The certificate is trusted, and lasts until {day}.")


def leading_to_https(plain_site: str) -> Iterator[Finding]:
    with suppress(*FAILURES):
        if ask(plain_site, "/").location.startswith("https://"):
            return
    yield note(f"{plain_site} does not lead on to HTTPS, so send addresses with their https://.")


def findings(site: str, seen: Seen, certificate: Mapping[str, Any]) -> Iterator[Finding]:
    if not certificate:
        yield (note if _is_at_home(site) else problem)(
            "This is plain HTTP. Others on the way can read it, and phones get no offline "
            "scorepad or notifications. The manual's page on going online sets up HTTPS."
        )
        return
    yield _lasting(certificate)
    if not seen.is_secure:
        yield problem(
            "The server does not know that its visitors use HTTPS. Run `configure "
            f"RUMMY_TRUSTED_PROXIES={seen.visitor}` and restart it. If that is done, have the "
            "proxy send X-Forwarded-Proto."
        )
    elif not seen.is_forwarded:
        yield problem("All visitors share one set of limits. Have the proxy send X-Forwarded-For.")
    elif not seen.https_only:
        yield note("Sign-ins may travel over plain HTTP. Run `configure RUMMY_HTTPS_ONLY=1`.")
    if urlsplit(site).port is None:
        yield from leading_to_https(site.replace("https://", "http://", 1))
