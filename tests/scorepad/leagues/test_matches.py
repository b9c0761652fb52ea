import datetime
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from games.accounts.guests import create_guest, listed_player
from games.accounts.links import link_for
from games.bots.strategies import choose_move
from games.engine.rules import Rules
from games.live import absence, agreements, seating, tables, turns
from games.live.models import Proposal
from games.models import Match
from games.permissions import SCORE_ROLE, WATCH
from games.web.refusals import Refused
from scorepad.leagues import history
from scorepad.leagues.matches import starting
from scorepad.leagues.models import Entry, Member
from scorepad.leagues.people import claims, merges
from scorepad.pad import corrections, matches, rounds
from tests.support.leagues import Club, client_of, march, round_entry
from tests.support.tables import Game, stacked


def ticked(club, *names, **more):
    return {"players": [club[name].pk for name in names], "day": march(1), **more}


def own_pad(user, **totals):
    players = [listed_player(user, name) for name in totals]
    match = matches.open_pad(user, players, Rules(), march(1))
    seats = match.seats.values_list("pk", flat=True)
    corrections.enter_result(user, match, dict(zip(seats, totals.values(), strict=True)))
    return match


def online(club, *names, bot=None, deal=None):
    users = [club.user_for(name) for name in names]
    game = Game.at(club.start(*names, by=users[0], kind="online").match)
    if bot:
        tables.set_up(game.pk, users[0], len(names) + 1, tables.Options())
        seating.add_bot(game.pk, users[0], bot)
    return game.start(deal)


@pytest.mark.parametrize("kind", ["paper", "online"])
def test_a_match_starts_with_the_leagues_members_and_rules(db, kind):
    club = Club(rules=Rules(target=75))
    member = client_of(club.user_for("North"))
    page = member.post(club.url("new_match"), ticked(club, "North", "East", kind=kind), follow=True)
    match = Entry.objects.get().match
    assert page.request["PATH_INFO"] == match.get_absolute_url()
    assert (match.kind, match.rules.target) == (kind, 75)
    assert [seat.player.member for seat in match.seats.all()] == [club["East"], club["North"]]


def test_a_match_takes_two_to_five_of_this_leagues_members(club, organiser):
    club["East"]
    assert (
        "You ticked 1."
        in organiser.post(club.url("new_match"), ticked(club, "North", kind="paper")).text
    )
    organiser.post(club.url("new_match"), ticked(Club("Other"), "North", "East", kind="paper"))
    assert not Entry.objects.exists()


def test_one_player_twice_in_a_match_is_refused(club, organiser):
    entry, typo = club.result(North=1, East=0), club["Nort"]
    twice = {"seat_0": club["East"].pk, "seat_1": club["East"].pk}
    assert "East is in this match twice" in organiser.post(club.url("reseat", entry.pk), twice).text
    merges.merge(typo, club["North"], club.organiser)
    with pytest.raises(Refused, match="North is in this match twice"):
        starting.start(club.league, club.organiser, [typo, club["North"]], "paper")


def test_the_wrong_persons_seat_goes_to_the_right_one_with_its_scores(club, organiser):
    entry = club.start("North", "East")
    club.score(entry.match, 0, 150)
    organiser.post(
        club.url("reseat", entry.pk), {"seat_0": club["South"].pk, "seat_1": club["North"].pk}
    )
    assert {name: row.tally.points for name, row in club.rows().items()} == {
        "South": 300,
        "North": 0,
    }


def test_correcting_round_two_of_six_changes_the_winner_standings_and_ratings(club):
    scorer, entry = club.user_for("East"), club.start("North", "East")
    hands = [(2, 32), (2, 42), (2, 32), (2, 32), (142, 2), (2, 32)]
    ids = [club.score(entry.match, *left, by=left.index(2)) for left in hands]
    before = club.ratings()
    assert club.places() == {"North": 1, "East": 2}
    rounds.change_round(scorer, entry.match, ids[1], round_entry(entry.match, (42, 2), by=1))
    assert club.places() == {"East": 1, "North": 2}
    assert club.ratings() == {"East": before["North"], "North": before["East"]}
    (line,) = history.tell(entry.changes.all())
    assert (line.change.user, line.before[0].place, line.after[0].place) == (scorer, 1, 2)


def test_a_match_that_is_reopened_and_finished_again_keeps_its_turn(club):
    first = club.start("North", "East", day=march(1))
    last_round = club.score(first.match, 0, 150)
    club.result(North=0, East=1)
    before = club.ratings()
    rounds.change_round(club.organiser, first.match, last_round, None)
    assert club.rows()["North"].tally.played == 1
    club.score(first.match, 0, 160)
    assert club.ratings() == before


def test_an_organisers_edits_are_in_the_history(club, organiser):
    entry = club.result(North=1, East=0)
    assert (
        "not come yet" in organiser.post(club.url("redate", entry.pk), {"day": "2199-01-01"}).text
    )
    organiser.post(club.url("redate", entry.pk), {"day": march(9)})
    for action, counted in (("exclude", 0), ("include", 2), ("delete", 0), ("restore", 2)):
        organiser.post(club.url("entry_act", entry.pk), {"action": action})
        assert len(club.rows()) == counted
    page = organiser.get(club.url("history")).text
    assert "moved from 1 Mar 2025 to 9 Mar 2025" in page
    assert [change.action for change in entry.changes.all()] == [
        "restored",
        "deleted",
        "included",
        "excluded",
        "redated",
        "entered",
    ]


def test_a_deleted_match_is_seen_by_organisers_alone(club, organiser):
    entry, viewer = club.result(North=1, East=0), client_of(club.viewer())
    organiser.post(club.url("entry_act", entry.pk), {"action": "delete"})
    deleted = club.url("matches", only="deleted")
    assert list(organiser.get(deleted).context["page"]) == [entry]
    urls = (deleted, entry.get_absolute_url(), entry.match.get_absolute_url())
    assert [viewer.get(url).status_code for url in urls] == [403, 404, 403]


@pytest.mark.parametrize("kind", ["paper", "online", "result"])
def test_a_deleted_match_leaves_its_players_own_lists(club, organiser, kind):
    player = client_of(club.user_for("North"))
    is_over = kind == "result"
    entry = club.result(North=1, East=0) if is_over else club.start("North", "East", kind=kind)
    page = "/matches/" if is_over else "/"
    for action, is_listed in (("delete", False), ("restore", True)):
        organiser.post(club.url("entry_act", entry.pk), {"action": action})
        assert (entry.match.slug in player.get(page).text) is is_listed


def test_a_day_after_it_ends_only_organisers_can_change_a_match(club):
    member, guest = club.user_for("North"), create_guest()
    match = club.start("North", "East", by=member).match
    link_for(match, SCORE_ROLE).holders.add(guest)
    round_id = club.score(match, 0, 150, user=guest)

    def correct(user, hours_later):
        ended = timezone.now() - datetime.timedelta(hours=hours_later)
        Match.objects.filter(pk=match.pk).update(ended_at=ended)
        rounds.change_round(user, match, round_id, round_entry(match, (0, 150 + hours_later)))

    correct(member, 23)
    for user in (member, guest):
        with pytest.raises(PermissionDenied):
            correct(user, 25)
    correct(club.organiser, 30)
    assert club.rows()["North"].tally.points == 330


def test_someone_who_was_put_out_cannot_score_the_pad_they_opened(club):
    member = club.user_for("North")
    match = club.start("North", "East", by=member).match
    claims.release(club["North"], club.organiser)
    with pytest.raises(PermissionDenied):
        club.score(match, 0, 150, user=member)


@pytest.mark.parametrize(("action", "counted"), [("finish", 2), ("stop", 0)])
def test_ending_a_pad_early_takes_everyones_agreement(club, action, counted):
    member = club.user_for("North")
    match = club.start("North", "East", by=member).match
    club.score(match, 30, 2, by=1)
    with pytest.raises(PermissionDenied):
        matches.stop(member, match)
    url, browser = reverse("leagues:agree", args=[match.slug]), client_of(member)
    assert url in browser.get(match.get_absolute_url()).text
    seats = list(match.seats.values_list("pk", flat=True))
    assert (
        "East has not agreed" in browser.post(url, {"action": action, "agreeing": seats[:1]}).text
    )
    browser.post(url, {"action": action, "agreeing": seats})
    match.refresh_from_db()
    assert match.is_over
    assert len(club.rows()) == counted
    assert match.entry.changes.get().user == member


def test_whoever_leaves_a_rated_game_is_played_out_and_it_counts(db):
    club = Club(rules=Rules(target=25))
    losing, winning = "KC KD QH QS JC JD 10H 10S 9C 9D", "AH 2H 3H 4H 5H 2S 3S 4S 5S 6S"
    deal = stacked(losing, winning, stock="2C 4D 6C 7S")
    game = online(club, "North", "East", deal=deal).arrive(0, 1)
    leaver, stayer = game.users
    agreements.propose(game.pk, leaver, Proposal.STOP)
    agreements.decline(game.pk, stayer)
    absence.call_stand_in(game.pk, leaver, game.seat_id(0))
    game.leave(0)
    while (scene := game.scene).state:
        seat = scene.state.turn
        move = choose_move("greedy", scene.view(seat), 0)
        actor = turns.Actor.PERSON if seat else turns.Actor.BOT
        turns.submit(
            game.pk,
            seat,
            move,
            scene.table.position,
            uuid4().hex,
            actor=actor,
            user_id=stayer.pk if seat else None,
        )
    assert club.places() == {"East": 1, "North": 2}
    assert [row.tally.rated_matches for row in club.rows().values()] == [1, 1]


def test_a_match_with_a_computer_counts_in_standings_but_not_in_ratings(club):
    game = online(club, "North", "East", bot="beginner").play_round()
    agreements.propose(game.pk, club.organiser, Proposal.FINISH)
    assert club.ratings() == {"North": None, "East": None}
    assert [row.tally.played for row in club.rows().values()] == [1, 1]


def test_a_members_rematch_is_in_the_league_and_an_outsiders_is_not(club):
    outsider = create_guest()
    first, second = club.result(North=1, East=0).match, club.result(South=1, West=0).match
    link_for(second, SCORE_ROLE).holders.add(outsider)
    again = matches.rematch(club.user_for("North"), first)
    outside = matches.rematch(outsider, second)
    assert [entry.match for entry in club.league.entries.under_way()] == [again]
    assert (
        "does not count in any league" in client_of(outsider).get(outside.get_absolute_url()).text
    )


def test_an_online_rematch_is_in_the_league(club):
    game = online(club, "North", "East")
    agreements.propose(game.pk, club.organiser, Proposal.STOP)
    assert tables.rematch(game.pk, game.users[1]).match.entry.league == club.league


def test_the_rematch_of_a_table_that_was_brought_in_is_not_the_hosts_to_stop(club):
    game = Game().start().play_round()
    agreements.propose(game.pk, game.host, Proposal.FINISH)
    club.user_for("North", game.host)
    starting.bring_in(
        club.league, game.host, game.match, [club["North"].player, club["East"].player]
    )
    again = Game.at(tables.rematch(game.pk, game.host).match).start().arrive(0, 1)
    agreements.propose(again.pk, again.host, Proposal.STOP)
    assert not again.match.is_over


def test_an_administrator_can_look_but_cannot_change_a_match_or_take_a_hand(club, admin_user):
    game, pad = online(club, "North", "East"), club.start("South", "West").match
    browser = client_of(admin_user)
    for page in (game.path, pad.get_absolute_url(), club.url("standings")):
        assert browser.get(page).status_code == 200
    assert browser.get(club.url("manage")).status_code == 403
    with pytest.raises(PermissionDenied):
        club.score(pad, 0, 20, user=admin_user)
    with pytest.raises(Refused):
        agreements.propose(game.pk, admin_user, Proposal.STOP)
    with pytest.raises(Refused):
        seating.reissue_link(game.pk, admin_user, game.seat_id(1))


def test_a_leagues_lobby_invites_only_while_a_named_seat_waits(club):
    host, _east = club.user_for("North"), club.user_for("East")
    game = Game.at(club.start("North", "East", "South", by=host, kind="online").match)
    page = client_of(host).get(game.path).text
    assert "Waiting for players" in page
    assert 'id="invitation"' in page
    seating.remove(game.pk, host, game.seat_id(2))
    page = client_of(host).get(game.path).text
    assert "Everyone is seated" in page
    assert 'id="invit' not in page


def test_the_standings_lead_a_member_to_their_online_table(club):
    game = online(club, "North", "East")
    seated, other = client_of(game.users[1]), client_of(club.user_for("South"))
    assert game.path in seated.get(club.url("standings")).text
    assert game.path not in other.get(club.url("standings")).text
    agreements.propose(game.pk, club.organiser, Proposal.STOP)
    assert game.path not in seated.get(club.url("standings")).text


def test_a_guests_finished_pad_leads_through_signing_up_to_a_league_of_its_own(db):
    guest = create_guest("North")
    match, browser = own_pad(guest, North=9, East=5), client_of(guest)
    found = reverse("leagues:new", query={"match": match.slug})
    assert found in browser.get(match.get_absolute_url()).text

    password = "a long enough phrase"
    details = {"name": "North", "username": "north", "password1": password, "password2": password}
    assert browser.post(browser.get(found).url, details).url == found
    league = {"name": "Family", "time_zone": "UTC", "plays": "on", "preset": "standard"}
    who_is_who = browser.post(found, league).url
    browser.post(who_is_who, {"seat_0": Member.objects.get().pk})
    assert Entry.objects.get().match == match
    assert sorted(member.name for member in Member.objects.all()) == ["East", "North"]


def test_an_earlier_pad_is_brought_in_with_its_names_matched(club):
    user, east = club.user_for("North"), club["East"]
    match, browser = own_pad(user, North=9, EAST=5, Zenith=0), client_of(user)
    url = club.url("bring_in", match.slug)
    assert url in browser.get(match.get_absolute_url()).text
    assert url in browser.get(club.url("earlier")).text
    assert [field.initial for field in browser.get(url).context["form"]] == [
        club["North"],
        east,
        None,
    ]
    browser.post(url, {"seat_0": club["North"].pk, "seat_1": east.pk, "seat_2": ""})
    assert club.places() == {"North": 1, "East": 2, "Zenith": 3}
    assert browser.get(url).status_code == 404


def test_an_earlier_online_match_is_brought_in_and_its_players_still_see_it(club):
    game = Game(people=2, bots=["beginner"]).start().play_round()
    agreements.propose(game.pk, game.host, Proposal.FINISH)
    club.user_for("Centre", game.host)
    client_of(game.host).post(club.url("bring_in", game.slug), {"seat_0": club["Centre"].pk})
    assert set(club.rows()) == {"Centre", "East"}
    assert game.users[1].has_perm(WATCH, game.match)


def test_nobody_adds_a_result_to_a_league_they_do_not_belong_to(club, organiser):
    viewer = club.viewer()
    match = own_pad(viewer, North=1, East=0)
    with pytest.raises(PermissionDenied):
        starting.bring_in(club.league, viewer, match, [club["North"].player, club["East"].player])
    with pytest.raises(PermissionDenied):
        club.start("North", "East", by=viewer)
    assert organiser.post(club.url("bring_in", match.slug)).status_code == 404


def test_the_second_person_to_enter_a_result_is_warned_and_may_confirm(club, organiser):
    club.result(march(2), North=180, East=40)
    url = organiser.post(club.url("new_match"), ticked(club, "North", "East", kind="result")).url
    totals = {
        f"total_{club[name].player_id}": total for name, total in (("North", "۱۸۰"), ("East", 40))
    }
    assert "already in the league" in organiser.post(url, totals).text
    assert club.league.entries.count() == 1
    page = organiser.post(url, {**totals, "confirmed": "on"}, follow=True)
    assert "already in the league" not in page.text
    assert club.rows()["North"].tally.played == 2


def test_a_second_pad_for_the_same_table_is_warned_and_may_be_confirmed(club, organiser):
    club.start("North", "East")
    again = ticked(club, "East", "North", kind="paper")
    assert "already have a match going" in organiser.post(club.url("new_match"), again).text
    organiser.post(club.url("new_match"), {**again, "confirmed": "on"})
    assert club.league.entries.count() == 2


def test_bringing_in_a_likely_duplicate_is_warned(club, organiser):
    club.result(North=9, East=5)
    url = club.url("bring_in", own_pad(club.organiser, N=9, E=5).slug)
    seats = {"seat_0": club["North"].pk, "seat_1": club["East"].pk}
    assert "already in the league" in organiser.post(url, seats).text
    assert organiser.post(url, {**seats, "confirmed": "on"}).status_code == 302


@pytest.mark.parametrize(("action", "played"), [("keep", 2), ("exclude", 1)])
def test_a_pad_that_ends_like_another_asks_whether_it_is_the_same(club, action, played):
    member = client_of(club.user_for("North"))
    first, second = (club.start("North", "East").match for _ in range(2))
    for match in (first, second):
        club.score(match, 0, 150)
    assert "already in the league" in member.get(second.get_absolute_url()).text
    assert (
        member.post(
            reverse("leagues:duplicate", args=[first.slug]), {"action": "exclude"}
        ).status_code
        == 409
    )
    page = member.post(
        reverse("leagues:duplicate", args=[second.slug]), {"action": action}, follow=True
    )
    assert "already in the league" not in page.text
    assert club.rows()["North"].tally.played == played


def test_a_match_takes_a_short_note_from_its_players_or_an_organiser(club, organiser):
    entry = club.result(North=1, East=0)
    url, player = club.url("note", entry.pk), client_of(club.user_for("North"))
    assert client_of(club.user_for("South")).post(url, {"note": "Mine"}).status_code == 403
    assert "at most 500 characters" in player.post(url, {"note": "x" * 501}).text
    for _tap in range(2):
        player.post(url, {"note": " Out in <b>one</b>  go "})
    page = client_of(club.viewer()).get(entry.get_absolute_url()).text
    assert ">Out in &lt;b&gt;one&lt;/b&gt; go</p>" in page
    assert (url in page, entry.changes.filter(action="noted").count()) == (False, 1)
    stale = organiser.post(url, {"note": "A fluke", "shown": '{"note": []}'})
    assert "Someone else has changed this" in stale.text
