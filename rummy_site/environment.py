"""Readers of settings: a variable, else the settings file. A wrong value is refused by name."""

import difflib
import ipaddress
import math
import os
import warnings
import zoneinfo
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import tzlocal
from django.core.exceptions import ImproperlyConfigured

from rummy_site import data_folder, settings_file

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
SETTINGS_MODULE = Path(__file__).with_name("settings.py")

# Every name that has been asked for. Once the settings are read, these are all that there are.
known: set[str] = set()


class BadSetting(SystemExit):
    """Ends the process with one line. Django would hide ImproperlyConfigured or print a trace."""

    def __init__(self, name: str, expected: str) -> None:
        kept = None if is_variable(name) else settings_file.read(file()).get(name)
        place = f"{file()}, line {kept.line}: " if kept else ""
        super().__init__(f"{place}{name} must be {expected}.")


def file() -> Path:
    return data_folder.location() / settings_file.NAME


def is_variable(name: str) -> bool:
    """An empty one counts as unset: Compose passes on every setting, chosen or not."""
    return bool(os.environ.get(name))


def exact(name: str) -> str:
    known.add(name)
    if is_variable(name):
        return os.environ[name]
    kept = settings_file.read(file()).get(name)
    return kept.value if kept else ""


def text(name: str) -> str:
    return exact(name).strip()


def why_unknown(name: str) -> str:
    """Why the settings file cannot hold this name, or "" if it can."""
    if name in known:
        return ""
    if name in {"RUMMY_DATA_DIR", "RUMMY_VENV"}:
        return f"{name} is needed before the settings file is found, so it must be a variable."
    alike = difflib.get_close_matches(name.upper(), sorted(known), n=1)
    if not alike:
        return "No setting has that name. The manual's page of settings lists them all."
    return f"No setting is called {name}. Did you mean {alike[0]}?"


def refuse_unknown_names() -> None:
    """A misspelt line would otherwise do nothing, in silence."""
    for name, kept in settings_file.read(file()).items():
        if problem := why_unknown(name):
            raise settings_file.BadLine(file(), kept.line, problem)


def switch(name: str, default: bool = False) -> bool:
    value = (text(name) or str(default)).lower()
    if value in {"1", "true", "yes", "on"}:
        return True
    if value in {"0", "false", "no", "off"}:
        return False
    raise BadSetting(name, "1 or 0")


def seconds(name: str, default: float) -> float:
    try:
        value = float(text(name) or default)
    except ValueError:
        value = math.nan
    if not 0 <= value <= 3600:
        raise BadSetting(name, "a number of seconds from 0 to 3600")
    return value


def count(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or int(value) < 1:
        raise BadSetting(name, "a whole number, 1 or more")
    return int(value)


def as_origin(address: str) -> str:
    """An address with no path, spelled as browsers spell it in the Origin header. Else ""."""
    try:
        parts = urlsplit(address.lower().rstrip("/"))
        port = parts.port
    except ValueError:
        return ""
    usual_port = {"http": 80, "https": 443}.get(parts.scheme)
    extras = parts.path or parts.query or parts.fragment or parts.username or " " in address
    # Copying from right-to-left text brings unseen marks along.
    if usual_port is None or not parts.hostname or extras or not address.isprintable():
        return ""
    host = parts.netloc.rpartition(":")[0] if port == usual_port else parts.netloc
    return f"{parts.scheme}://{host}"


def origin(name: str) -> str:
    address = as_origin(text(name))
    if text(name) and not address:
        raise BadSetting(name, "an address with no path, such as https://rummy.example.org")
    return address


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def networks(name: str) -> list[Network]:
    try:
        return [ipaddress.ip_network(item) for item in words(name)]
    except ValueError:
        raise BadSetting(name, "addresses or networks, such as 127.0.0.1,10.0.0.0/8") from None


def time_zone(name: str) -> str:
    """The named zone, else the machine's own, so that "today" is the players' today."""
    chosen = text(name)
    try:
        with warnings.catch_warnings(action="ignore"):
            return zoneinfo.ZoneInfo(chosen or tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        if chosen:
            raise BadSetting(name, "a time zone, such as Europe/Paris") from None
        return "UTC"


def mail(name: str) -> dict[str, Any]:
    """Django's EMAIL_* settings, or none."""
    try:
        return dict(environ.Env.email_url_config(text(name))) if text(name) else {}
    except (ImproperlyConfigured, ValueError):
        example = "smtp+tls://user:password@host:587, with %23 for a # and %2F for a / in it"
        raise BadSetting(name, f"an address such as {example}") from None


def sender(public_url: str) -> str:
    return f"Carousel Rummy <rummy@{urlsplit(public_url).hostname or 'localhost'}>"


def _require_libpq() -> None:
    try:
        import psycopg  # noqa: F401
    except ImportError:
        expected = "unset until PostgreSQL's client library is installed (on Debian, libpq5)"
        raise BadSetting("DATABASE_URL", expected) from None


def database(default_file: Path) -> dict[str, Any]:
    url, pool_size = text("DATABASE_URL"), count("RUMMY_POOL_SIZE", 10)
    config: dict[str, Any] = {} if url else {"ENGINE": SQLITE, "NAME": str(default_file)}
    if url:
        with warnings.catch_warnings(action="ignore"), suppress(ValueError):
            config = environ.Env.db_url_config(url)
    if config.get("ENGINE") == SQLITE:
        # IMMEDIATE takes the write lock at the start, where waiting for it is possible.
        config["OPTIONS"] = {
            "init_command": "PRAGMA journal_mode=WAL",
            "timeout": 20,
            "transaction_mode": "IMMEDIATE",
        }
        # Sockets share one thread, which would otherwise reopen the file for every message.
        config["CONN_MAX_AGE"] = None
    elif config.get("ENGINE") == POSTGRESQL:
        _require_libpq()
        pool = {"min_size": 1, "max_size": pool_size, "timeout": 10}
        # Soon give up retrying, whose pauses double; the next query starts afresh.
        pool["reconnect_timeout"] = 3
        config["OPTIONS"] = {"pool": pool, "connect_timeout": 5, **config.get("OPTIONS", {})}
        config.update(ENGINE="rummy_site.postgresql", CONN_MAX_AGE=0)
    else:
        raise BadSetting("DATABASE_URL", "an address such as postgres://user:password@host/name")
    return config
