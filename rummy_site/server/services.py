"""PostgreSQL and Redis: whether they can be reached, and how long to wait for them."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

# A silent process loses its locks a little before those who wait for them give up.
WAIT_LIMITS = "-c idle_in_transaction_session_timeout=15s -c lock_timeout=20s"


def require_database() -> None:
    if connection.vendor != "postgresql":
        return
    import psycopg

    # The pool would retry in silence, then report only that it had waited.
    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        cause = str(error).splitlines()[0]
        raise CommandError(f"Cannot reach the database at DATABASE_URL: {cause}") from None


def require_redis() -> None:
    if not settings.REDIS_URL:
        return
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise CommandError(f"Cannot reach Redis at REDIS_URL: {error}") from None


def limit_waits() -> None:
    """PostgreSQL waits for a lock for ever, even one held by a process that froze or vanished.

    Only a server gets these limits: a migration or a backup may rightly take longer.
    """
    if connection.vendor == "postgresql":
        options = connection.settings_dict["OPTIONS"]
        # Those in DATABASE_URL come last, and so they win.
        options["options"] = f"{WAIT_LIMITS} {options.get('options', '')}"
        connection.close_pool()  # type: ignore[attr-defined]
