import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from games.accounts.guests import create_guest
from games.accounts.links import link_for
from games.accounts.models import Player
from games.engine.record import Record
from games.engine.rules import Rules
from games.engine.scoring import Outcome
from games.engine.state import End
from games.permissions import SCORE
from games.records import store_records
from scorepad.exchange.personal.deletion import delete_account
from scorepad.pad.matches import rematch_of
from scorepad.pad.rounds import entry_of

from .helpers import (
    count_in_a_league,
    holder,
    names,
    new_pad,
    places,
    posted,
    round_id,
    seat_ids,
    totals,
)

pytestmark = pytest.mark.django_db

READING = ["", "tv/", "history/"]
FORMS = ["players/", "details/", "result/"]
WRITING = [*FORMS, "rounds/", "rematch/", "delete/", "links/watch/", "links/score/"]


@pytest.fixture
def match(client):
    match = new_pad("5!,3,20")
    client.force_login(match.created_by)
    return match


def at(match, page=""):
    return match.get_absolute_url() + page


def imported(client, count, **result):
    keeper = create_guest()
    client.force_login(keeper)
    players = [Player.objects.create(name=f"Seat {number}") for number in range(count)]
    result.setdefault("rounds", ())
    record = Record(players=tuple(map(str, players)), rules=Rules(), **result)
    return store_records([(record, players)], created_by=keeper)[0]


def test_a_round_is_answered_with_the_fresh_sheet(client, match):
    answer = client.post(at(match, "rounds/"), posted(match, "0,۷,k", seen=round_id(match, 1)))
    assert answer.json()["saved"] == {"id": round_id(match, 2), "number": 2}
    assert "+42" in answer.json()["html"]
    assert "0 left" in answer.json()["html"]


def test_a_conflict_is_answered_with_the_other_version_and_its_author(client, match):
    answer = client.post(at(match, "rounds/"), posted(match, "5!,3,21", seen=0))
    theirs = answer.json()["conflict"]
    assert (answer.status_code, theirs["author"]) == (409, "Keeper")
    assert [theirs["hands"][str(seat)] for seat in seat_ids(match)] == ["5", "3", "20"]


@pytest.mark.parametrize(
    ("hand", "cause"), [("", "Enter what is left"), ("9" * 5000, "too long"), ("0", "Only the one")]
)
def test_a_bad_hand_is_answered_with_its_seat(client, match, hand, cause):
    seat = seat_ids(match)[2]
    data = posted(match, "0,1,2", seen=round_id(match, 1)) | {f"hand_{seat}": hand}
    refused = client.post(at(match, "rounds/"), data).json()["refused"]
    assert refused["seat"] == seat
    assert cause in refused["message"]


@pytest.mark.parametrize(
    "fields",
    [
        {"id": ""},
        {"action": "undo"},
        {"action": "edit"},
        {"action": "delete", "round": 2**70},
        {"end": "won"},
        {"by": ""},
        {"by": 10**30},
        {"end": "stock"},
    ],
)
def test_a_malformed_round_changes_nothing(client, match, fields):
    data = posted(match, "0,1,2", seen=round_id(match, 1)) | fields
    assert client.post(at(match, "rounds/"), data).status_code == 422
    assert match.changes.count() == 1


def test_a_watch_link_can_change_nothing_and_never_sees_the_other_link(client):
    match = new_pad("0,100,100")
    version = match.version
    client.post(link_for(match, "watch").path)
    for page in READING:
        assertNotContains(client.get(at(match, page)), link_for(match, "score").token)
    for page in WRITING:
        assert client.post(at(match, page), posted(match, "0,1,2")).status_code == 403
    match.refresh_from_db()
    assert match.version == version


def test_the_address_alone_shows_nothing(client):
    match = new_pad()
    assertNotContains(client.get(link_for(match, "score").path), "North")
    for page in READING + FORMS:
        assert client.get(at(match, page)).status_code == 403


def test_replacing_the_scoring_link_ends_its_holders_right(client, match):
    scorer = holder(match, "score")
    client.post(at(match, "links/score/"))
    client.force_login(scorer)
    answer = client.post(at(match, "rounds/"), posted(match, "0,1,2"))
    assert "new scoring link" in answer.json()["refused"]["message"]


def test_a_helpers_rematch_stays_under_the_first_owner(client):
    match = new_pad("0,100,100")
    helper = holder(match, "score")
    client.force_login(helper)
    client.post(at(match, "rematch/"))
    again = rematch_of(match)
    assert again.created_by == match.created_by
    assert helper.has_perm(SCORE, again)
    assert client.post(at(again, "links/score/")).status_code == 403


@pytest.mark.parametrize("leaves", ["signs out", "is deleted"])
def test_a_pad_whose_owner_is_gone_passes_to_its_first_scorer(client, match, leaves):
    watcher, first, _second = (holder(match, role) for role in ("watch", "score", "score"))
    if leaves == "signs out":
        client.post(reverse("accounts:sign_out"))
    else:
        delete_account(match.created_by)
    for user, status in ((watcher, 403), (first, 302)):
        client.force_login(user)
        assert client.post(at(match, "links/watch/")).status_code == status


def test_the_players_form_renames_and_reorders_and_names_stay_text(client, match):
    north, east, south = seat_ids(match)
    typed = {f"seat_{north}": "<i>N</i>", f"seat_{east}": "East", f"seat_{south}": "South"}
    client.post(at(match, "players/"), typed | {"order": [east, north, south]})
    assert (names(match), totals(match)) == (["East", "<i>N</i>", "South"], [29, 0, 0])
    for page in [*READING, *FORMS]:
        assertNotContains(client.get(at(match, page)), "<i>N")


def test_in_a_league_the_players_form_offers_its_players_only(client, match):
    league_player = count_in_a_league(match)
    chosen = {f"seat_{seat.pk}": seat.player_id for seat in match.seats.all()}
    first = next(iter(chosen))
    assertContains(client.post(at(match, "players/"), chosen | {first: "Stranger"}), "valid choice")
    client.post(at(match, "players/"), chosen | {first: league_player.pk})
    assert names(match) == ["Member", "East", "South"]


def test_the_details_form_asks_who_deals_next(client, match):
    choices = client.get(at(match, "details/")).context["form"].fields["first_dealer"].choices
    south = next(value for value, name in choices if name == "South")
    page = client.post(at(match, "details/"), {"first_dealer": south}, follow=True)
    assertContains(page, "<bdi>South</bdi> deals")


@pytest.mark.parametrize(
    "result", [{"totals": (-4, 12.5, 0, 1, 2, 3, 4)}, {"places": (7, 1, 2, 2, 4, 5, 6)}]
)
def test_an_imported_result_of_seven_players_is_shown_and_corrected(client, result):
    match = imported(client, 7, **result)
    for page in READING + FORMS:
        assert client.get(at(match, page)).status_code == 200
    page = client.get(at(match))
    assertContains(page, "<bdi>Seat 1</bdi> wins the match")
    assertNotContains(page, "Rematch")
    client.post(at(match, "result/"), {f"place_{seat}": 1 for seat in seat_ids(match)})
    assert places(match) == [1] * 7


def test_an_imported_round_can_be_corrected(client):
    match = imported(client, 2, rounds=(Outcome((2, 30), End.KNOCK, 0),))
    round = match.rounds.get()
    data = posted(match, "2!,40", action="edit", round=round.pk, stamp=entry_of(round).stamp)
    client.post(at(match, "rounds/"), data)
    assert totals(match) == [38, 0]


@pytest.mark.parametrize("page", [*READING, "rounds/"])
def test_the_number_of_queries_does_not_grow_with_the_rounds(client, page):
    def queries(rounds):
        match = new_pad(*["1!,2,3"] * rounds)
        client.force_login(match.created_by)
        client.get(at(match))
        data = posted(match, "0,1,2", action="insert", round=round_id(match, 1))
        with CaptureQueriesContext(connection) as captured:
            writes = page == "rounds/"
            answer = client.post(at(match, page), data) if writes else client.get(at(match, page))
        assert answer.status_code == 200
        return len(captured)

    assert queries(2) == queries(30)
