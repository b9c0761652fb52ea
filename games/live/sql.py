"""A move's three statements. Through the ORM, building them took a fifth of a move's time."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

from .models import Table


def lock_table(table_id: int) -> Table:
    """As `locks.lock` would. Tables come first in its order, so no other row is needed."""
    locking = "FOR UPDATE" if connection.features.has_select_for_update else ""
    for table in Table.objects.raw(
        f"SELECT * FROM live_table WHERE match_id = %s {locking}", [table_id]
    ):
        return table
    raise Table.DoesNotExist


def update_table(table: Table, names: Sequence[str]) -> None:
    values = _columns(table, names)
    changes = ", ".join(f"{column} = %s" for column in values)
    _execute(f"UPDATE live_table SET {changes} WHERE match_id = %s", *values.values(), table.pk)


def insert(row: Model) -> None:
    values = _columns(row, [field.name for field in row._meta.fields if not field.primary_key])
    columns, places = ", ".join(values), ", ".join(["%s"] * len(values))
    _execute(f"INSERT INTO {row._meta.db_table} ({columns}) VALUES ({places})", *values.values())


def _columns(row: Model, names: Sequence[str]) -> dict[str, Any]:
    """These fields' quoted columns, each with its value as the database takes it."""
    database = connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    return {
        f'"{field.column}"': field.get_db_prep_save(getattr(row, field.attname), database)
        for field in fields
    }


def _execute(statement: str, *values: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
