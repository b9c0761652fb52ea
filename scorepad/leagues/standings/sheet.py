"""The standings as plain rows, for the command and for exports."""

from .table import Table

COLUMNS = (
    "place",
    "player",
    "played",
    "won",
    "share",
    "rating",
    "points",
    "rounds_won",
    "league_points",
    "score",
    "ranked",
    "provisional",
    "retired",
)

Cell = str | float | bool | None


def plain_rows(table: Table) -> list[dict[str, Cell]]:
    return [
        {
            "place": row.place,
            "player": row.member.name,
            "played": row.tally.played,
            "won": row.tally.won,
            "share": round(row.tally.share, 4),
            "rating": row.tally.rating,
            "points": _tidy(row.tally.points),
            "rounds_won": row.tally.rounds_won,
            "league_points": row.tally.league_points,
            "score": _tidy(row.score),
            "ranked": row.ranked,
            "provisional": row.tally.is_provisional,
            "retired": row.member.retired,
        }
        for row in table.rows
    ]


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else round(number, 4)


def csv_cell(cell: Cell) -> Cell:
    """A spreadsheet would run a name such as =1+1, unless an apostrophe marks it as text."""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell
