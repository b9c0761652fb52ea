"""Bring the database up to this release."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor

from rummy_site.data_folder import migration_lock

MIGRATION_LOCK = 0x52554D4D59  # "RUMMY": any number that no other program would pick


@contextmanager
def alone(alias: str) -> Iterator[None]:
    """Servers and commands that start together take turns to migrate."""
    connection = connections[alias]
    if connection.vendor != "postgresql":
        is_lockable = not settings.RUMMY_DATA_PROBLEM
        with migration_lock(settings.RUMMY_DATA_DIR) if is_lockable else nullcontext():
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def is_behind() -> bool:
    executor = MigrationExecutor(connections[DEFAULT_DB_ALIAS])
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    with alone(alias):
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
