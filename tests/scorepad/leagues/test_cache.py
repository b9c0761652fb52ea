from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.record import Record
from games.records import store_records
from scorepad.leagues import seasons
from scorepad.leagues.matches.entries import enter_imported
from scorepad.leagues.standings import cache, ledger
from tests.support.leagues import march


def imported(club, count, **options):
    players = [club["North"].player, club["East"].player]
    record = Record(("North", "East"), totals=(1, 0), date=march(1))
    return enter_imported(club.league, store_records([(record, players)] * count), **options)


def test_a_new_result_is_the_only_one_calculated(club, monkeypatch):
    seasons.add_season(club.league, "March", march(1), march(31))
    imported(club, 20)
    club.rows()
    seen, add = [], ledger.Ledger.add
    monkeypatch.setattr(
        ledger.Ledger, "add", lambda self, result: (seen.append(result.entry_id), add(self, result))
    )
    entry = club.result(North=0, East=1)
    assert club.rows()["North"].tally.played == 21
    assert seen == [entry.pk]


def test_rounds_of_an_unfinished_match_leave_the_standings_alone(club):
    entry = club.start("North", "East")
    club.score(entry.match, 2, 30)
    club.league.refresh_from_db()
    assert club.league.changes_made == 0


def test_a_result_that_arrives_during_a_rebuild_is_not_lost(club, monkeypatch):
    imported(club, 3)
    arrivals = []

    def interrupted(entries):
        yield from ledger.results_of(entries)
        if len(arrivals) < cache.UNLOCKED_ATTEMPTS:
            arrivals.append(club.result(North=0, East=1))

    monkeypatch.setattr(cache, "results_of", interrupted)
    assert club.rows()["East"].tally.won == len(arrivals) == cache.UNLOCKED_ATTEMPTS


def test_a_rebuild_calculates_outside_any_transaction(transactional_db, club, monkeypatch):
    imported(club, 3)
    locked = []

    def watched(entries):
        locked.append(connection.in_atomic_block)
        return ledger.results_of(entries)

    monkeypatch.setattr(cache, "results_of", watched)
    club.rows()
    assert locked == [False]


def test_hidden_matches_are_nowhere_until_they_are_published(club, organiser):
    (entry,) = imported(club, 1, hidden=True)
    cache.rebuild(club.league)
    assert club.rows() == {}
    assert not organiser.get(club.url("matches")).context["page"]
    assert organiser.get(entry.get_absolute_url()).status_code == 404
    assert organiser.get(entry.match.get_absolute_url()).status_code == 403
    club.league.entries.update(hidden=False)
    cache.invalidate(club.league)
    assert club.places() == {"North": 1, "East": 2}


def test_pages_take_as_many_queries_for_many_matches_and_members_as_for_few(club, organiser):
    def queries():
        club.rows()
        counts = {}
        player = club.url("player", club["North"].pk)
        for url in (player, *map(club.url, ("standings", "tv", "matches", "members", "records"))):
            organiser.get(url)
            with CaptureQueriesContext(connection) as captured:
                organiser.get(url)
            counts[url] = len(captured)
        return counts

    imported(club, 2)
    few = queries()
    imported(club, 40)
    club.result(South=1, West=2, Centre=3, North=4)
    assert queries() == few
