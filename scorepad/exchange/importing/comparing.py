"""Which of a file's rows a league has already, and which have changed since they were imported."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import islice

from ..reading.understood import Found
from .known import Gist, Known

_CANDIDATES_TRIED = 50


@dataclass(eq=False, slots=True)
class Incoming:
    found: Found
    gist: Gist
    # The match that it is, and whether it now says something else.
    known: Known | None = None
    changed: bool = False


def compare(rows: list[Incoming], known: list[Known], same_file_as: str) -> str:
    """Fill in each row's `known`. Gives the series that the file belongs to, or nothing.

    `same_file_as` is the series of an earlier import of these very bytes.
    """
    by_id = {match.record_id: match for match in known}
    for row in rows:
        if match := by_id.get(row.found.record.id or ""):
            row.known = match
            forms = [match.now, *match.earlier]
            row.changed = bool(match.origin) and row.gist not in [*forms, *_as_imported(match)]
    plain = [row for row in rows if not row.found.record.id]
    taken = {row.known for row in rows}
    free = [match for match in comparable(rows, known) if match not in taken]
    # Of two identical rows, each is first looked for by its number, then where it stood.
    plain, free = _pair(plain, free, lambda row: (row.gist, row.found.number), _as_numbered)
    plain, free = _pair(plain, free, lambda row: (row.gist, row.found.spot.row), _where_it_stood)
    plain, free = _pair(plain, free, lambda row: row.gist, _as_imported)
    plain, free = _pair(plain, free, lambda row: row.gist, lambda old: [old.now, *old.earlier])
    found_again = Counter(_sheet_of(row.known) for row in rows if row.known and row.known.origin)
    sizes = Counter(map(_sheet_of, known))
    # Rows may have changed only in a sheet of which this file still holds at least half.
    same_sheets = {sheet for sheet, count in found_again.items() if count >= sizes[sheet] / 2}
    _pair_changed(plain, free, same_sheets, same_file_as)
    related = [sheet[0] for sheet, _count in found_again.most_common() if sheet in same_sheets]
    return same_file_as or next(iter(related), "")


def comparable(rows: list[Incoming], known: list[Known]) -> list[Known]:
    """Without dates or without scores, matches look alike, and only their numbers differ."""
    numbers = {row.found.number[:100] for row in rows}
    if "" in numbers or all(row.gist.date and row.found.totals for row in rows):
        return known
    numbers.add("")
    return [match for match in known if not match.origin or match.origin.number in numbers]


def _sheet_of(match: Known) -> tuple[str, str]:
    return (match.origin.series, match.origin.sheet) if match.origin else ("", "")


def _as_imported(match: Known) -> list[Gist]:
    return [match.origin.gist] if match.origin else []


def _as_numbered(match: Known) -> list[tuple[Gist, str]]:
    return (
        [(match.origin.gist, match.origin.number)] if match.origin and match.origin.number else []
    )


def _where_it_stood(match: Known) -> list[tuple[Gist, int]]:
    return [(match.origin.gist, match.origin.row)] if match.origin else []


def _said(match: Known) -> Gist:
    return match.origin.gist if match.origin else match.now


def _pair_changed(
    rows: list[Incoming], free: list[Known], same_sheets: set[tuple[str, str]], same_file_as: str
) -> None:
    """From the surest sign to the least sure."""
    unpaired = rows

    def in_sheet(match: Known) -> bool:
        return _sheet_of(match) in same_sheets

    def same_file(row: Incoming, match: Known) -> bool:
        return _sheet_of(match) == (same_file_as, row.found.spot.sheet)

    def one_cell(row: Incoming, match: Known) -> bool:
        return _differences(row, match) <= 1 and row.gist.date == _said(match).date

    free = [match for match in free if match.origin and not match.origin.has_id]
    # In the same row: the same bytes read in another way, or one score put right.
    unpaired, free = _pair(
        unpaired,
        free,
        lambda row: row.found.spot.row,
        lambda match: [match.origin.row] if match.origin else [],
        lambda row, match: same_file(row, match) or (in_sheet(match) and one_cell(row, match)),
    )
    free = [match for match in free if in_sheet(match)]
    for alike in (one_cell, _same_players, lambda row, match: _differences(row, match) <= 2):
        unpaired, free = _pair(
            unpaired, free, lambda row: row.gist.date, lambda match: [_said(match).date], alike
        )
    # The same scores on another day. Wins alone repeat too often to tell by.
    _pair(
        unpaired,
        free,
        lambda row: row.gist.lines,
        lambda match: [_said(match).lines],
        lambda row, match: row.found.totals is not None,
    )
    for row in rows:
        row.changed = row.known is not None


def _differences(row: Incoming, match: Known) -> float:
    """How many players' cells differ; without end if no score is left as it was."""
    new, old = (
        {(line.who, line.total if row.found.totals else line.place) for line in gist.lines}
        for gist in (row.gist, _said(match))
    )
    return max(len(new - old), len(old - new)) if new & old else float("inf")


def _same_players(row: Incoming, match: Known) -> bool:
    return {line.who for line in row.gist.lines} == {line.who for line in _said(match).lines}


def _pair(
    rows: list[Incoming],
    matches: list[Known],
    key_of: Callable[[Incoming], Hashable],
    keys_of: Callable[[Known], Iterable[Hashable]],
    alike: Callable[[Incoming, Known], bool] = lambda row, match: True,
) -> tuple[list[Incoming], list[Known]]:
    """Give each row the first free match with its key that is alike. Returns what is left."""
    waiting: dict[Hashable, deque[Known]] = defaultdict(deque)
    for match in matches:
        for key in keys_of(match):
            waiting[key].append(match)
    taken: set[Known] = set()
    for row in rows:
        queue = waiting.get(key_of(row), deque())
        while queue and queue[0] in taken:
            queue.popleft()
        for match in islice(queue, _CANDIDATES_TRIED):
            if match not in taken and alike(row, match):
                row.known = match
                taken.add(match)
                break
    return [row for row in rows if not row.known], [m for m in matches if m not in taken]
