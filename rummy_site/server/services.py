"""Find out at the start, not at the first move, that PostgreSQL or Redis cannot be reached."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connection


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
