import html
import re

import pytest

from scorepad.leagues import seasons
from scorepad.leagues.standings import career
from scorepad.leagues.standings.records import records
from tests.support.leagues import march


@pytest.fixture
def played(club):
    """North knocks and wins, is undercut by East, and goes out. Then two bare results."""
    match = club.start("North", "East", "South", day=march(1)).match
    club.score(match, 2, 10, 20)
    club.score(match, 5, 3, 20)
    club.score(match, 0, 60, 60)
    club.result(march(2), North=10, East=10)
    club.result(march(3), North=0, South=400)
    return club


def listed(browser, url):
    return [entry.day.day for entry in browser.get(url).context["page"]]


def order(browser, url):
    return [row.member.name for row, _cells in browser.get(url).context["lines"]]


def test_every_figure_leads_to_the_matches_behind_it(played, organiser):
    page = organiser.get(played.url("standings")).text
    row = page.split(f'id="member-{played["North"].pk}"')[1].split("</tr>")[0]
    figures = re.findall(r'href="([^"]*only=[^"]*)">([^<]*)', row)
    assert [(text, listed(organiser, html.unescape(url))) for url, text in figures[:5]] == [
        ("50.0%", [3, 2, 1]),
        ("3", [3, 2, 1]),
        ("2", [2, 1]),
        ("331", [3, 2, 1]),
        ("2", [1]),
    ]


@pytest.mark.parametrize(
    ("name", "only", "days"),
    [
        ("North", "knocks", [1]),
        ("East", "knocks", []),
        ("East", "undercuts", [1]),
        ("North", "undercut", [1]),
        ("South", "outs", []),
        ("North", "best", [2, 1]),
    ],
)
def test_a_players_matches_can_be_narrowed(played, organiser, name, only, days):
    played.rank_by(best_of=2)
    assert listed(organiser, played.url("matches", player=played[name].pk, only=only)) == days


def test_the_table_sorts_by_any_column_and_back(played, organiser):
    assert order(organiser, played.url("standings", sort="points")) == ["South", "North", "East"]
    assert order(organiser, played.url("standings", sort="-player")) == ["South", "North", "East"]
    assert order(organiser, played.url("standings", sort="wins")) == ["North", "South", "East"]


def test_the_page_says_in_words_how_it_ranks(played, organiser):
    typed = {"ranking": "places", "place_points": "۱۰, 6 1", "best_of": "8", "minimum": "4"}
    page = organiser.post(played.url("scoring"), typed, follow=True).text
    for words in (
        "a match gives 10 · 6 · 1",
        "best 8 matches",
        "takes 2 matches to be ranked. That rises to 4",
    ):
        assert words in page


@pytest.mark.parametrize(("points", "cause"), [("3 x", "whole numbers"), ("1 2", "lower place")])
def test_bad_league_points_are_refused_with_the_cause(club, organiser, points, cause):
    typed = {"ranking": "places", "place_points": points, "minimum": "5"}
    assert (
        cause
        in organiser.post(club.url("scoring"), typed).context["form"].errors["place_points"][0]
    )


def test_the_page_opens_on_the_season_that_is_running(played, organiser):
    seasons.add_season(played.league, "Old", march(1), march(2))
    seasons.add_season(played.league, "New", march(3), played.league.today())
    assert order(organiser, played.url("standings")) == ["South", "North"]
    assert len(order(organiser, played.url("standings", season="all"))) == 3


def test_a_players_page_has_feats_streaks_rivals_and_a_chart(played, organiser):
    page = organiser.get(played["North"].get_absolute_url())
    figures = {figure.title: figure.text for figure in page.context["figures"]}
    assert list(figures.items())[-6:] == [
        ("Knocks", "2"),
        ("Times gone out", "1"),
        ("Undercuts made", "0"),
        ("Times undercut", "1"),
        ("Wins in a row, now", "0"),
        ("Most wins in a row", "2"),
    ]
    assert [(rivalry.rival.name, *rivalry[1:]) for rivalry in page.context["rivalries"]] == [
        ("East", 1, 1, 0),
        ("South", 1, 0, 1),
    ]
    (line,) = career.rating_chart(played["North"]).series
    assert (len(line.values), line.values[0], line.values[-1]) == (
        4,
        1000,
        played.ratings()["North"],
    )
    assert "<polyline" in page.text
    assert listed(
        organiser, played.url("matches", player=played["North"].pk, against=played["South"].pk)
    ) == [3, 1]


def test_records(played):
    best = {
        record.title: (record.marks[0].member.name, record.marks[0].figure)
        for record in records(played.league, None)
    }
    assert best == {
        "Most wins": ("North", 2),
        "Most wins in a row": ("North", 2),
        "Highest total in a match": ("South", 400),
        "Widest winning margin": ("South", 400),
        "Most points in one round": ("North", 145),
        "Most knocks": ("North", 2),
        "Most undercuts": ("East", 1),
        "Most times going out": ("North", 1),
        "Most matches": ("North", 3),
    }


@pytest.mark.parametrize(
    "query", ["season=x", "season=99999", "player=" + "9" * 5000, "against=-1"]
)
def test_an_address_that_names_nothing_is_not_found(club, organiser, query):
    assert organiser.get(f"{club.url('matches')}?{query}").status_code == 404


def test_names_stay_text_on_every_page(club, organiser):
    name = "<i>%(x)s</i>"
    entry = club.result(**{name: 1, "East": 0})
    member = club[name]
    for action in ("retire", "return"):
        organiser.post(club.url("member_act", member.pk), {"action": action})
    urls = [
        club.url(page)
        for page in (
            "standings",
            "tv",
            "matches",
            "members",
            "records",
            "history",
            "new_match",
            "new_night",
            "join",
        )
    ]
    for url in (
        *urls,
        entry.get_absolute_url(),
        member.get_absolute_url(),
        club.url("member", member.pk),
    ):
        page = organiser.get(url).text
        assert "<i>" not in page
        assert html.escape(name) in page, url
