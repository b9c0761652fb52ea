"""The table's socket, over the network to the real server."""

import html
import json
import re
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.accounts.guests import create_guest
from games.accounts.links import link_for, replace_link
from games.live import seating
from games.live.consumers import PLAIN_ACTIONS
from games.live.handover import follow_name
from games.live.writes import changing
from games.models import Move
from games.web.consumers import NO_ACCESS, TOO_FAST
from tests.support.browser import session_key
from tests.support.server import PATIENCE, wait_until
from tests.support.tables import Game

from .conftest import KNOCK


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.frames = []

    def send(self, action, **values):
        self.connection.send(json.dumps({"action": action, **values}))

    def until(self, text):
        while True:
            self.frames.append(html.unescape(self.connection.recv(PATIENCE)))
            if text in self.frames[-1]:
                return self.frames[-1]

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until("never sent")
        return closed.value.rcvd.code


@pytest.fixture
def open_socket(server):
    with ExitStack() as stack:

        def opened(game, user, origin=None, ping=True, language="en"):
            connection = connect(
                f"{server.socket_url}/ws{game.path}",
                origin=origin or server.local_url,
                additional_headers={
                    "Cookie": f"sessionid={session_key(user)}",
                    "Accept-Language": language,
                },
                open_timeout=PATIENCE,
                close_timeout=0,
                max_queue=None,
                proxy=None,
            )
            socket = Socket(stack.enter_context(connection))
            if ping:
                socket.send("ping", version=-1)
                socket.until('id="position"')
            return socket

        yield opened


@pytest.fixture
def game(server, deal):
    return Game().start(deal)


def test_a_move_is_confirmed_once_stored_and_each_seat_gets_only_its_own_hand(game, open_socket):
    north, east = (open_socket(game, user) for user in game.users)
    north.send("move", move="draw", version=1, command="one")
    north.until('id="confirmed" hidden data-command="one"')
    assert Move.objects.get().command_id == "one"
    assert re.search(r'"hand":"[^"]* AS"', north.until('"version":2'))
    east.until('"version":2')
    assert not re.search(r"\b(AS|5C|2H)\b", "".join(east.frames))


def test_an_illegal_play_is_refused_with_its_rule_and_cards(game, open_socket):
    north = open_socket(game.move("draw"), game.host)
    north.send("move", move="play 5C 5D 7H", version=2, command="two")
    refusal = north.until("live-notice")
    assert 'data-code="bad_meld" data-cards="5C 5D 7H"' in refusal
    assert "5♣ 5♦ 7♥" in refusal


def test_bad_messages_are_refused_and_the_socket_goes_on(game, open_socket):
    north = open_socket(game, game.host)
    move = {"action": "move", "move": "draw", "version": 1, "command": "ok"}
    wrong = [{"move": 7}, {"move": "fold"}, {"version": 10**30}, {"version": True}, {"command": ""}]
    others = [
        *({"action": name} for name in ("nothing", "remove", "propose", "set_up", [])),
        {"action": "propose", "what": []},
        {"action": "set_up", "size": [[]], "turn_seconds": {}},
        {"action": "say", "text": "\x00\ud800"},
        {"action": "claim", "seat": "٣" * 5},
    ]
    texts = map(json.dumps, [*(move | change for change in wrong), *others])
    for message in [b"\xff", "", "{", "[]", "null", "[" * 4000, "x" * 5000, *texts]:
        north.connection.send(message)
        north.until("live-notice")
    assert not Move.objects.exists()
    north.connection.send(json.dumps(move))
    north.until('id="confirmed"')


def test_no_value_in_any_field_closes_the_socket(server, open_socket):
    game = Game(size=3)
    fields = ("move", "version", "level", "name", "seat", "round", "text", "wanted", "what", "size")
    actions = [*PLAIN_ACTIONS.keys() - {"start"}, "move", "reveal", "propose", "set_up"]
    for value in ("\ud800", "a\x00", 2**63, -(2**31) + 1, "9" * 30, 1e999, [["\udfff"]], None):
        north = open_socket(game, game.host)
        for action in [*actions, value]:
            north.send(action, **dict.fromkeys(fields, value), command="ok")
        north.send("move", move=value, version=1, command="last")
        assert "live-notice" in north.until('data-command="last"')
        assert "could not save" not in "".join(north.frames)


def test_a_flood_is_cut_off_and_harms_no_other_table(game, deal, open_socket):
    other = Game().start(deal)
    flooder, bystander = open_socket(game, game.host), open_socket(other, other.host)
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        for _ in range(2000):
            flooder.send("nothing")
        flooder.until("never sent")
    assert closed.value.rcvd is None or closed.value.rcvd.code == TOO_FAST
    bystander.send("move", move="draw", version=1, command="calm")
    bystander.until('id="confirmed"')


def test_strangers_and_other_origins_are_refused(game, open_socket):
    assert open_socket(game, create_guest(), ping=False).close_code() == NO_ACCESS
    with pytest.raises(InvalidStatus):
        open_socket(game, game.host, origin="http://127.0.0.1:1")


def test_a_spectator_cannot_move_and_is_cut_off_when_the_link_is_replaced(game, open_socket):
    watcher = create_guest()
    link_for(game.match, "watch").holders.add(watcher)
    socket = open_socket(game, watcher)
    assert '"hand":null' in socket.frames[-1]
    socket.send("move", move="draw", version=1, command="mine")
    socket.until("You are watching")
    with changing(game.pk):
        replace_link(game.match, "watch")
    open_socket(game, game.host)
    assert socket.close_code() == NO_ACCESS


def test_a_lost_broadcast_is_made_up_for_by_the_heartbeat(game, open_socket):
    east = open_socket(game, game.users[1])
    version = game.table.version
    # On the embedded set-up, nothing that this process sends reaches the server.
    game.move("draw")
    east.send("ping", version=version)
    assert '"drawn":1' in east.until('"version":2')


def test_presence_follows_the_socket(game, open_socket):
    north = open_socket(game, game.host)
    assert game.scene.present == {game.host.pk}
    north.connection.close()
    wait_until(lambda: not game.scene.present, "the seat to show as away")


def test_a_computer_goes_on_after_a_crash(server, deal):
    server.stop()
    game = Game(people=1, bots=["beginner"]).start(deal).move("draw", "play 5C 5D 5S")
    server.start()
    wait_until(lambda: not game.scene.in_turn.bot, "the computer's turn")
    assert Move.objects.filter(actor="bot").exists()


def test_putting_a_result_away_changes_only_that_players_button(game, open_socket):
    game.move("draw", "knock 5C 5D 5S / 7H 8H 9H / JC QC KC")
    north, north_again, east = (open_socket(game, game.users[seat]) for seat in (0, 0, 1))
    assert "data-unread" in north.frames[-1]
    dismissed = f'data-version="{game.table.version + 1}"'
    north.send("dismiss", round=1)
    for page in (north, north_again):
        frame = page.until('id="dismiss"')
        assert "data-unread" not in frame
        assert 'id="panels"' not in frame
    assert 'id="dismiss"' not in east.until(dismissed)
    east.send("dismiss", round=1)
    assert 'id="panels"' not in north.until("Round 2")


def test_what_the_pages_of_a_table_share_comes_in_the_language_of_each(game, open_socket):
    north, east = open_socket(game, game.host), open_socket(game, game.users[1], language="fa")
    for version, move in enumerate(KNOCK, start=1):
        north.send("move", move=move, version=version, command=f"move-{version}")
    english, persian = north.until("data-unread"), east.until("data-unread")
    for words in ("Stock", "Waiting for the next deal", "wins the round", "Scores and players"):
        assert words in english
        assert words not in persian


def test_a_ping_that_crossed_a_move_costs_no_redrawing(game, open_socket):
    north = open_socket(game, game.host)
    before = game.table.version
    north.send("move", move="draw", version=1, command="one")
    north.until('"version":2')
    north.send("ping", version=before)
    north.send("nothing")
    north.until("live-notice")
    assert "".join(north.frames).count('id="panels"') == 1


@pytest.mark.parametrize("shares_the_device", [False, True])
def test_a_move_repeated_before_the_first_ping_is_made_once(open_socket, deal, shares_the_device):
    game = Game(people=1, size=2) if shares_the_device else Game()
    if shares_the_device:
        seating.add_companion(game.pk, game.host, "East")
    game.start(deal).move("draw")
    for _ in range(2):
        north = open_socket(game, game.host, ping=False)
        north.send("move", move="play 5C 5D 5S", version=2, command="again")
        assert 'id="confirmed"' in north.until('data-command="again"')
    assert Move.objects.filter(command_id="again").count() == 1


def test_a_page_that_is_ahead_of_a_restored_backup_is_told_to_reload(game, open_socket):
    north = open_socket(game, game.host, ping=False)
    north.send("ping", version=game.table.version + 50)
    assert north.close_code() == NO_ACCESS


def test_a_proposal_can_go_ahead_once_whoever_held_it_up_has_left(game, open_socket):
    north, east = (open_socket(game, user) for user in game.users)
    north.send("propose", what="pause")
    assert "Go ahead" not in north.until("Yet to agree")
    east.connection.close()
    north.until("Go ahead")
    north.send("propose", what="pause")
    wait_until(lambda: game.table.paused, "the pause")


def test_an_open_page_loses_the_hand_when_its_seat_follows_the_name(game, open_socket):
    north = open_socket(game, game.host)
    follow_name([game.scene.sitters[0].player_id], create_guest("North"))
    north.send("ping", version=0)
    assert '"hand":null' in north.until("An organiser has moved")
