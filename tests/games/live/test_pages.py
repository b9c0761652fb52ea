import random
import re
from dataclasses import replace

import pytest
from django.urls import reverse

from games.accounts.guests import create_guest
from games.accounts.links import link_for
from games.engine.notation import format_cards
from games.engine.record import replay
from games.engine.record_json import record_from_json
from games.live import demo, rounds, seating
from games.live.frames import Viewer, quick_parts
from games.live.models import Table
from games.live.scene import read_scene
from games.models import Deal
from tests.support.leagues import client_of
from tests.support.tables import Game

from .conftest import KNOCK

pytestmark = pytest.mark.django_db
TOKEN = re.compile(r'\b[A-Za-z0-9]{64}\b|name="once" value="[^"]+"')


def shuffle_unseen(game, seat, seed):
    snapshot = game.scene.snapshot
    state = snapshot.state
    hidden = [card for n, hand in enumerate(state.hands) if n != seat for card in hand]
    hidden += state.stock
    cards = iter(random.Random(seed).sample(hidden, len(hidden)))
    hands = tuple(
        hand if n == seat else tuple(next(cards) for _ in hand)
        for n, hand in enumerate(state.hands)
    )
    shuffled = replace(state, hands=hands, stock=tuple(cards))
    assert shuffled != state
    Table.objects.update(snapshot=replace(snapshot, state=shuffled).to_json())
    Deal.objects.update(stock=format_cards(shuffled.stock))


@pytest.mark.parametrize("seat", [0, 1, None])
@pytest.mark.parametrize("draws", [0, 2])
def test_shuffling_the_cards_a_seat_cannot_see_changes_no_byte_for_it(deal, seat, draws):
    game = Game().start(deal).move("draw", "play 5C 5D 5S", *["draw"] * (3 + draws))
    user = create_guest() if seat is None else game.users[seat]
    link_for(game.match, "watch").holders.add(user)
    client = client_of(user)
    paths = ["/", game.path, f"{game.path}tv/"]
    paths += [reverse(name, args=[game.slug]) for name in ("games:match", "games:record")]

    def everything():
        quick = quick_parts(game.scene, Viewer(user))
        return [quick, *(TOKEN.sub("", client.get(path).text) for path in paths)]

    before = everything()
    for seed in range(3):
        shuffle_unseen(game, seat, seed)
        assert everything() == before


def test_the_deal_in_progress_is_not_in_the_admin_or_the_record(deal, admin_client):
    game = Game().start(deal)
    admin_page = admin_client.get(reverse("admin:games_match_change", args=[game.pk]))
    record = admin_client.get(reverse("games:record", args=[game.slug]))
    for response in (admin_page, record, admin_client.get(game.path)):
        assert response.status_code == 200
        assert not re.search(r'\b(5C 5D|AS 2H)\b|data-card="5C"', response.text)
    assert record.json()["rounds"] == []


def test_a_page_with_a_hand_is_never_stored_and_is_closed_to_strangers(deal, client):
    game = Game().start(deal)
    assert "no-store" in client_of(game.host).get(game.path)["Cache-Control"]
    assert client.get(game.path).status_code == 403


def test_no_hand_shows_on_a_shared_device_until_its_player_asks(deal):
    game = Game(people=1, size=2)
    seating.add_companion(game.pk, game.host, "East")
    viewer = Viewer(game.start(deal).host)
    assert viewer.view(game.scene).hand == ()
    viewer.reveal(game.scene, 0)
    assert viewer.view(game.move("draw").scene).seat == 0
    assert viewer.view(game.move("play 5C 5D 5S").scene).hand == ()
    assert viewer.view(game.move("draw", "draw", "draw").scene).hand == ()


def test_one_click_starts_a_game_against_the_computer(client):
    response = client.post(reverse("live:quick"), follow=True)
    assert response.text.count("data-card=") >= 10
    assert [sitter.bot for sitter in read_scene(Table.objects.get()).sitters] == ["", "beginner"]


def test_a_table_is_opened_with_house_rules_and_a_mistake_is_shown_in_place(client):
    form = {"name": "North", "size": 3, "preset": "custom", "target": "۷۵", "draws": 9}
    refused = client.post("/play/", form)
    assert list(refused.context["rules_form"].errors) == ["draws"]
    assert 'value="North"' in refused.text
    client.post("/play/", form | {"draws": 4, "must_play": "False", "turn_seconds": 60})
    table = Table.objects.get()
    assert table.match.rules.changes() == {"draws": 4, "must_play": False, "target": 75}
    assert (table.size, table.turn_seconds, table.match.seats.get().name) == (3, 60, "North")


def test_names_stay_text(deal):
    game = Game(people=1, size=2)
    seating.join(game.pk, create_guest("<i>East</i>"))
    game.start(deal).move(*KNOCK)
    for path in ("/", game.path, reverse("games:match", args=[game.slug])):
        page = client_of(game.host).get(path).text
        assert "<bdi>&lt;i&gt;East&lt;/i&gt;</bdi>" in page
        assert "<i>East" not in page


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ([], "Round 1"),
        (["draw", "play 5C 5D 5S", *["draw"] * 3], "<bdi>East</bdi> only drew"),
        (["draw", "play 7H 8H 9H"], "<bdi>North</bdi> played 7♥ 8♥ 9♥"),
        (KNOCK, "<bdi>North</bdi> knocked"),
    ],
)
def test_the_strip_says_what_the_last_turn_did(deal, moves, said):
    game = Game().start(deal).move(*moves)
    for user in game.users:
        own = said.replace(f"<bdi>{user.name}</bdi>", "You")
        assert (last_turn(user, game.path), last_turn(user, f"{game.path}tv/")) == (own, said)


def test_the_strip_names_the_player_where_two_share_a_device(deal):
    game = Game(people=1, size=2)
    seating.add_companion(game.pk, game.host, "East")
    game.start(deal).move("draw", "play 7H 8H 9H")
    assert last_turn(game.host, game.path) == "<bdi>North</bdi> played 7♥ 8♥ 9♥"


def last_turn(user, path):
    line = re.search(r'class="last-turn"[^>]*>(.*?)</p>', client_of(user).get(path).text)[1]
    return re.sub("[\u2066\u2069\ufe0e]", "", line)


def test_the_result_spells_out_the_sum_and_its_record_replays(deal):
    game = Game().start(deal).move(*KNOCK)
    rounds.dismiss_result(game.pk, game.host, 1)
    client = client_of(game.users[1])
    assert "71 − 3 = 68" in client.get(reverse("games:match", args=[game.slug])).text
    record = client.get(reverse("games:record", args=[game.slug])).json()
    assert replay(record_from_json(record)).totals == (68, 0)


def test_the_home_page_says_whose_turn_it_is(deal):
    game = Game().start(deal)
    assert "Your turn" in client_of(game.host).get("/").text
    assert "<bdi>North</bdi> to play" in client_of(game.users[1]).get("/").text


def test_the_sample_tables_wait_for_the_visitors_first_draw(client):
    paths = demo.add_demo()
    for path in paths.values():
        assert 'data-action="draw"' in client.post(path, follow=True).text
    usual, crowded = (read_scene(table).view(0) for table in Table.objects.order_by("pk"))
    assert (usual.can_draw, usual.drawn, crowded.can_draw, crowded.drawn) == (True, 0, True, 0)
    assert (len(crowded.hand_sizes), len(crowded.hand)) == (5, 25)
    assert sum(map(len, crowded.table)) >= 70


def test_a_host_is_told_while_someone_seated_is_not_connected():
    game = Game(people=2, bots=("greedy",))
    host = client_of(game.host)
    game.leave(0, 1)
    assert "Not everyone is connected yet" in host.get(game.path).text
    game.arrive(1)
    assert "Start when you are all ready" in host.get(game.path).text


def test_a_tables_rules_are_folded_away_until_one_is_refused(client):
    assert '<details id="table-options">' in client.get("/play/?friends").text
    refused = {"name": "North", "size": 2, "length": 0, "preset": "custom", "hand_size": 99}
    assert '<details id="table-options" open>' in client.post("/play/", refused).text
