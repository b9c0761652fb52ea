"""Matches of a set number of rounds, wherever one is set up or shown."""

import pytest
from django.urls import reverse

from games.engine.rules import Rules
from games.live.board import board_json
from games.models import Match
from games.web.rules_form import RulesForm
from scorepad.leagues.matches.entries import enter
from tests.scorepad.pad.helpers import add, new_pad
from tests.support.leagues import Club, client_of
from tests.support.pages import Forms
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def form_on(client, path, having):
    forms = Forms(client.get(path).text).found
    return next(
        (attrs.get("action", path), values) for attrs, values, _ in forms if having in values
    )


@pytest.mark.parametrize(
    ("posted", "rules"),
    [
        ({"length": "3", "preset": "brisk", "rounds": "many"}, Rules(rounds=3, knock_limit=25)),
        ({"length": "0", "preset": "quick", "rounds": "7"}, Rules(target=75)),
        ({"length": "custom", "preset": "standard", "rounds": "۷"}, Rules(rounds=7)),
        ({"length": "1", "place_ties": "cards_left"}, Rules(rounds=1, place_ties="cards_left")),
        ({"preset": "standard"}, Rules()),
    ],
)
def test_any_length_goes_with_any_rules(posted, rules):
    form = RulesForm(posted)
    assert form.is_valid()
    assert form.rules == rules


def test_the_home_pages_button_starts_one_round(client):
    client.post(*form_on(client, "/", "length"))
    assert Match.objects.get().rules == Rules(rounds=1)


def test_too_many_rounds_against_the_computer_are_refused_in_words(client):
    posted = {"length": "custom", "rounds": 21}
    answer = client.post(reverse("live:quick"), posted, headers={"HX-Request": "true"})
    assert "Rounds in the match: Ensure this value is less than or equal to 20" in answer.text
    assert not Match.objects.exists()


def test_an_online_match_ends_with_its_last_round():
    game = Game(rules=Rules(rounds=1)).start()
    assert "One round decides it" in client_of(game.host).get(game.path).text
    match = game.play_round().match
    winner = match.seats.filter(place=1).first()
    assert match.status == Match.Status.FINISHED
    assert winner.total == winner.scores.get().points + 25


def test_a_frame_names_a_newer_rule_only_where_it_is_set():
    assert "rounds" not in board_json(None, Rules(), None, ())["rules"]
    sent = board_json(None, Rules(rounds=3), None, ())["rules"]
    assert (sent["rounds"], "place_ties" in sent) == (3, False)


def test_a_pad_counts_rounds_and_not_the_way_to_a_target():
    match = new_pad("0, 130", players=2, rounds=2)
    page = client_of(match.created_by).get(match.get_absolute_url()).text
    assert "Round 2 of 2" in page
    assert "to go" not in page
    add(match, "9, 2!")
    assert [(seat.total, seat.place) for seat in match.seats.all()] == [(180, 1), (32, 2)]


def test_cards_left_give_the_places_in_a_league_and_the_page_says_why():
    club = Club()
    match = new_pad(players=4, keeper=club.organiser, rounds=1, place_ties="cards_left")
    entry = enter(club.league, match)
    add(match, "4!, 6, 17, 12")
    entry.refresh_from_db()
    assert [place for _, _, place, _ in entry.outcome["seats"]] == [1, 2, 4, 3]
    assert "less left in hand" in client_of(club.organiser).get(match.get_absolute_url()).text


def test_a_stale_form_keeps_the_length_that_someone_else_chose():
    match = new_pad()
    client = client_of(match.created_by)
    address, values = form_on(client, reverse("pad:details", args=[match.slug]), "length")
    client.post(address, values | {"length": "5"})
    client.post(address, values | {"preset": "brisk"})
    match.refresh_from_db()
    assert match.rules == Rules(rounds=5, knock_limit=25)


@pytest.mark.parametrize("kind", Match.Kind.values)
def test_a_league_match_has_the_leagues_length_unless_it_chooses_its_own(kind):
    club = Club(rules=Rules(rounds=3, target=75, knock_limit=25))
    client, address = client_of(club.organiser), club.url("new_match")
    start = {"players": [club["North"].pk, club["East"].pk], "kind": kind, "confirmed": "on"}
    assert 'To 75</strong> <span class="hint">About 30 min' in client.get(address).text
    for chosen in ({}, {"length": "1", "knock_limit": 0}, {"length": "0"}):
        client.post(address, form_on(client, address, "length")[1] | start | chosen)
    assert [match.rules for match in Match.objects.order_by("pk")] == [
        Rules(rounds=rounds, target=75, knock_limit=25) for rounds in (3, 1, 0)
    ]
    listed = client.get(club.url("matches")).text
    assert [length in listed for length in ("1 round", "To 75", "3 rounds")] == [True, True, False]

    refused = client.post(address, start | {"day": "2025-03-01", "length": "custom", "rounds": 21})
    assert "less than or equal to 20" in refused.text
    assert Match.objects.count() == 3


def test_a_result_typed_into_a_league_keeps_the_length_that_was_chosen():
    club = Club()
    client, members = client_of(club.organiser), [club["North"], club["East"]]
    address, values = form_on(client, club.url("new_match"), "length")
    chosen = {"players": [member.pk for member in members], "length": "3"}
    totals = {f"total_{member.player_id}": member.pk for member in members}
    client.post(client.post(address, values | chosen).url, totals)
    assert Match.objects.get().rules == Rules(rounds=3)


def test_a_club_night_sets_the_length_of_its_games_and_a_stale_form_keeps_it():
    club = Club()
    client, present = client_of(club.organiser), [club["North"].pk, club["East"].pk]
    address, values = form_on(client, club.url("new_night"), "length")
    client.post(address, values | {"present": present, "length": "3"})
    night = club.league.nights.get()
    assert "3 rounds" in client.get(night.get_absolute_url()).text
    client.post(club.url("night_act", night.pk), {"action": "start"})

    address, values = form_on(client, club.url("attendance", night.pk), "length")
    client.post(address, values | {"length": "1"})
    assert client.post(address, values | {"table_size": 3}).status_code == 302
    for action in ("propose", "start"):
        client.post(club.url("night_act", night.pk), {"action": action})
    assert [match.rules.rounds for match in Match.objects.order_by("pk")] == [3, 1]


def test_a_lobby_says_how_long_and_names_no_target_that_plays_no_part():
    usual, short = Game(), Game(rules=Rules(rounds=3, target=75))
    assert "To 150" in client_of(usual.host).get(usual.path).text
    lobby = client_of(short.host).get(short.path).text
    assert "Rounds in the match: 3" in lobby
    assert "Points to end the match" not in lobby
