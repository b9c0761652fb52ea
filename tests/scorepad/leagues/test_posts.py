import html
import re

import pytest
from django.test import Client
from django.urls import reverse

from games.accounts.links import link_for
from scorepad.leagues import seasons
from scorepad.leagues.nights import running
from scorepad.leagues.permissions import INVITE_LINK, VIEW_LINK
from scorepad.pad.rounds import change_round
from tests.scorepad.pad.helpers import entry, new_pad, round_id
from tests.support.competitions import Contest, field
from tests.support.leagues import client_of, march

HOSTILE = '"><script>x</script>'


def text_of(browser, path, **query):
    return browser.get(path, query or None).context["text"]


def post_of(match):
    return reverse("games:post", args=[match.slug])


def preview(response):
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', response.text)
    return {name: html.unescape(content) for name, content in tags}


@pytest.fixture
def season(club):
    club.rank_by("wins")
    club.result(North=160, East=40, South=40, West=-5)
    club.result(march(2), North=150, East=20)
    season = seasons.add_season(club.league, "March", march(1), march(31))
    seasons.close(season, None)
    return season


def test_a_match_is_posted_with_its_league_day_places_and_totals(club, organiser):
    match = club.result(West=5, North=160, East=40, South=40).match
    assert text_of(organiser, post_of(match)) == (
        "Compass Club\n🏆 North wins the match\n1 Mar 2025\n\n"
        "1. North: 160\n2. East: 40\n2. South: 40\n4. West: 5"
    )


def test_an_unfinished_match_names_no_winner(db):
    match = new_pad("4!,9,12")
    text = text_of(client_of(match.created_by), post_of(match))
    assert "The score so far" in text
    assert "1 round\n\n– North: 13\n" in text
    assert "🏆" not in text


def test_rounds_that_a_correction_left_over_are_not_counted_in_a_post(db):
    match = new_pad("1!,11", "21,1!", "31,1!", players=2)
    change_round(match.created_by, match, round_id(match, 1), entry(match, "1!,200"))
    assert "1 round\n" in text_of(client_of(match.created_by), post_of(match))


def test_the_post_has_its_own_language_and_names_keep_their_direction(club, organiser):
    path = post_of(club.result(**{"شمال": 160, "East": -40}).match)
    assert text_of(organiser, path).endswith("1. \u2068شمال\u2069: 160\n2. East: -40")
    page = organiser.get(path, {"language": "fa"})
    assert page.context["text"].endswith("\u200f۱. شمال: ۱۶۰\n\u200f۲. \u2068East\u2069: \u200e-۴۰")
    assert "۱۱ اسفند ۱۴۰۳" in page.context["text"]
    assert "Copy the text" in page.text
    assert text_of(organiser, path, language="xx") == text_of(organiser, path)


def test_a_closed_season_is_posted_with_its_podium(club, organiser, season):
    page = organiser.get(club.url("post", season=season.pk))
    assert page.context["text"] == (
        "Compass Club\nMarch\nFinal standings · 1 Mar 2025 to 31 Mar 2025\n\n"
        "Ranked by: Won\n1. North: 2 🏆\n2. East: 0\n3. South: 0\n4. West: 0"
    )
    assert [row["name"] for row in page.context["picture"]["podium"]] == ["North", "East", "South"]
    assert not organiser.get(club.url("post", season="all")).context["picture"]["podium"]


def test_someone_with_too_few_matches_gets_no_place_and_a_reason(club, organiser):
    club.rank_by("wins", minimum=2)
    for other in ("East", "East", "West"):
        club.result(North=160, **{other: 40})
    text = text_of(organiser, club.url("post"))
    assert text.endswith("2. East: 0\n– West: 0\n\n– Too few matches to be ranked")


def test_the_picture_of_a_large_league_says_whom_it_leaves_to_the_text(club, organiser):
    club.rank_by("points")
    for first in range(1, 28, 3):
        club.result(**{f"Player {number}": 100 - number for number in range(first, first + 3)})
    page = organiser.get(club.url("post"))
    [[box]] = page.context["picture"]["stages"]
    assert (len(box["rows"]), page.context["picture"]["note"]) == (24, "and 3 more players")
    assert "27. Player 27" in page.context["text"]


def test_a_night_is_posted_as_it_stands_and_then_with_its_podium(club, organiser):
    night = Contest(club, running.open_night(club.league, field(club, 3)))
    assert night.url("night_post") not in organiser.get(night.url()).text
    assert (
        organiser.get(night.url("night_post"), {"bracket": ""}).context["picture"]["stages"] == []
    )
    night.play()
    text = text_of(organiser, night.url("night_post"))
    assert text.endswith("so far\n\nRanked by: Score\n1. P01: 100\n2. P02: 50\n3. P03: 0")
    running.end_night(night.night)
    assert night.url("night_post") in organiser.get(night.url()).text
    page = organiser.get(night.url("night_post"))
    assert "so far" not in page.context["text"]
    assert [row["name"] for row in page.context["picture"]["podium"]] == ["P01", "P02", "P03"]


def test_a_bracket_is_posted_from_its_semi_finals_to_its_champion(club, organiser):
    def bracket():
        return text_of(organiser, cup.url("night_post"), bracket="").split("\n\n")[1:]

    cup = Contest.championship(club, 8, cut=8).play().seat().start()
    assert f"{cup.url('night_post')}?bracket" in organiser.get(cup.url()).text
    assert bracket()[-1] == "Final\n– To be decided"
    first, second = map(sorted, cup.finish().tables())
    assert bracket()[0] == "Semi-final 1\n1. {}: 100 ✓\n2. {}: 90 ✓\n3. {}: 80\n4. {}: 70".format(
        *first
    )
    assert bracket()[-1] == "\n– ".join(["Final", *first[:2], *second[:2]])
    cup.play()
    assert bracket()[-1].startswith("Final\n1. P01: 100 🏆\n2. ")


def test_the_public_page_exists_only_while_the_organiser_wants_it(club, organiser, season):
    stranger, path = Client(), club.url("public")
    assert stranger.get(path).status_code == 404
    assert "http" not in text_of(organiser, club.url("post"))
    for _tap in range(2):
        organiser.post(club.url("set_public"), {"action": "publish"})
    assert club.league.changes.filter(action="published").count() == 1
    page = stranger.get(path)
    assert preview(page)["title"] == "Compass Club"
    assert preview(page)["description"] == "March – 1. North: 2 · 2. East: 0 · 3. South: 0"
    assert preview(page)["image"].startswith("http://testserver/static/")
    assert "West" in page.text
    assert set(re.findall(r'/leagues/\w+/[^"]*|/j/', page.text)) == {path}
    assert text_of(organiser, club.url("post")).endswith(f"\n\nhttp://testserver{path}")
    organiser.post(club.url("set_public"), {"action": "unpublish"})
    assert stranger.get(path).status_code == 404


def test_a_link_copied_in_persian_previews_in_persian(club, organiser):
    club.result(North=160, East=40)
    organiser.post(club.url("set_public"), {"action": "publish"})
    path = organiser.get(club.url("share"), headers={"accept-language": "fa"}).context[
        "public_path"
    ]
    assert "۱. \u2068North\u2069: ۱۰۰٫۰٪، " in preview(Client().get(path))["description"]


def test_the_secret_links_of_a_public_league_still_reveal_nothing(club, organiser, season):
    organiser.post(club.url("set_public"), {"action": "publish"})
    for role in (VIEW_LINK, INVITE_LINK):
        page = Client().get(link_for(club.league, role).path)
        assert page.status_code == 200
        assert not re.search(f"Compass|North|{club.league.slug}", page.text)


def test_a_name_stays_text_in_a_post_and_a_preview(club, organiser):
    match = club.result(**{HOSTILE: 160, "East": 40}).match
    organiser.post(club.url("set_public"), {"action": "publish"})
    for path in (post_of(match), club.url("post"), club.url("public")):
        page = organiser.get(path)
        assert "<script>x" not in page.text
    assert HOSTILE in preview(page)["description"]
