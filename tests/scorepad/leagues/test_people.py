import pytest

from games.accounts.guests import create_guest
from games.accounts.links import link_for
from games.web.refusals import Refused
from scorepad.leagues import history, organising
from scorepad.leagues.models import Claim, League
from scorepad.leagues.people import claims, members, merges
from scorepad.leagues.permissions import INVITE_LINK, VIEW_LINK, Role, role_in
from tests.support.leagues import Club, account, client_of


def names(club):
    return [member.name for member in club.league.members.people()]


def test_the_only_organiser_is_not_offered_their_own_removal(club, organiser):
    assert 'value="dismiss"' not in organiser.get(club.url("manage")).text
    club.league.organisers.add(club.user_for("North"))
    assert organiser.get(club.url("manage")).text.count('value="dismiss"') == 2


def test_a_league_is_founded_with_its_members_and_rules(db):
    founder = account("North")
    typed = {
        "name": "Club",
        "time_zone": "Asia/Tehran",
        "names": "East، South\r\nnorth",
        "plays": "on",
        "preset": "quick",
    }
    response = client_of(founder).post("/leagues/new/", typed)
    league = League.objects.get()
    assert response.url == league.get_absolute_url()
    assert (league.time_zone, league.rules.target) == ("Asia/Tehran", 75)
    assert [(member.name, member.player.user) for member in league.members.people()] == [
        ("East", None),
        ("North", founder),
        ("South", None),
    ]


def test_a_guest_is_asked_for_an_account_before_founding_a_league(db):
    response = client_of(create_guest("North")).post(
        "/leagues/new/", {"name": "Club", "time_zone": "UTC"}
    )
    assert response.url == "/account/sign-up/?next=/leagues/new/"
    assert not League.objects.exists()


def test_a_leagues_name_is_unique_whatever_its_case(club, organiser):
    typed = {"name": "compass  CLUB", "time_zone": "UTC", "names": "Zenith"}
    page = organiser.post("/leagues/new/", typed).text
    assert "There is already a league called" in page
    assert "Zenith" in page
    other = organising.create_league("Other", club.organiser)
    assert (
        "There is already a league called"
        in organiser.post(f"/leagues/{other.slug}/manage/details/", typed).text
    )


@pytest.mark.parametrize(("first", "second"), [("North", " NORTH"), ("علی", "علي")])
def test_a_duplicate_name_is_refused_and_nothing_is_added(club, organiser, first, second):
    club[first]
    page = organiser.post(club.url("add_members"), {"names": f"East\n{second}"}).text
    assert f"this league already has {first}" in page
    assert names(club) == [first]
    with pytest.raises(Refused, match="That name is taken"):
        members.rename(club["East"], second, club.organiser)


def test_two_spellings_are_merged_with_history_and_that_can_be_undone(club, organiser):
    club.result(North=1, East=0)
    club.result(Nort=1, East=0)
    before, typo = club.ratings(), club["Nort"]
    organiser.post(club.url("member", typo.pk), {"kept": club["North"].pk})
    assert {name: row.tally.won for name, row in club.rows().items()} == {"North": 2, "East": 0}
    assert club["Nort"] == club["North"]
    assert organiser.get(typo.get_absolute_url()).url == club["North"].get_absolute_url()
    organiser.post(club.url("member_act", typo.pk), {"action": "unmerge"})
    assert club.ratings() == before
    told = [line.sentence for line in history.tell(club.league.changes.filter(entry=None))]
    assert told == [
        "\u2068Nort\u2069 was separated from \u2068North\u2069 again.",
        "\u2068Nort\u2069 was merged into \u2068North\u2069.",
    ]


def test_a_retired_name_is_marked_where_it_is_offered(club, organiser):
    members.set_retired(club["East"], True, None)
    entry = club.result(North=1, South=0)
    for url in (club.url("member", club["North"].pk), entry.get_absolute_url(), club.url("join")):
        page = organiser.get(url).text
        assert ">\u2068East\u2069 (retired)</option>" in page
        assert ">South</option>" in page


def test_people_who_played_each_other_under_any_spelling_cannot_be_merged(club):
    club.result(Nort=1, East=0)
    merges.merge(club["Nort"], club["North"], club.organiser)
    with pytest.raises(Refused, match="East and North played each other on 1 Mar 2025"):
        merges.merge(club["East"], club["North"], club.organiser)


@pytest.mark.parametrize("owner", ["Nort", "North"])
def test_an_account_follows_a_merge_and_goes_back_when_it_is_undone(club, owner):
    user, typo = club.user_for(owner), club["Nort"]
    merges.merge(typo, club["North"], club.organiser)
    assert members.member_of(club.league, user).name == "North"
    merges.unmerge(typo, club.organiser)
    assert [player.name for player in user.players.all()] == [owner]


def test_two_accounts_cannot_be_merged(club):
    club.user_for("North"), club.user_for("Nort")
    with pytest.raises(Refused, match="two different accounts"):
        merges.merge(club["Nort"], club["North"], club.organiser)


def test_merges_claims_and_renames_reach_no_other_league(club):
    other = Club("Other")
    user = other.user_for("East")
    for each in (club, other):
        each.result(North=1, East=0)
        each.result(Nort=1, South=0)
    before = other.ratings()
    merges.merge(club["Nort"], club["North"], club.organiser)
    claims.accept(claims.claim(club["South"], user), club.organiser)
    members.rename(club["South"], "Centre", club.organiser)
    assert other.ratings() == before
    assert members.member_of(other.league, user).name == "East"
    with pytest.raises(Refused, match="members of this league"):
        merges.merge(club["East"], other["East"], club.organiser)


def test_an_invitation_makes_a_member_only_when_its_button_is_pressed(club, client):
    path = link_for(club.league, INVITE_LINK).path
    assert club.league.name not in client.get(path).text
    assert names(club) == []
    client.post(path, {"name": "North"})
    assert role_in(club.league, club["North"].player.user) == Role.MEMBER


def test_a_replaced_invitation_stops_working_and_members_stay(club, client, organiser):
    path = link_for(club.league, INVITE_LINK).path
    client.post(path, {"name": "North"})
    organiser.post(club.url("replace_link"), {"action": "invite"})
    assert client_of(None).post(path, {"name": "East"}).status_code == 404
    assert client.get(club.url("new_match")).status_code == 200


def test_the_read_only_link_needs_no_account_and_ends_when_replaced(club, client, organiser):
    club.result(North=1, East=0)
    assert "North" in client.post(link_for(club.league, VIEW_LINK).path, follow=True).text
    assert link_for(club.league, INVITE_LINK).token not in client.get(club.url("share")).text
    organiser.post(club.url("replace_link"), {"action": "view"})
    assert client.get(club.url("standings")).status_code == 403


@pytest.mark.parametrize(("answer", "role"), [("accept", Role.MEMBER), ("refuse", Role.VIEWER)])
def test_a_name_is_claimed_only_with_an_organisers_consent(club, client, organiser, answer, role):
    club.result(North=1, East=0)
    assert client.post(link_for(club.league, INVITE_LINK).path, {"name": "north"}).url == club.url(
        "join"
    )
    client.post(club.url("join"), {"member": club["North"].pk})
    claim = Claim.objects.get()
    assert club["North"].player.user is None
    assert "1 person is waiting" in organiser.get(club.url("standings")).text
    organiser.post(club.url("claim", claim.pk), {"action": answer})
    assert role_in(club.league, claim.user) == role
    assert not Claim.objects.exists()


def test_a_namesake_joins_under_another_name(club, client):
    club.user_for("North")
    client.post(link_for(club.league, INVITE_LINK).path, {"name": "North"})
    assert "That name is taken" in client.post(club.url("join"), {"name": "North"}).text
    client.post(club.url("join"), {"name": "North B"})
    assert club["North B"].player.user not in (None, club["North"].player.user)


def test_a_claim_brings_along_what_was_played_under_a_newer_name(club):
    user = club.user_for("N")
    club.result(North=1, East=0)
    club.result(N=1, East=0)
    claims.accept(claims.claim(club["North"], user), club.organiser)
    assert names(club) == ["East", "North"]
    assert club.rows()["North"].tally.won == 2


def test_a_name_moves_to_a_new_phone_and_the_old_one_loses_it(club):
    old, new = club.user_for("North"), create_guest("North")
    claims.accept(claims.claim(club["North"], new), club.organiser)
    assert (role_in(club.league, old), role_in(club.league, new)) == (Role.STRANGER, Role.MEMBER)


def test_a_retired_member_may_only_look_and_a_disconnected_one_not_even_that(club, organiser):
    user = club.user_for("North")
    for action, role in (
        ("retire", Role.VIEWER),
        ("return", Role.MEMBER),
        ("release", Role.STRANGER),
    ):
        organiser.post(club.url("member_act", club["North"].pk), {"action": action})
        assert role_in(club.league, user) == role


def test_only_a_name_without_matches_can_be_removed(club):
    club.result(North=1, East=0)
    members.remove_member(club["Typo"])
    with pytest.raises(Refused, match="North has matches here"):
        members.remove_member(club["North"])
    assert names(club) == ["East", "North"]


def test_the_last_organiser_cannot_be_removed(club, organiser):
    def act(action, user):
        return organiser.post(club.url("organiser", user.pk), {"action": action})

    assert "is the last organiser" in act("dismiss", club.organiser).text
    assert "has no account yet" in act("appoint", club.user_for("East")).text
    assert act("appoint", account("Stranger")).status_code == 404
    successor = club.user_for("North", account("North"))
    act("appoint", successor)
    assert not organising.organised_alone(successor).exists()
    act("dismiss", club.organiser)
    assert list(organising.organised_alone(successor)) == [club.league]


def test_deleting_a_league_takes_its_name_and_leaves_other_leagues_whole(club, organiser):
    other = Club("Other")
    other.result(North=1, East=0)
    club.score(club.start("North", "East").match, 0, 150)
    club.start("North", "South", kind="online")
    assert "not this league’s name" in organiser.post(club.url("delete"), {"name": "Other"}).text
    organiser.post(club.url("delete"), {"name": "compass club"})
    assert list(League.objects.all()) == [other.league]
    assert other.places() == {"North": 1, "East": 2}
