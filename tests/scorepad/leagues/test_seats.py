"""A seat at an online table follows its member's name."""

import pytest
from django.test import Client

from games.accounts.guests import create_guest
from games.accounts.links import link_for, replace_link
from games.live import agreements, seating, tables
from games.live.models import Proposal
from games.permissions import WATCH_ROLE
from scorepad.leagues import organising
from scorepad.leagues.matches import editing
from scorepad.leagues.people import claims, members, merges
from scorepad.leagues.permissions import VIEW_LINK
from tests.support.leagues import client_of
from tests.support.tables import Game, stacked

HANDS = "5C 5D 5S 7H 8H 9H JC QC KC 2D", "AH 3C 4D 6S 8C 9D JH QS KD 10S"


@pytest.fixture
def game(club):
    """North opened the table, and so can watch it whatever becomes of the name."""
    north = club.user_for("North")
    club.user_for("East")
    match = club.start("North", "East", by=north, kind="online").match
    return Game.at(match).start(stacked(*HANDS))


def sees(user, game, card):
    return f'data-card="{card}"' in client_of(user).get(game.path).text


def move_name(club, name):
    phone = create_guest(name)
    claims.accept(claims.claim(club[name], phone), club.organiser)
    return phone


def test_the_seat_and_the_hosting_go_to_the_new_phone_for_good(club, game):
    old, version = game.host, game.table.panels_version
    kept = link_for(game.match.seats.first(), seating.SEAT_ROLE).path
    new = move_name(club, "North")
    assert (sees(new, game, "5C"), sees(old, game, "5C")) == (True, False)
    assert game.table.host == game.table.owner == new
    assert game.table.panels_version > version
    assert not seating.claimable(game.scene, old)
    assert client_of(old).post(kept).status_code == 404


def test_a_disconnected_phone_is_told_and_cannot_claim_the_seat_by_invitation(club, game):
    old = game.users[1]
    claims.release(club["East"], club.organiser)
    assert "An organiser has moved or disconnected" in client_of(old).get(game.path).text
    assert "You have no name in this league" in client_of(old).get(club.url("standings")).text
    client_of(old).post(link_for(game.match, seating.JOIN_ROLE).path)
    assert not seating.claimable(game.scene, old) + seating.claimable(game.scene, game.host)
    assert sees(move_name(club, "East"), game, "AH")


def test_a_merge_brings_the_seat_and_undoing_it_takes_it_away(club, game):
    claims.release(club["East"], club.organiser)
    spelling, orient = club["East"], club.user_for("Orient")
    merges.merge(spelling, club["Orient"], club.organiser)
    assert sees(orient, game, "AH")
    merges.unmerge(spelling, club.organiser)
    assert not sees(orient, game, "AH")


def test_retiring_or_taking_in_a_spelling_leaves_a_seat_where_it_is(club, game):
    tablet = Client()
    tablet.post(link_for(game.match.seats.last(), seating.SEAT_ROLE).path)
    merges.merge(club["Eest"], club["East"], club.organiser)
    members.set_retired(club["East"], True, club.organiser)
    assert 'data-card="AH"' in tablet.get(game.path).text


def test_a_rematch_goes_to_the_phone_that_has_the_name_by_then(club, game):
    agreements.propose(game.pk, club.organiser, Proposal.STOP)
    new = move_name(club, "East")
    assert Game.at(tables.rematch(game.pk, game.host).match).users == [game.host, new]


def test_an_organisers_link_is_final(club, game):
    for maker in (game.host, club.organiser):
        Client().post(seating.reissue_link(game.pk, maker, game.seat_id(1)).path)
    assert not seating.claimable(game.scene, game.users[1])
    assert not sees(game.users[1], game, "AH")


def test_a_deleted_match_keeps_nobody_from_the_solver(club, game):
    editing.set_deleted(game.match.entry, True, club.organiser)
    assert client_of(game.host).get("/learn/solver/").status_code == 200


def test_whoever_is_turned_away_is_told_why(club, game):
    viewer, watcher = club.viewer(), create_guest()
    assert "only its playing members" in client_of(viewer).get(club.url("new_match")).text
    assert "organisers can do that" in client_of(game.host).get(club.url("manage")).text
    link_for(game.match, WATCH_ROLE).holders.add(watcher)
    replace_link(game.match, WATCH_ROLE)
    organising.replace_link(club.league, VIEW_LINK, club.organiser)
    for user, path in ((viewer, club.url("standings")), (watcher, game.path)):
        assert "has been replaced" in client_of(user).get(path).text
