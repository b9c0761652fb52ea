"""One member's figures beyond the standings."""

import datetime
from collections import Counter

from django.utils.translation import gettext as _

from games.figures import Figure, Rivalry, feat_figures, head_to_head
from games.web.charts import LineChart, Series
from games.web.text import day, digits

from ..matches.finding import Search
from ..models import Member, Rating, Season
from ..people.spellings import member_ids, player_ids
from .columns import columns_of
from .feats import count_feats, scores_in
from .ledger import results_of
from .ratings import START, Skill
from .table import Row, Table


def figures(table: Table, row: Row) -> list[Figure]:
    tally, feats = row.tally, _feats(row.member, table.season)
    search = f"?season={table.season.pk if table.season else 'all'}&player={row.member.pk}&only="
    shown = [
        Figure(column.title, column.text(row), search + column.only) for column in columns_of(table)
    ]
    longest, entry_id = tally.peaks.get("streak", (0, 0))
    return [
        *shown,
        *feat_figures(feats, search),
        Figure(_("Wins in a row, now"), digits(tally.streak), search),
        Figure(_("Most wins in a row"), digits(longest), f"{entry_id}/" if longest else search),
    ]


def rivalries(member: Member, season: Season | None) -> list[Rivalry[Member]]:
    """How often the member finished ahead of each opponent, the most frequent opponent first."""
    people = member_ids(member.league)
    rivals = member.league.members.people().in_bulk()
    meetings = []
    for result in results_of(Search(member.league, season, member).entries()):
        places = {
            people[line.player_id]: line.place for line in result.lines if line.player_id in people
        }
        own = places.pop(member.pk)
        meetings += [(rivals[pk], own, place) for pk, place in places.items() if pk in rivals]
    return head_to_head(sorted(meetings, key=lambda meeting: meeting[0].key))


def _feats(member: Member, season: Season | None) -> Counter[str]:
    own = player_ids(member)
    scores = scores_in(Search(member.league, season, member).entries()).filter(seat__player__in=own)
    return count_feats(scores, dict.fromkeys(own, member.pk))[member.pk]


def rating_chart(member: Member) -> LineChart | None:
    stored = Rating.objects.filter(member=member).first()
    points = Skill(**stored.skill).history if stored else []
    if not points:
        return None
    return LineChart(
        title=_("Rating over time"),
        x_title=_("Date"),
        labels=[_("Start"), *(day(datetime.date.fromisoformat(when)) for when, _rating in points)],
        series=[Series(_("Rating"), [START, *(rating for _when, rating in points)])],
        from_zero=False,
    )
