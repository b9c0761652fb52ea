"""A league's standings, as something to post."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.web.posters import Box, Poster, Row, facts, set_apart
from games.web.text import day

from .models import League, Ranking
from .standings.columns import columns_of
from .standings.table import Table

PODIUM = 3


def leaders(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.place and row.place <= PODIUM]


def standings_poster(league: League, table: Table, public_url: str) -> Poster:
    season, (deciding, *others) = table.season, columns_of(table)
    columns = [deciding, *(column for column in others if column.key in ("played", Ranking.WINS))]
    rows = [
        Row(
            row.place if row.ranked else None,
            row.member.name,
            [column.text(row) for column in columns],
            won=row.ranked and row.place == 1,
        )
        for row in table.rows
        if not row.retired
    ]
    if season and season.closed:
        days = {"first": day(season.first_day), "last": day(season.last_day)}
        subtitle = facts(_("Final standings"), _("%(first)s to %(last)s") % days)
    else:
        subtitle = _("Standings on %(day)s") % {"day": day(league.today())}
    return Poster(
        eyebrow=league.name,
        title=set_apart(season.name) if season else _("All time"),
        subtitle=subtitle,
        stages=[[Box(rows, headings=[column.title for column in columns])]],
        podium=leaders(rows) if season and season.closed else [],
        note="" if all(row.place for row in rows) else "– " + _("Too few matches to be ranked"),
        public_url=public_url,
    )
