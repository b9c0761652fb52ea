import datetime
from itertools import combinations

import pytest

from games.web.refusals import Refused
from scorepad.leagues.nights import running, tables
from scorepad.leagues.people import claims
from tests.support.competitions import Contest, field
from tests.support.leagues import client_of

pytestmark = pytest.mark.usefixtures("noon")

PAIRS = [[[1, 2], [3, 4]], [[1, 3], [2, 4]], [[1, 4], [2, 3]]]


def ahead(club, days):
    return club.league.today() + datetime.timedelta(days)


def schedule(club, organiser, first=7, last=21, **more):
    sent = {"name": "Autumn", "kind": "paper", "table_size": 2, "once": "x"}
    sent |= {"first_due": ahead(club, first), "last_due": ahead(club, last)}
    sent["present"] = [member.pk for member in field(club, 4)]
    return organiser.post(club.url("new_fixtures"), sent | more)


def test_everyone_meets_everyone_and_each_game_has_its_day(club, organiser):
    assert schedule(club, organiser).url == schedule(club, organiser).url
    games = club.league.nights.get().sittings.all()
    assert [game.due for game in games] == [ahead(club, days) for days in (7, 14, 21)]
    met = sorted(tuple(sorted(table)) for game in games for table in game.tables)
    assert met == list(combinations([member.pk for member in field(club, 4)], 2))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"first": -1}, "has passed"),
        ({"last": 6}, "cannot be due before the first"),
        ({"last": 8}, "3 games do not fit"),
        ({"present": []}, "It takes two"),
        ({"games": 61}, "less than or equal to 60"),
    ],
)
def test_an_impossible_schedule_is_refused_with_the_cause(club, organiser, changes, cause):
    assert cause in schedule(club, organiser, **changes).text
    assert not club.league.nights.exists()


def test_a_member_starts_their_next_fixture_from_the_home_page(club):
    season = Contest.fixtures(club, PAIRS)
    first, second = (client_of(club.user_for(name)) for name in ("P01", "P02"))
    start = season.url("start_table", 1, 1)
    assert start in first.get("/").text
    assert first.post(season.url("start_table", 1, 2)).status_code == 403
    assert first.post(start).url == second.post(start).url
    assert club.league.entries.get().match.get_absolute_url() in second.get("/").text
    season.finish()
    assert season.url("start_table", 2, 1) in first.get("/").text
    assert (season.scores()["P01"], set(club.rows())) == (100, {"P01", "P02"})


def test_a_fixture_is_moved_alone_and_never_into_the_past(club, organiser):
    season = Contest.fixtures(club, PAIRS)
    url = season.url("table", 1, 1)
    assert "has passed" in organiser.post(url, {"action": "move", "due": ahead(club, -1)}).text
    organiser.post(url, {"action": "move", "due": ahead(club, 10)})
    assert [table.due for table in season.state.tables[:2]] == [ahead(club, 10), ahead(club, 0)]
    assert season.state.next_table_of(club["P01"]).sitting.number == 2


def test_substitutes(club, organiser):
    season = Contest.fixtures(club, PAIRS)

    def substitute(game, leaving, coming, **more):
        sent = {"action": "substitute", "leaving": club[leaving].pk, "coming": club[coming].pk}
        return organiser.post(season.url("table", game, 1), sent | more)

    substitute(1, "P02", "P03")
    assert season.tables(0) == [["P01", "P03"], ["P02", "P04"]]
    tables.start(season.night, 1, 2, club.organiser)
    assert "P04 already has a match" in substitute(1, "P01", "P04").text
    substitute(2, "P01", "North", for_good="on")
    assert [season.tables(game)[0][0] for game in range(3)] == ["P01", "North", "North"]


def test_a_forfeit_gives_a_walkover_in_the_fixtures_only_and_can_be_taken_back(club, organiser):
    season = Contest.fixtures(club, PAIRS)
    organiser.post(season.url("table", 1, 1), {"action": f"forfeit-{club['P01'].pk}"})
    assert (season.scores()["P02"], club.rows()) == (100, {})
    assert "Walkover" in organiser.get(season.url()).text
    with pytest.raises(Refused, match="nothing to play"):
        tables.start(season.night, 1, 1, club.organiser)
    organiser.post(season.url("table", 1, 1), {"action": f"play-{club['P01'].pk}"})
    assert season.scores()["P02"] == 0


def test_the_others_play_on_without_someone_who_has_withdrawn(club):
    season = Contest.fixtures(club, [[[1, 2, 3]], [[1, 2, 3]]])
    season.withdraw("P01")
    assert tables.start(season.night, 1, 1, club.organiser).match.seats.count() == 2
    with pytest.raises(Refused, match="has begun"):
        tables.set_forfeit(season.night, 1, 1, club["P02"], True)
    season.enter("P01")
    assert [len(table.players) for table in season.finish().state.tables] == [2, 3]
    running.end_night(season.night)
    assert season.state.podium[0].member.name == "P02"


def test_someone_who_claims_their_real_name_keeps_their_fixtures(club):
    season = Contest.fixtures(club, PAIRS)
    claims.accept(claims.claim(club["North"], club.user_for("P01")), club.organiser)
    assert season.tables(0)[0] == ["North", "P02"]
    assert season.state.next_table_of(club["North"]).is_waiting
