"""Bring the database up to this release."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor

MIGRATION_LOCK = 0x52554D4D59  # "RUMMY": any number that no other program would pick


@contextmanager
def _alone(alias: str) -> Iterator[None]:
    """Servers that start together on one PostgreSQL take turns."""
    connection = connections[alias]
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    with _alone(alias):
        executor = MigrationExecutor(connections[alias])
        loader = executor.loader
        unknown = set(loader.applied_migrations) - set(loader.disk_migrations)
        if any(app in loader.migrated_apps for app, _name in unknown):
            raise CommandError(
                "This data was written by a newer release of Carousel Rummy. Upgrade, or restore "
                "a backup made by this release."
            )
        if executor.migration_plan(loader.graph.leaf_nodes()):
            call_command("migrate", database=alias, interactive=False, verbosity=0)
