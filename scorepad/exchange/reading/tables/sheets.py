"""Sheets to matches: choose the sheets, find their tables, and read each in its layout."""

from django.utils.translation import gettext as _

from games.web.text import name_key

from ..files.grid import Sheet, text_of
from ..guessing.checks import agreement, check_matches
from ..guessing.players import kind_of_cells
from ..guessing.roles import game_column, propose_roles
from ..names import chosen_game, loose_key
from ..results import add_match
from ..understood import Ambiguous, Choices, Reading, Role, Unreadable, refusal_at, shorten
from . import own, summaries
from .columns import check_players_exist, find_columns, join_date_columns
from .headings import Table, find_tables, no_headings
from .matches import Reader
from .seats import name_columns
from .values import Values

_ROWS_SHOWN = 5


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
    check_players_exist(tables, choices.players)
    for table in tables:
        if not table.header.cells and not (name_columns(table) and table.rows[1:]):
            raise no_headings()
    _ask_about_columns(tables)
    reading.typed = not all(map(own.is_own, tables))
    values = Values(tables, choices, reading)
    for table in tables:
        _read_table(table, values)
    reading.put_oldest_first()


def _ask_about_columns(tables: list[Table]) -> None:
    if doubted := {c.label: c for table in tables for c in table.columns if c.answers}:
        message = _("It is not clear what these columns hold: %(names)s.")
        raise Ambiguous(message % {"names": shorten(", ".join(doubted), 300)}, "roles")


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
    except Unreadable as problem:
        return 2 * isinstance(problem, Ambiguous)
    dated, names = table.first(Role.DATE), name_columns(table)
    named = names and (dated or table.having(Role.MATCH, Role.LIST) or len(names) > 1)
    if sheet.hidden or not (named or len(table.having(Role.PLAYER)) > 1):
        return 0
    return 2 if dated else 1


def _tables(sheet: Sheet, named: bool, choices: Choices, reading: Reading) -> list[Table]:
    tables = find_tables(sheet, named, choices, reading)
    for table in tables:
        if own.is_own(table):
            own.set_columns(table)
            _show(table, reading)
            continue
        join_date_columns(table)
        summaries.drop_labelled(table, choices, reading)
        find_columns(table, choices)
        try:
            _keep_one_game(table, choices, reading)
            propose_roles(table, choices, reading)
        finally:
            _show(table, reading)
    for last in tables[-1].rows[-1:] if sheet.cut_short else []:
        wanted = last.spot.key not in choices.skip
        if wanted and last.spot.row == len(sheet.cells) and any(map(str.isdigit, last.text)):
            cause = _("The file is cut off after “%(text)s”.") % {"text": last.text}
            raise refusal_at(last.spot, cause)
    return [table for table in tables if table.rows] or tables[:1]


def _show(table: Table, reading: Reading) -> None:
    for column in table.columns:
        if column.answers or column.key not in reading.columns:
            reading.columns[column.key] = column
    for row in table.rows[: max(_ROWS_SHOWN - len(reading.first_rows), 2)]:
        if len(reading.first_rows) < 2 * _ROWS_SHOWN:
            cells = {c.key: shorten(text_of(row[c.index]), 40) for c in table.columns}
            reading.first_rows[row.spot] = cells


def _keep_one_game(table: Table, choices: Choices, reading: Reading) -> None:
    if column := game_column(table, choices):
        names: dict[str, str] = {}
        games, game = [], ""
        for row in table.rows:
            game = loose_key(text_of(row[column.index])) or game
            names.setdefault(game, shorten(text_of(row[column.index]), 200))
            games.append(game)
        wanted = loose_key(chosen_game(sorted(filter(None, names.values())), choices.game, reading))
        rows, table.rows = table.rows, []
        for row, game in zip(rows, games, strict=True):
            (table.rows if game in (wanted, "") else table.passed_over).append(row)
        for row in table.passed_over:
            reading.leave_out(row.spot, _("It is another game."), row.text)
        find_columns(table, choices)
        next(c for c in table.columns if c.index == column.index).propose(Role.GAME)


def _read_table(table: Table, values: Values) -> None:
    reading, choices = values.reading, values.choices
    if not table.rows:
        raise Unreadable(_("The file has headings, but no matches under them."))
    if not name_columns(table):
        reading.settled["cells"] = choices.cells or kind_of_cells(table, choices)
    matches = Reader(table, values).matches()
    lowest_wins, (count, _highest, lowest) = choices.lowest_wins, agreement(matches)
    if reading.typed and not lowest_wins and lowest == count > 1:
        lowest_wins = True
        reading.warn(_("The marked winners always have the lowest score, so the lowest wins."))
    if reading.typed:
        check_matches(table, matches, choices)
        _ask_about_columns([table])
        matches = summaries.without_mirrored(matches, choices, reading)
    columns, date = table.having(Role.NOTE), table.first(Role.DATE)
    for match in matches:
        row, results = match.rows[0], match.results
        if date and results[1:]:
            values.check_date(row, date, match.date)
        text = row.text if len(results) < 2 or results[0].score is None else ""
        notes = dict.fromkeys(text_of(row[c.index]) for c in columns for row in match.rows)
        about = {"text": text, "note": "; ".join(filter(None, notes)), "number": match.number}
        found = add_match(reading, row.spot, match.date, results, lowest_wins=lowest_wins, **about)
        if found and own.is_own(table):
            reading.found[-1] = own.with_details(found, row, reading)
