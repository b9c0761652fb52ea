"""The standings as the page shows them: columns, sorting, and the ranking in words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.web.text import digits, facts

from ..models import Ranking, TieBreak
from .ratings import PROVISIONAL_BELOW, START
from .table import Row, Table


class Column(NamedTuple):
    key: str
    title: str
    figure: Callable[[Row], float | None]
    # Which of the player's matches the figure leads to.
    only: str = ""
    is_share: bool = False

    def text(self, row: Row) -> str:
        figure = self.figure(row)
        return percent(figure) if self.is_share and figure is not None else digits(figure)


def percent(share: float) -> str:
    return digits(f"{share:.1%}")


def columns_of(table: Table) -> list[Column]:
    """The column that ranks comes first."""
    scoring = table.scoring
    columns = [
        Column("played", _("Played"), lambda row: row.tally.played),
        Column(Ranking.WINS, _("Won"), lambda row: row.tally.won, "won"),
        Column(Ranking.SHARE, _("Success"), lambda row: row.tally.share, is_share=True),
        Column(Ranking.POINTS, _("Points"), lambda row: row.tally.points),
        Column("rounds", _("Rounds won"), lambda row: row.tally.rounds_won, "rounds"),
        Column(Ranking.RATING, _("Rating"), lambda row: row.tally.rating, "rated"),
    ]
    if scoring.ranking == Ranking.PLACES:
        columns.append(
            Column(Ranking.PLACES, _("League points"), lambda row: row.tally.league_points)
        )
    columns.sort(key=lambda column: column.key != scoring.ranking)
    if scoring.counted_best:
        title = _("Best %(count)s") % {"count": digits(scoring.counted_best)}
        columns.insert(0, Column("best", title, lambda row: row.score, "best", columns[0].is_share))
    return columns


def sort_rows(rows: list[Row], columns: list[Column], order: str) -> list[Row]:
    """`order` is a column's key, for the best first, or the key after a minus for the reverse."""
    key = order.removeprefix("-")
    figures: dict[str, Callable[[Row], float | None]] = {
        column.key: column.figure for column in columns
    }
    figures["form"] = lambda row: -sum(place for place, _pk in row.tally.form) / len(row.tally.form)
    figures["movement"] = lambda row: row.movement or 0
    if key == "player":
        rows = sorted(rows, key=lambda row: row.member.key)
    elif key in figures:
        rows = sorted(rows, key=lambda row: -(figures[key](row) or 0))
    return rows[::-1] if order.startswith("-") else rows


def explain(table: Table) -> list[str]:
    """How this table ranks, a sentence or two at a time."""
    scoring = table.scoring
    points = facts(*map(digits, scoring.place_points))
    ranked_by: dict[str, str] = {
        Ranking.SHARE: _(
            "Players are ranked by success: how many of their opponents they finish ahead of, on"
            " average. A tie counts half. Second of five is worth 75%, so small and large tables"
            " are equally fair."
        ),
        Ranking.WINS: _("Players are ranked by matches won. A shared first place is a win."),
        Ranking.POINTS: _("Players are ranked by the points they have scored, added up."),
        Ranking.PLACES: _(
            "Players are ranked by league points. From first place down, a match gives"
            " %(points)s. Players who tie each get the points of that place."
        )
        % {"points": points},
        Ranking.RATING: _("Players are ranked by rating."),
    }
    sentences = [ranked_by[scoring.ranking]]
    if best := scoring.counted_best:
        sentence = ngettext(
            "Only each player’s best %(count)s match counts towards that.",
            "Only each player’s best %(count)s matches count towards that.",
            best,
        )
        sentences.append(sentence % {"count": digits(best)})
    sentences.append(explain_ties(scoring.tie_breaks))
    sentences += _explain_minimum(table)
    sentences.append(
        _(
            "A rating starts at %(start)s, and rises most when you beat stronger players. It is"
            " provisional, marked “*”, until %(count)s rated matches. Matches with a computer"
            " player or hints count here, but not in ratings."
        )
        % {"start": digits(START), "count": digits(PROVISIONAL_BELOW)}
    )
    sentences.append(
        _(
            "“Last five” lists a player’s places, the latest last. Arrows show the places"
            " gained or lost on the latest day of play."
        )
    )
    return sentences


def explain_ties(tie_breaks: Sequence[str]) -> str:
    if not tie_breaks:
        return _("Players who are tied get the same place.")
    words: dict[str, str] = {
        TieBreak.WINS: _("more wins"),
        TieBreak.POINTS: _("more points"),
        TieBreak.HEAD_TO_HEAD: _("the better results against the others who are tied"),
        TieBreak.CARDS_LEFT: _("less left in hand in an average round"),
    }
    order = pgettext("between tie-breaks", ", then ").join(words[name] for name in tie_breaks)
    return _("Ties go to %(order)s. Players still tied get the same place.") % {"order": order}


def _explain_minimum(table: Table) -> list[str]:
    full = table.scoring.minimum
    if full <= 1:
        return []
    if table.minimum == full:
        sentence = ngettext(
            "It takes %(count)s match to be ranked.",
            "It takes %(count)s matches to be ranked.",
            full,
        )
    else:
        sentence = ngettext(
            "For now it takes %(count)s match to be ranked. That rises to %(full)s as more are"
            " played.",
            "For now it takes %(count)s matches to be ranked. That rises to %(full)s as more are"
            " played.",
            table.minimum,
        )
    return [sentence % {"count": digits(table.minimum), "full": digits(full)}]
