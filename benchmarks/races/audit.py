"""What must be true of a club after a race, in which each write was sent twice."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.races.club import RESULT_DAY, Club
from games.models import Match, Round
from scorepad.leagues.models import League
from scorepad.leagues.people.doubles import doubles_in
from scorepad.leagues.standings.cache import rebuild
from scorepad.leagues.standings.sheet import plain_rows
from scorepad.leagues.standings.table import standings

# Each of the club's writes that leaves one of these lines can take effect only once.
LOGGED_ONCE = ("entered", "brought_in", "excluded", "retired", "claimed", "import_undone")


def faults_in(club: Club) -> Iterator[tuple[str, str]]:
    """The kind of each problem, and its detail."""
    pads = (club.pad.match_id, club.own_pad.pk)
    made = Counter(f"rounds on pad {pk}" for pk in _rounds_of(pads))
    if league := club.league_now():
        made += _things_in(league, besides=pads)
        for double in doubles_in(Match.objects.filter(entry__in=league.entries.listed())):
            yield "one person seated twice", f"{double.spelling.name} and {double.other.name}"
        stored = _all_standings(league)
        rebuild(league)
        if stored != (fresh := _all_standings(league)):
            yield "wrong standings", f"{stored} are stored, and {fresh} are right"
    for thing, count in made.items():
        if count > 1:
            yield "doubled", f"{count} {thing}"


def _rounds_of(pads: tuple[int, ...]) -> list[int]:
    return list(Round.objects.filter(match__in=pads).values_list("match", flat=True))


def _things_in(league: League, besides: tuple[int, ...]) -> Counter[str]:
    entries = league.entries.listed().exclude(match__in=besides)
    made = Counter(
        {
            "results": entries.filter(day=RESULT_DAY).count(),
            "new matches": entries.under_way().filter(sitting=None).count(),
            "tables of the night": entries.exclude(sitting=None).count(),
        }
    )
    made.update(f"imports of {entry.day}" for entry in entries.filter(imported=True))
    lines = league.changes.filter(action__in=LOGGED_ONCE)
    made.update(f"lines “{line.action}” in the history" for line in lines)
    return made


def _all_standings(league: League) -> list[object]:
    return [plain_rows(standings(league, season)) for season in (None, *league.seasons.all())]
