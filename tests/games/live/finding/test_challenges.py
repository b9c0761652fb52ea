"""Challenging someone, and blocking them."""

import json

import pytest

from games.accounts.guests import adopt_guest, create_guest
from games.accounts.names import rename
from games.engine.rules import Rules
from games.live import chat, seating, tables
from games.live.finding import blocking, challenges, listing, people, search
from games.live.models import DAY, Block, Table
from games.web import limits
from games.web.limits import TooOften
from games.web.refusals import Refused
from scorepad.exchange.personal.data import write_own_data
from scorepad.exchange.personal.deletion import delete_account
from tests.support.leagues import Club, account, client_of
from tests.support.tables import Game

from .helpers import DEAL, finished, game_at, holders, listed, player_of, searching, shown_to

pytestmark = pytest.mark.django_db


@pytest.fixture
def played():
    return finished()


def sent(played):
    """North's challenge to East."""
    return game_at(challenges.challenge(played.host, player_of(played, 1)))


def block(game, by, whom):
    return blocking.block(game.users[by], player_of(game, whom))


def test_a_challenge_is_one_tap_and_is_accepted_from_the_home_page(played):
    north, east = map(client_of, played.users)
    assert f'name="player" value="{player_of(played, 1)}"' in north.get("/play/").text
    taps = {north.post("/play/challenge/", {"player": player_of(played, 1)}).url for _ in "12"}
    (path,) = taps
    assert "You have challenged" in north.get(path).text
    assert "You have challenged \u2068East" in north.get("/").text
    assert "<bdi>North</bdi> challenges you" in east.get("/").text
    slug = path.split("/")[-2]
    assert {east.post("/play/answer/", {"accept": slug}).url for _ in "12"} == {path}
    game = game_at(Table.objects.get(match__slug=slug))
    assert (game.scene.playing, game.scene.rules) == (True, Rules(rounds=1))
    assert (game.table.among_strangers, game.table.turn_seconds) == (False, 0)
    assert "challenges you" not in east.get("/").text
    assert "already started" in east.post("/play/answer/", {"decline": slug}).text


def test_only_someone_played_or_a_league_mate_is_challenged(played):
    club = Club()
    south, west = club.user_for("South"), club.user_for("West")
    for user, player in (
        (south, player_of(played, 1)),
        (played.host, club["West"].player_id),
        (played.host, player_of(played, 0)),
        (south, club["Centre"].player_id),
        (club.viewer(), club["West"].player_id),
    ):
        with pytest.raises(Refused, match="someone you have played"):
            challenges.challenge(user, player)
    assert club["West"].player in people.known_people(south)
    assert "/play/challenge/" in client_of(south).get(club["West"].get_absolute_url()).text
    table = challenges.challenge(south, club["West"].player_id)
    with pytest.raises(Refused, match="withdrawn"):
        challenges.accept(played.host, table.match.slug)
    assert holders(challenges.accept(west, table.match.slug)) == [south.pk, west.pk]


def test_league_mates_who_have_given_no_name_go_by_the_leagues():
    club = Club()
    south, west = (club.user_for(name, create_guest()) for name in ("South", "West"))
    game = game_at(challenges.challenge(south, club["West"].player_id))
    assert "<bdi>South</bdi> challenges you" in client_of(west).get("/").text
    challenges.accept(west, game.slug)
    assert [sitter.name for sitter in game.scene.sitters] == ["South", "West"]


def test_two_who_challenge_each_other_get_one_game(played):
    game = sent(played)
    assert challenges.challenge(played.users[1], player_of(played, 0)).pk == game.pk
    assert game.scene.playing


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "expired"])
def test_a_challenge_that_has_ended_cannot_be_accepted(sweep, ending):
    played = finished()
    game, east = sent(played), played.users[1]
    if ending == "declined":
        client_of(east).post("/play/answer/", {"decline": game.slug})
        assert "was declined" in client_of(game.host).get(game.path).text
    elif ending == "withdrawn":
        client_of(game.host).post(f"{game.path}close/")
    else:
        game.wait(hours=25)
        sweep()
    assert challenges.waiting_for(east) == []
    with pytest.raises(Refused, match="withdrawn, or has run out"):
        challenges.accept(east, game.slug)


def test_one_person_is_challenged_three_times_a_day_at_most(played):
    for _time in range(3):
        challenges.decline(played.users[1], sent(played).slug)
    with pytest.raises(TooOften):
        sent(played)


@pytest.mark.parametrize("route", ["find", "sit", "challenge", "answer", "block", "unblock"])
def test_each_route_has_a_limit(monkeypatch, route):
    monkeypatch.setattr(limits, "CREATIONS_A_PERSON", 1)
    client = client_of(create_guest())
    first, second = (client.post(f"/play/{route}/", {"table": "x"}) for _ in "12")
    assert first.status_code != second.status_code == 429


@pytest.mark.parametrize(
    ("challenger", "clock"), [("looking", 60), ("away", DAY), ("hidden", DAY), ("playing", DAY)]
)
def test_a_strangers_challenge_has_a_clock_and_shows_no_new_name(challenger, clock):
    played = finished(among_strangers=True)
    rename(played.host, "North Xylophone")
    game = sent(played)
    assert "Xylophone" not in client_of(played.users[1]).get("/play/").text
    if challenger != "away":
        game.arrive(0).table.connections.update(hidden=challenger == "hidden")
    if challenger == "playing":
        searching(create_guest())
        search.find(played.host, 1)
    challenges.accept(played.users[1], game.slug)
    assert (game.table.among_strangers, game.table.turn_seconds) == (True, clock)


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_holds_in_the_search_and_on_the_list_until_it_is_undone(played, blocker):
    north, east = played.users
    made = block(played, blocker, 1 - blocker)
    first, second = searching(north), searching(east)
    search.pair_the_waiting()
    assert first.pk != second.pk
    assert shown_to(north) == shown_to(east) == []
    with pytest.raises(Refused, match="just gone"):
        listing.sit(first.slug, east)
    blocking.unblock(played.users[1 - blocker], made.pk)
    assert Block.objects.exists()
    client_of(played.users[blocker]).post("/play/unblock/", {"block": made.pk})
    search.pair_the_waiting()
    assert holders(first) == [north.pk, east.pk]


def test_the_blocked_persons_challenge_looks_sent_and_reaches_nobody(played):
    north, east = played.users
    before = client_of(north).get("/play/").context["people"]
    client_of(east).post("/play/block/", {"player": player_of(played, 0)})
    assert client_of(north).get("/play/").context["people"] == before
    game = sent(played)
    assert "You have challenged" in client_of(north).get(game.path).text
    assert challenges.waiting_for(east) == people.known_people(east) == []
    with pytest.raises(Refused):
        challenges.accept(east, game.slug)
    with pytest.raises(Refused, match="You have blocked North"):
        challenges.challenge(east, player_of(played, 0))


def test_blocking_withdraws_ones_own_challenge(played):
    sent(played)
    block(played, 0, 1)
    assert challenges.waiting_for(played.users[1]) == []


@pytest.mark.parametrize("asker", [0, 1])
def test_a_rematch_opens_without_the_other(played, asker):
    block(played, 0, 1)
    again = tables.rematch(played.pk, played.users[asker])
    assert holders(again) == [played.users[asker].pk]
    with pytest.raises(Refused) as refusal:
        tables.rematch(played.pk, played.users[1 - asker])
    assert ("blocked" in str(refusal.value)) == (asker == 1)


def test_an_invitation_does_not_seat_them_together(played):
    block(played, 0, 1)
    table = tables.open_table(played.host, Rules(), size=3)
    assert seating.join(table.pk, played.host)
    assert not seating.join(table.pk, played.users[1])


@pytest.mark.parametrize("blocker", [0, 1])
def test_in_a_lobby_the_one_who_did_not_open_it_leaves(blocker):
    game = listed(people=2, size=3)
    block(game, blocker, 1 - blocker)
    assert holders(game) == [game.host.pk]


def test_a_block_that_came_as_they_sat_down_stops_the_deal():
    game = Game()
    game.host.blocks.create(blocked=game.users[1], name="East")
    with pytest.raises(Refused, match="Not everyone here can play"):
        game.start()


def test_a_match_goes_on_without_the_blocked_players_reactions():
    game = listed(people=2).start(DEAL)
    chat.say(game.pk, game.users[1], "Oh no!")
    block(game, 0, 1)
    assert game.scene.playing
    said = ['class="said"' in client_of(user).get(game.path).text for user in game.users]
    assert said == [False, True]


def test_someone_never_met_cannot_be_blocked(played):
    with pytest.raises(Refused, match="someone you have met"):
        blocking.block(create_guest(), player_of(played, 0))


def test_blocks_follow_a_guest_into_an_account_and_go_with_it(played):
    north, east = played.users
    block(played, 0, 1)
    block(played, 1, 0)
    owner = account("Owner")
    adopt_guest(north, owner)
    assert set(Block.objects.values_list("blocker", "blocked")) == {
        (owner.pk, east.pk),
        (east.pk, owner.pk),
    }
    assert json.loads(write_own_data(owner))["blocked"] == ["East"]
    game = Game(people=1, size=2)
    Table.objects.filter(pk=game.pk).update(opening="challenge", challenged=player_of(played, 0))
    delete_account(owner)
    assert not Block.objects.exists()
    assert "was declined" in client_of(game.host).get(game.path).text
