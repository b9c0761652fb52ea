"""Sheets to matches: choose the sheets, find their tables, and read each in its layout."""

from django.utils.translation import gettext as _

from games.web.text import name_key

from ..files.grid import Sheet
from ..results import add_match
from ..understood import Ambiguous, Choices, Reading, Role, Unreadable, refusal_at
from . import own, summaries
from .by_column import Matches, read_by_column
from .by_name import has_a_row_a_player, read_names_in_a_row, read_row_a_player
from .columns import check_players_exist, find_columns
from .headings import Table, find_tables
from .split_dates import join_date_columns
from .values import Values
from .winners import lowest_always_wins


def read_sheets(sheets: list[Sheet], choices: Choices, reading: Reading) -> None:
    sheets = [sheet for sheet in sheets if any(sheet.cells)] or sheets[:1]
    if not sheets:
        raise Unreadable(_("The file is empty."))
    named = len(sheets) > 1
    tables = [
        table
        for sheet in _chosen(sheets, choices, reading)
        for table in _tables(sheet, named, choices, reading)
    ]
    for table in tables:
        for column in table.columns:
            reading.columns.setdefault(column.key, column)
    check_players_exist(tables, choices.players)
    reading.typed = not all(map(own.is_own, tables))
    values = Values(tables, choices, reading)
    for table in tables:
        _read_table(table, values)
    reading.put_oldest_first()


def _chosen(sheets: list[Sheet], choices: Choices, reading: Reading) -> list[Sheet]:
    reading.parts = [sheet.name for sheet in sheets if sheet.name]
    if choices.sheets:
        by_key = {name_key(sheet.name): sheet for sheet in sheets}
        for name in choices.sheets:
            if name_key(name) not in by_key:
                message = _("The file has no sheet “%(name)s” with anything in it.")
                raise Unreadable(message % {"name": name}, "sheets")
        chosen = [by_key[key] for key in dict.fromkeys(map(name_key, choices.sheets))]
    elif len(sheets) == 1:
        chosen = sheets
    else:
        promise = {sheet.name: _promise(sheet, choices) for sheet in sheets}
        least = 1 if choices.all_sheets else max(1, *promise.values())
        chosen = [sheet for sheet in sheets if promise[sheet.name] >= least] or sheets[:1]
        if len(chosen) > 1 and not choices.all_sheets:
            question = _("Several sheets hold scores. Which are to be imported?")
            raise Ambiguous(question, "sheets", {sheet.name: sheet.name for sheet in chosen})
        for sheet in sheets:
            if sheet not in chosen:
                reading.warn(_("The sheet “%(name)s” was not read.") % {"name": sheet.name})
    reading.parts_read = [sheet.name for sheet in chosen if sheet.name]
    return chosen


def _promise(sheet: Sheet, choices: Choices) -> int:
    """2 for a sheet of dated matches, 1 for one without dates, and 0 for anything else."""
    start = Sheet(sheet.name, sheet.cells[:200])
    try:
        table = _tables(start, True, choices, Reading())[0]
    except Unreadable:
        return 0
    dated = table.first(Role.DATE)
    named = table.first(Role.NAME) and (dated or table.first(Role.MATCH))
    if sheet.hidden or not (named or len(table.having(Role.PLAYER)) > 1):
        return 0
    return 2 if dated else 1


def _tables(sheet: Sheet, named: bool, choices: Choices, reading: Reading) -> list[Table]:
    tables = find_tables(sheet, named, choices, reading)
    for table in tables:
        if own.is_own(table):
            own.set_columns(table)
            continue
        join_date_columns(table)
        summaries.drop_labelled(table, choices, reading)
        find_columns(table, choices)
        summaries.drop_unlabelled(table, choices, reading)
    for last in tables[-1].rows[-1:] if sheet.cut_short else []:
        wanted = last.spot.key not in choices.skip
        if wanted and last.spot.row == len(sheet.cells) and any(map(str.isdigit, last.text)):
            cause = _("The file is cut off after “%(text)s”.") % {"text": last.text}
            raise refusal_at(last.spot, cause)
    return [table for table in tables if table.rows] or tables[:1]


def _read_table(table: Table, values: Values) -> None:
    reading = values.reading
    matches = _matches(table, values)
    dates = values.dates(table, {row.spot.row for row, results in matches if len(results) > 1})
    lowest_wins = values.choices.lowest_wins
    if (
        reading.typed
        and not lowest_wins
        and lowest_always_wins([results for _row, results in matches])
    ):
        lowest_wins = True
        reading.warn(_("The marked winners always have the lowest score, so the lowest wins."))
    for row, results in matches:
        date = dates.get(row.spot.row)
        text = row.text if len(results) < 2 or results[0].score is None else ""
        found = add_match(reading, row.spot, date, results, lowest_wins=lowest_wins, text=text)
        if found and own.is_own(table):
            reading.found[-1] = own.with_details(found, row, reading)


def _matches(table: Table, values: Values) -> Matches:
    if not table.rows:
        raise Unreadable(_("The file has headings, but no matches under them."))
    if len(table.having(Role.PLAYER)) > 1:
        return read_by_column(table, values)
    if has_a_row_a_player(table):
        return read_row_a_player(table, values)
    if table.first(Role.NAME):
        return read_names_in_a_row(table, values)
    message = _("Fewer than two players were found. Put each player's name above their scores.")
    raise Unreadable(message, "players")
