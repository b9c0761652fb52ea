"""The matches behind a figure."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.figures import FEATS
from games.models import Seat

from ..models import League, Member, Season
from ..models.entry import EntryQuerySet
from ..people.spellings import player_ids
from ..standings.feats import scores_in
from ..standings.table import standings

SELECTIONS = {
    "": _("All their matches that count"),
    "won": _("Matches they won"),
    "best": _("Their best matches, which rank them"),
    "rated": _("Their rated matches"),
    "rounds": _("Matches in which they won a round"),
    "knocks": _("Matches in which they knocked"),
    "undercuts": _("Matches in which they undercut someone"),
    "undercut": _("Matches in which they were undercut"),
    "outs": _("Matches in which they went out"),
}


@dataclass(frozen=True)
class Search:
    league: League
    season: Season | None = None
    member: Member | None = None
    against: Member | None = None
    only: str = ""

    def entries(self) -> EntryQuerySet:
        entries = self.league.entries.all().during(self.season)
        if self.member is None:
            return entries.listed()
        entries = entries.counted()
        if self.against:
            entries = entries.filter(match__in=_seats(self.against).values("match"))
        seats = _seats(self.member)
        if self.only == "won":
            seats = seats.filter(place=1)
        elif self.only == "rounds":
            seats = seats.filter(rounds_won__gt=0)
        elif self.only == "rated":
            entries = entries.filter(match__rated=True)
        elif self.only == "best":
            entries = entries.filter(pk__in=self._best())
        elif self.only in FEATS:
            feats = scores_in(entries).filter(FEATS[self.only], seat__in=seats)
            seats = seats.filter(pk__in=feats.values("seat"))
        return entries.filter(match__in=seats.values("match"))

    def _best(self) -> list[int]:
        rows = standings(self.league, self.season).rows
        return [pk for row in rows if row.member == self.member for _worth, pk in row.tally.best]


def _seats(member: Member) -> QuerySet[Seat]:
    return Seat.objects.filter(player__in=player_ids(member))
