"""The roles that a league's sheets had, kept for the next time. Headings are kept hashed."""

from scorepad.leagues.models import League

from ..models import Import
from ..reading.names import alias_of
from ..reading.understood import Column, Reading, Role

_SHEETS_REMEMBERED = 5


def mapping_of(reading: Reading) -> dict[str, str]:
    columns = reading.columns.values()
    return {alias_of(column.key): column.role if _will_hold(column) else "" for column in columns}


def _will_hold(column: Column) -> bool:
    """An empty column may fill up, and numbers may start to repeat: those are guessed again."""
    if column.role == Role.IGNORED:
        return column.chosen or bool(column.reason and not column.topic)
    return column.chosen or column.role != Role.MATCH or not column.topic


def remembered(league: League | None) -> list[dict[str, str]]:
    """Newest first."""
    if league is None:
        return []
    done = league.imports.filter(state=Import.State.DONE).exclude(columns={})
    return list(done.values_list("columns", flat=True)[:_SHEETS_REMEMBERED])
