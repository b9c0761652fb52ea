import threading

import pytest

from games.accounts.links import link_for
from games.accounts.models import Player
from games.models import Match
from games.permissions import WATCH, matches_listed_for
from rummy_site.abandoned import clean_up
from scorepad.leagues import deleting
from scorepad.leagues.models import League
from scorepad.leagues.organising import create_league, delete_league
from scorepad.leagues.permissions import VIEW_LINK, leagues_seen_by

pytestmark = pytest.mark.django_db


def is_all_gone():
    return not any(model._base_manager.exists() for model in (League, Match, Player))


def test_a_league_has_vanished_before_any_of_its_rows_go(club, organiser):
    pad = club.start("North", "East").match
    user, link = pad.created_by, link_for(club.league, VIEW_LINK)
    assert user.has_perm(WATCH, pad)
    deleting.withdraw(club.league)
    assert organiser.get(club.league.get_absolute_url()).status_code == 404
    assert organiser.get(link.path).status_code == 404
    assert organiser.get(pad.get_absolute_url()).status_code == 403
    assert not leagues_seen_by(user)
    assert not matches_listed_for(user)
    assert create_league(club.league.name) == League.objects.get()


def test_the_clean_up_finishes_a_deletion_that_was_cut_off(club, monkeypatch):
    for _ in range(6):
        club.result(North=1, East=0)

    def cut_off(seconds):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("games.live.pieces.FEWEST_DELETED", 1)
        patch.setattr("games.live.pieces.time.sleep", cut_off)
        with pytest.raises(KeyboardInterrupt):
            delete_league(club.league)
    assert 0 < Match.objects.count() < 6
    clean_up()
    assert is_all_gone()


def test_a_league_that_was_not_withdrawn_is_not_cleared(club):
    club.result(North=1, East=0)
    deleting.clear(club.league.pk)
    assert club.places() == {"North": 1, "East": 2}


@pytest.mark.django_db(transaction=True)
def test_a_large_league_is_cleared_after_the_answer(club, organiser, monkeypatch):
    monkeypatch.setattr(deleting, "FEW", 0)
    club.result(North=1, East=0)
    assert organiser.post(club.url("delete"), {"name": club.league.name}).status_code == 302
    for thread in threading.enumerate():
        if thread.name == "deleting":
            thread.join()
    assert is_all_gone()
