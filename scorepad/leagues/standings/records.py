"""The league's records: the best three at each thing, and whoever is level with them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Max
from django.utils.translation import gettext as _

from ..models import League, Member, Season
from ..people.spellings import member_ids
from .feats import count_feats, scores_in
from .table import Row, standings

PLACES_SHOWN = 3
MOST_SHOWN = 6


class Mark(NamedTuple):
    member: Member
    figure: float
    # Where the figure comes from: one match, or else a selection of the member's matches.
    entry_id: int | None = None
    only: str = ""
    place: int = 0


class Record(NamedTuple):
    title: str
    marks: list[Mark]


def records(league: League, season: Season | None) -> list[Record]:
    rows = standings(league, season).rows
    people = member_ids(league)
    feats = count_feats(scores_in(league.entries.counted().during(season)), people)

    def peaks(name: str) -> list[Mark]:
        return [Mark(row.member, *row.tally.peaks[name]) for row in rows if name in row.tally.peaks]

    def most(feat: str) -> list[Mark]:
        return [Mark(row.member, feats[row.member.pk][feat], only=feat) for row in rows]

    candidates = {
        _("Most wins"): [Mark(row.member, row.tally.won, only="won") for row in rows],
        _("Most wins in a row"): peaks("streak"),
        _("Highest total in a match"): peaks("total"),
        _("Widest winning margin"): peaks("margin"),
        _("Highest rating"): peaks("rating"),
        _("Most points in one round"): _best_rounds(league, season, rows, people),
        _("Most knocks"): most("knocks"),
        _("Most undercuts"): most("undercuts"),
        _("Most times going out"): most("outs"),
        _("Most matches"): [Mark(row.member, row.tally.played) for row in rows],
    }
    return [Record(title, best) for title, marks in candidates.items() if (best := _best(marks))]


def _best(marks: Iterable[Mark]) -> list[Mark]:
    in_order = sorted((mark for mark in marks if mark.figure > 0), key=lambda mark: -mark.figure)
    figures = [mark.figure for mark in in_order]
    placed = [mark._replace(place=figures.index(mark.figure) + 1) for mark in in_order[:MOST_SHOWN]]
    return [mark for mark in placed if mark.place <= PLACES_SHOWN]


def _best_rounds(
    league: League, season: Season | None, rows: list[Row], people: dict[int, int]
) -> list[Mark]:
    members = {row.member.pk: row.member for row in rows}
    by_match = (
        scores_in(league.entries.counted().during(season))
        .filter(won=True)
        .values_list("seat__player", "round__match__entry")
        .annotate(most=Max("points"))
        .order_by("most", "-round__match__entry")
    )
    # Each member's highest comes last, and so is the one that stays.
    best = {people.get(player_id): (points, entry_id) for player_id, entry_id, points in by_match}
    return [Mark(member, *best[pk]) for pk, member in members.items() if pk in best]
