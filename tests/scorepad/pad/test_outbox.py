"""What a device sends after scoring alone, and what it fetches so as to be able to."""

import datetime
import json

import pytest
from django.test import Client
from django.urls import reverse

from games.models import Match
from scorepad.pad.matches import rematch, rematch_of
from scorepad.pad.rounds import entry_of
from scorepad.pad.undo import next_undo
from scorepad.pad.views import shells
from tests.support.leagues import Club, client_of

from .helpers import holder, names, new_pad, posted, seat_ids, totals

pytestmark = pytest.mark.django_db

SLUG = "0123456789ab"
DAY = datetime.date(2025, 7, 1)
START = {"record": "r1", "played_on": DAY, "first_dealer": 1, "rules": '{"target": 75}'}
START |= {"player_1": "North", "player_2": "East"}


def start(client, slug=SLUG, **fields):
    return client.post(reverse("pad:start", args=[slug]), START | fields)


def change(client, match, **fields):
    return client.post(reverse("pad:changes", args=[match.slug]), fields)


def test_a_visitors_match_is_made_once_and_only_after_they_have_a_session(client):
    assert start(client).json() == {"again": True}
    assert not Match.objects.exists()
    assert [start(client).json()["state"]["slug"] for _ in range(2)] == [SLUG, SLUG]
    match = Match.objects.get()
    assert (match.played_on, match.first_dealer, match.rules.target) == (DAY, 1, 75)
    answer = start(client_of(holder(match, "watch")))
    assert (answer.status_code, list(answer.json())) == (403, ["refused"])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"player_2": "north"}, "Two players"),
        ({"rules": '{"target": 5}'}, "from 25 to 1000"),
        ({"rules": "[1]"}, "could not read"),
        ({"played_on": ""}, "required"),
    ],
)
def test_a_bad_start_is_refused_with_its_cause(client, fields, cause):
    assert cause in start(client, **fields).json()["refused"]["message"]
    assert not Match.objects.exists()


def test_only_a_member_starts_a_match_in_a_league_and_only_with_its_players():
    club = Club()
    member, east = client_of(club.user_for("North")), club["East"]
    (offer,) = member.get(reverse("pad:device")).json()["leagues"]
    assert (offer["key"], offer["canEnd"]) == (club.league.slug, False)
    assert {"player": east.player_id, "name": "East"} in offer["players"]
    seated = {"league": offer["key"], "id_of_player_1": club["North"].player_id}
    assert "only that league" in start(member, **seated).json()["refused"]["message"]
    seated["id_of_player_2"] = east.player_id
    viewer = client_of(club.viewer())
    assert viewer.get(reverse("pad:device")).json()["leagues"] == []
    for outsider in (viewer, Client()):
        assert "refused" in start(outsider, **seated).json()
    assert start(member, **seated).json()["state"]["league"] == club.league.slug
    assert club.league.entries.get().day == DAY

    refused = change(member, Match.objects.get(), id="a", action="stop")
    assert (refused.status_code, Match.objects.get().stopped) == (422, False)


def test_a_change_that_the_league_refuses_is_answered_with_the_sheet_as_it_was():
    club = Club()
    member, match = client_of(club.user_for("North")), club.start("North", "East").match
    club.score(match, 0, 200)
    match.refresh_from_db()
    answer = change(member, match, id="a", action="undo", change=next_undo(match).pk).json()
    assert "has to agree" in answer["refused"]["message"]
    assert (answer["state"]["version"], answer["state"]["over"]) == (match.version, True)


@pytest.mark.parametrize("action", ["edit", "undo"])
@pytest.mark.parametrize(
    ("ended_by", "seconds_after", "minutes_ago", "status"),
    [("North", -1, 0, 200), ("North", 1, 0, 422), ("East", -1, 0, 422), ("North", -1, 3, 422)],
)
def test_only_its_own_slip_that_a_device_corrected_before_sending_reopens_a_league_match(
    action, ended_by, seconds_after, minutes_ago, status
):
    club = Club()
    users = {name: club.user_for(name) for name in ("North", "East")}
    match = club.start("North", "East").match
    slip = club.score(match, 0, 200, user=users[ended_by])
    match.refresh_from_db()
    match.ended_at -= datetime.timedelta(minutes=minutes_ago)
    match.save(update_fields=["ended_at"])
    sent = {"round": slip, "stamp": entry_of(match.rounds.get()).stamp}
    sent |= {"change": next_undo(match).pk, "action": action}
    at = int(1000 * (match.ended_at.timestamp() + seconds_after))
    answer = change(client_of(users["North"]), match, **posted(match, "0,20", at=at, **sent))
    assert (answer.status_code, club.league.entries.get().finished) == (status, status != 200)


def test_a_helpers_rematch_is_the_owners_and_a_second_device_joins_it():
    earlier = new_pad("0,200", players=2)
    helper = client_of(holder(earlier, "score"))
    start(helper, earlier=earlier.slug)
    assert rematch_of(earlier).created_by == earlier.created_by
    second = start(client_of(earlier.created_by), "ba9876543210", earlier=earlier.slug)
    assert (second.json()["state"]["slug"], Match.objects.count()) == (SLUG, 2)


def test_a_rematch_of_another_day_is_another_match():
    earlier = new_pad("0,200", players=2)
    rematch(earlier.created_by, earlier)
    answer = start(client_of(earlier.created_by), earlier=earlier.slug)
    assert (answer.json()["state"]["slug"], Match.objects.count()) == (SLUG, 3)


def test_each_kind_of_change_is_made_once_with_the_devices_time():
    match = new_pad()
    client, (north, east, south) = client_of(match.created_by), seat_ids(match)
    at = datetime.datetime(2025, 7, 1, 20, tzinfo=datetime.UTC)
    changes = [
        lambda: posted(match, "0,7,30"),
        lambda: {"action": "players", "order": [east, north, south], f"seat_{south}": "West"},
        lambda: {"action": "finish"},
        lambda: {"action": "undo", "change": next_undo(match).pk},
        lambda: {"action": "stop"},
        lambda: {"action": "resume"},
    ]
    for number, make in enumerate(changes):
        fields = make() | {"id": f"c{number}", "at": int(at.timestamp() * 1000)}
        answers = [change(client, match, **fields).json() for _ in range(2)]
        assert all(
            "saved" in answer and f"c{number}" in answer["state"]["commands"] for answer in answers
        )
    assert [each.made_at for each in match.changes.all()] == [at] * len(changes)
    assert (names(match), totals(match)) == (["East", "North", "West"], [0, 62, 0])


def test_someone_who_may_not_score_changes_nothing_and_a_stranger_sees_nothing():
    match = new_pad("0,7,30")
    for user, keys in ((holder(match, "watch"), {"refused", "state"}), (None, {"refused"})):
        answer = change(client_of(user), match, id="a", action="stop")
        assert (answer.status_code, set(answer.json())) == (403, keys)
    assert match.changes.count() == 1


def test_all_that_the_worker_keeps_is_there_and_the_same_for_everyone():
    match = new_pad("0,7,30")
    owner = client_of(match.created_by)
    plan = json.loads(owner.get(reverse("pad:worker")).text.split("\n")[0].split(" = ")[1][:-1])
    assert plan == shells.plan()
    for language, pages in plan["shells"].items():
        for address in pages.values():
            page = owner.get(address).text
            assert f'lang="{language}"' in page
            assert not [word for word in ("Keeper", match.slug) if word in page]
            # The rules' own examples are played by North.
            assert "North" not in page or address == pages["rules"]
            assert '"X-CSRFToken": "none"' in page
    for name in ("pad/working-out.js", "js/live.js", "Vazirmatn"):
        assert any(name in address for address in plan["files"])
    (catalog,) = (address for address in plan["files"] if not address.startswith("/static/"))
    assert "\\u062f\\u0648\\u0631" in owner.get(catalog).text
