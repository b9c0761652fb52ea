from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import results
from games.accounts.guests import create_guest, listed_player
from games.accounts.links import link_for
from games.accounts.models import Link, Player, User
from games.engine.rules import Rules
from games.engine.scoring import Outcome
from games.engine.state import End
from games.live import pieces, seating, tables
from games.models import Match, Round
from games.records import record_of
from rummy_site import abandoned
from rummy_site.abandoned import Removed, clean_up
from rummy_site.server import chores
from scorepad.leagues.models import Entry, League
from scorepad.pad.models import Change

pytestmark = pytest.mark.django_db
NOTHING = Removed(0, 0, 0, 0)


def ago(days):
    return timezone.now() - timedelta(days=days)


def guest(days=400):
    user = create_guest("North")
    user.date_joined = ago(days)
    user.save()
    return user


def match_of(user, days, kind=Match.Kind.PAPER):
    players = [listed_player(user, name) for name in ("North", "South")]
    return results.create_match(kind, players, Rules(), created_by=user, created_at=ago(days))


def test_a_guest_who_cannot_come_back_goes_with_their_empty_pad_names_and_links(client, capsys):
    user = guest()
    link_for(match_of(user, days=31), "score").holders.add(user)
    client.force_login(user)
    Session.objects.update(expire_date=ago(1))
    call_command("clean_up")
    assert "sign-ins 1, unplayed matches 1, unused names 2, guests 1" in capsys.readouterr().out
    assert not any(model.objects.exists() for model in (User, Player, Match, Link, Session))


def test_a_guest_who_is_still_signed_in_keeps_their_name_and_their_list(client):
    user = guest()
    listed_player(user, "South")
    client.force_login(user)
    assert clean_up() == NOTHING


def test_new_guests_new_pads_and_everything_of_an_account_stay():
    guest(days=29)
    match_of(guest(), days=29)
    match_of(User.objects.create_user("east", password="x", date_joined=ago(900)), days=900)
    assert clean_up() == NOTHING


def test_a_game_in_its_first_round_waits_a_year():
    for days in (360, 370):
        Round.objects.create(match=match_of(guest(), days, Match.Kind.ONLINE), number=1)
    assert clean_up().matches == 1
    assert Match.objects.get().created_at > ago(365)


def test_an_empty_pad_stays_when_a_league_lists_it():
    league = League.objects.create(name="Club", key="club", time_zone="UTC", rule_values={})
    match = match_of(guest(), days=400)
    Entry.objects.create(league=league, match=match, position=1, day=match.played_on)
    assert clean_up() == NOTHING


def test_no_result_is_touched_however_old_or_unfinished():
    one_round, only_totals = match_of(guest(), days=4000), match_of(guest(), days=4000)
    seats = list(one_round.seats.all())
    results.score(Round(match=one_round, number=1), seats, Outcome((0, 20), End.OUT, 0))
    only_totals.seats.update(given_total=0)
    for match in (one_round, only_totals):
        results.settle(match)
    before = [record_of(match) for match in Match.objects.order_by("pk")]
    assert clean_up() == NOTHING
    assert [record_of(match) for match in Match.objects.order_by("pk")] == before


@pytest.mark.django_db(transaction=True)
def test_the_server_cleans_up_once_a_day(settings, tmp_path):
    settings.RUMMY_DATA_DIR = tmp_path
    for left in (0, 1):
        guest()
        chores.do_what_is_due()
        assert User.objects.count() == left


def leave_behind(guests):
    """Each with a pad that has a history, and a table in its first round; both have links."""
    for _ in range(guests):
        user = guest()
        pad = match_of(user, days=400)
        link_for(pad, "score").holders.add(user)
        link_for(pad.seats.first(), "seat")
        first = Change.objects.create(match=pad, user=user)
        Change.objects.create(match=pad, target=first)
        table = tables.open_table(user, Rules(), size=2, players=[listed_player(user, "North")])
        seating.add_bot(table.pk, user, "greedy")
        tables.start(table.pk, user)
    Match.objects.update(created_at=ago(400))


def test_more_guests_take_no_more_queries(django_assert_num_queries):
    # The first run also looks up content types, unless an earlier test has.
    leave_behind(1)
    clean_up()
    leave_behind(1)
    with CaptureQueriesContext(connection) as for_one:
        clean_up()
    leave_behind(5)
    with django_assert_num_queries(len(for_one)):
        assert clean_up().guests == 5


def test_nothing_of_them_is_left_when_it_takes_several_transactions(monkeypatch):
    monkeypatch.setattr(abandoned, "AT_A_TIME", 2)
    before = {model: model._base_manager.count() for model in apps.get_models()}
    leave_behind(3)
    assert clean_up().matches == 6
    assert {model: model._base_manager.count() for model in apps.get_models()} == before


def test_a_pad_that_gets_a_result_during_the_clean_up_stays_with_its_guest(monkeypatch):
    kept, _gone = match_of(guest(), days=400), match_of(guest(), days=400)
    monkeypatch.setattr(pieces, "lock", lambda *rows: kept.seats.update(given_total=10))
    assert clean_up() == Removed(0, 1, 2, 1)
    assert Match.objects.get().created_by == kept.created_by
