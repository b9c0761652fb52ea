"""A competition's own standings: each game's share, added up."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.web.text import digits

from ..models import League, Member, Night
from ..standings.columns import explain_ties
from ..standings.ledger import tallies_of
from ..standings.order import places_of
from ..standings.tally import PRECISION, Merit
from .values import Table

# For finishing ahead of everyone at a table. A bye is worth an average result.
WIN, BYE = 100, 50


class Line(NamedTuple):
    place: int
    member: Member
    score: int
    # With byes, walkovers and forfeits.
    played: int
    won: int
    points: float
    withdrawn: bool


def lines_of(night: Night, tables: Sequence[Table], present: Collection[Member]) -> list[Line]:
    """From the tables that are decided, best first. Those who are level are in order of joining."""
    scoring = League(tie_breaks=tie_breaks_of(night))
    entries = night.league.entries.filter(pk__in=[one.entry.pk for one in tables if one.entry])
    tallies = tallies_of(night.league, entries, scoring)
    played = Counter(seat.member for table in tables for seat in table.seats)
    unopposed = [(one, table) for table in tables if not table.entry for one in table.players]
    byes = Counter(member for member, table in unopposed if table.is_bye)
    walkovers = Counter(member for member, table in unopposed if not table.is_bye)
    listed = {*played, *(() if night.is_night else present)}
    in_order = sorted(listed, key=lambda member: (not played[member], member.pk))
    members = {member.pk: member for member in in_order}
    merits = {}
    for pk, member in members.items():
        tally = tallies.get(pk)
        merit = tally.merit(scoring) if tally else Merit(0, 0, 0, 0)
        score = WIN * ((tally.shares if tally else 0) + walkovers[member]) + BYE * byes[member]
        merits[pk] = merit._replace(
            played=played[member], score=round(score, PRECISION), won=merit.won + walkovers[member]
        )
    return [
        Line(
            place,
            members[pk],
            round(merits[pk].score),
            merits[pk].played,
            merits[pk].won,
            merits[pk].points,
            withdrawn=not night.is_night and members[pk] not in present,
        )
        for pk, place in places_of(merits, scoring.tie_breaks).items()
    ]


def tie_breaks_of(night: Night) -> list[str]:
    return list(night.league.tie_breaks if night.tie_breaks is None else night.tie_breaks)


def explain(night: Night) -> list[str]:
    figures = {"win": digits(WIN), "bye": digits(BYE)}
    sentences = [
        _("First at a table scores %(win)s and last scores nothing, with even steps between.")
    ]
    if night.is_championship:
        sentences.append(_("A bye scores %(bye)s."))
    return [*(sentence % figures for sentence in sentences), explain_ties(tie_breaks_of(night))]
