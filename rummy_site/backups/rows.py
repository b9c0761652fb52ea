"""Copy every row from one database to another, of the same kind or not."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

from rummy_site.environment import SQLITE

BATCH = 2000


@contextmanager
def opened(file: Path) -> Iterator[str]:
    """Make an SQLite file one of Django's databases for a while, and yield its alias."""
    alias = "backup"
    config = {DEFAULT_DB_ALIAS: {"ENGINE": SQLITE, "NAME": str(file)}}
    connections.settings[alias] = connections.configure_settings(config)[DEFAULT_DB_ALIAS]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def _copy_table(model: type[Model], source: str, target: str) -> None:
    # Plain SQL, as saving models would send signals and stamp auto_now fields afresh.
    connection = connections[target]
    quote = connection.ops.quote_name
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    stored = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
    rows = (
        [field.get_db_prep_save(cell, connection) for field, cell in zip(fields, row, strict=True)]
        for row in stored.iterator(BATCH)
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def replace_all(source: str, target: str) -> None:
    """Make `target` hold what `source` held at one moment, or fail and leave it as it was."""
    everything = apps.get_models(include_auto_created=True)
    models = [model for model in everything if model._meta.managed and not model._meta.proxy]
    operations = connections[target].ops
    with transaction.atomic(source), transaction.atomic(target):
        if connections[source].vendor == "postgresql":
            with connections[source].cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        tables = [model._meta.db_table for model in models]
        operations.execute_sql_flush(operations.sql_flush(no_style(), tables))
        # Foreign keys are checked at the commit, so the order does not matter.
        for model in models:
            _copy_table(model, source, target)
        with connections[target].cursor() as cursor:
            for statement in operations.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
