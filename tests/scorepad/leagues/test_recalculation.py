"""After random edits, the stored standings equal a plain calculation on a list kept beside them."""

import random
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import pytest
from openskill.models import BradleyTerryFull

from games.web.refusals import Refused
from scorepad.leagues import seasons
from scorepad.leagues.matches import editing
from scorepad.leagues.models import Entry
from scorepad.leagues.people import merges
from tests.support.leagues import correct, march

NAMES = ["North", "East", "South", "West", "Centre", "Zenith", "Nadir"]
PLACE_POINTS = (5, 3, 2, 1, 0)


@dataclass(eq=False)
class Played:
    entry: Entry
    day: int
    totals: dict
    excluded: bool = False
    deleted: bool = False


class Season:
    """Makes each edit twice: in the league, and in plain lists and dicts."""

    def __init__(self, club, seed):
        self.club, self.by, self.chance = club, club.organiser, random.Random(seed)
        self.members = {name: club[name] for name in NAMES}
        self.matches, self.merged, self.today = [], {}, 8
        self.rank()

    def person(self, name):
        return self.person(self.merged[name]) if name in self.merged else name

    def totals(self, size=0):
        people = [name for name in NAMES if name not in self.merged]
        size = size or min(self.chance.choice([2, 2, 2, 3, 5]), len(people))
        return {
            name: self.chance.randrange(-1, 4) * 50 for name in self.chance.sample(people, size)
        }

    def add(self):
        self.today += self.chance.random() < 0.25
        day = self.chance.randint(1, self.today) if self.chance.random() < 0.2 else self.today
        totals = self.totals()
        self.matches.append(Played(self.club.result(march(day), **totals), day, totals))

    def correct(self):
        played = self.chance.choice(self.matches)
        played.totals = self.totals(len(played.totals))
        editing.reseat(played.entry, [self.club[name].player for name in played.totals], self.by)
        correct(played.entry, *played.totals.values())

    def redate(self):
        played, day = self.chance.choice(self.matches), self.chance.randint(1, self.today)
        editing.redate(played.entry, march(day), self.by)
        if day != played.day:
            played.day = day
            self.matches.remove(played)
            self.matches.append(played)

    def reorder(self):
        played = self.chance.choice(self.matches)
        index = self.matches.index(played)
        before = [
            i
            for i, other in enumerate(self.matches[:index])
            if other.day == played.day and not other.deleted
        ]
        if before:
            editing.reorder(played.entry, earlier=True, by=self.by)
            self.matches[index], self.matches[before[-1]] = self.matches[before[-1]], played

    def exclude(self):
        played = self.chance.choice(self.matches)
        played.excluded = not played.excluded
        editing.set_excluded(played.entry, played.excluded, self.by)

    def delete(self):
        played = self.chance.choice(self.matches)
        played.deleted = not played.deleted
        editing.set_deleted(played.entry, played.deleted, self.by)

    def merge(self):
        spelling, kept = self.chance.sample(NAMES, 2)
        if spelling in self.merged:
            merges.unmerge(self.members[spelling], self.by)
            del self.merged[spelling]
        elif len(self.merged) < 4:
            with suppress(Refused):
                merges.merge(self.members[spelling], self.members[kept], self.by)
                self.merged[spelling] = kept

    def rank(self):
        self.ranking = self.chance.choice(["share", "wins", "points", "places", "rating"])
        self.best_of = self.chance.choice([None, 2])
        self.club.rank_by(self.ranking, self.best_of)

    def expected(self, first_day):
        model, ratings, lines, last_rating = BradleyTerryFull(), {}, {}, {}
        for played in sorted(self.matches, key=lambda played: played.day):
            if played.excluded or played.deleted:
                continue
            people, totals = list(map(self.person, played.totals)), list(played.totals.values())
            places = [1 + sum(other > total for other in totals) for total in totals]
            after = model.rate(
                [[ratings.get(name, model.rating())] for name in people], ranks=places
            )
            for name, total, place, (rating,) in zip(people, totals, places, after, strict=True):
                ratings[name], last_rating[name] = rating, round(rating.mu * 40)
                halves = sum(2 * (other < total) + (other == total) for other in totals) - 1
                share = Fraction(halves, 2 * (len(totals) - 1))
                line = {
                    "share": share,
                    "wins": place == 1,
                    "points": total,
                    "places": PLACE_POINTS[place - 1],
                }
                if played.day >= first_day:
                    lines.setdefault(name, []).append(line)
        merits = {name: self.merit(lines[name], last_rating[name]) for name in lines}
        return {
            name: (
                1 + sum(other > merit for other in merits.values()),
                len(lines[name]),
                *merit[1:],
                last_rating[name],
                pytest.approx(float(merit[0])),
            )
            for name, merit in merits.items()
        }

    def merit(self, lines, rating):
        score = rating
        if self.ranking != "rating":
            best = sorted((line[self.ranking] for line in lines), reverse=True)[: self.best_of]
            score = sum(best) / len(best) if self.ranking == "share" else sum(best)
        return score, sum(line["wins"] for line in lines), sum(line["points"] for line in lines)


def stored(club, season):
    return {
        name: (
            row.place,
            row.tally.played,
            row.tally.won,
            row.tally.points,
            row.tally.rating,
            row.score,
        )
        for name, row in club.rows(season).items()
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_standings_after_random_edits_equal_a_plain_recalculation(club, seed):
    current = seasons.add_season(club.league, "Now", march(6), club.league.today())
    season = Season(club, seed)
    season.add()
    edits = [
        season.correct,
        season.redate,
        season.reorder,
        season.exclude,
        season.delete,
        season.rank,
    ]
    for step in range(60):
        season.chance.choice([*edits, *[season.merge] * 3, *[season.add] * 7])()
        # Not after every edit, so that some are made while the stored figures are stale.
        if season.chance.random() < 0.7:
            assert stored(club, None) == season.expected(first_day=1), step
            assert stored(club, current) == season.expected(first_day=6), step
