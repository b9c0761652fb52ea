"""A league's standings, a competition and its bracket, as something to post."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.web.posters import Box, Poster, Row, set_apart
from games.web.text import day, digits, facts

from .models import League, Ranking, Sitting
from .nights import values
from .nights.state import PODIUM, State
from .standings.columns import columns_of
from .standings.table import Table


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


def night_poster(state: State, public_url: str) -> Poster:
    night = state.night
    rows = [
        Row(
            line.place,
            line.member.name,
            [digits(figure) for figure in (line.score, line.played, line.won)],
            won=line.place == 1,
        )
        for line in state.standings
        if line.played
    ]
    headings = [pgettext("in a competition", "Score"), _("Played"), _("Won")]
    poster = _competition(state, [[Box(rows, headings=headings)]], public_url)
    if night.is_championship:
        return replace(poster, subtitle=facts(poster.subtitle, _("Qualifying")), podium=[])
    if night.ended:
        return poster
    return replace(poster, subtitle=facts(poster.subtitle, _("The score so far")))


def bracket_poster(state: State, public_url: str) -> Poster:
    stages = [[_table_box(game, table) for table in game.tables] for game in state.bracket]
    if not state.stage(Sitting.Stage.FINAL):
        through = [Row(None, row.name) for box in stages[0] for row in box.rows if row.won]
        to_come = [] if state.bracket[0].is_decided else [Row(None, _("To be decided"))]
        stages.append([Box(through + to_come, str(Sitting.Stage.FINAL.label))])
    return _competition(state, stages, public_url)


def _competition(state: State, stages: Sequence[Sequence[Box]], public_url: str) -> Poster:
    return Poster(
        eyebrow=state.night.league.name,
        title=set_apart(state.night.title),
        subtitle=day(state.night.day),
        stages=stages,
        podium=[Row(step.place, step.member.name) for step in state.podium],
        public_url=public_url,
    )


def _table_box(game: values.Game, table: values.Table) -> Box:
    rows = [
        Row(
            seat.place,
            seat.member.name,
            [_("Forfeit") if seat.forfeited else digits(seat.total)],
            won=seat.through,
        )
        for seat in table.seats
    ]
    if game.sitting.stage == Sitting.Stage.FINAL:
        return Box(rows, game.title)
    title = _("Semi-final %(number)s") % {"number": digits(table.number)}
    return Box(rows, facts(title, _("Bye") if table.is_bye else ""), medals=False)
