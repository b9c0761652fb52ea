import random
from dataclasses import replace

import pytest
from django.utils import timezone

from games.accounts.guests import create_guest
from games.accounts.links import link_for, replace_link
from games.bots.strategies import choose_move
from games.careers import Career
from games.engine.cards import full_pack
from games.engine.record import replay
from games.engine.record_json import record_from_json
from games.engine.rules import Rules
from games.engine.state import deal as deal_from
from games.live import absence, agreements, seating
from games.live.finding import listing
from games.live.models import Proposal, Table
from games.live.schedule import Job, jobs
from games.models import Match, Move
from games.opponents import progress
from tests.games.live.conftest import KNOCK, NORTH
from tests.support.api import Program, refusal
from tests.support.leagues import Club, client_of
from tests.support.tables import Game

MARK = 'aria-label="Played by a program"'


def marks(game):
    return [sitter.program for sitter in game.scene.sitters], game.match.rated


def test_a_new_table_has_begun(db):
    program = Program(create_guest("Robo"))
    response = program.post("tables", opponents=["level3", "expert"], rules={"rounds": 1})
    view, match = response.json(), Match.objects.get()
    assert (response.status_code, view["id"], view["hand_sizes"]) == (201, match.slug, [10] * 3)
    assert view["can"] == (["draw"] if view["turn"] == view["seat"] else [])
    assert view["rules"] == Rules(rounds=1).as_dict()
    assert marks(Game.at(match)) == ([True, False, False], False)
    (listed,) = program.get("tables")["tables"]
    assert [player["kind"] for player in listed["players"]] == ["program", "computer", "computer"]
    assert (listed["id"], listed["status"], listed["turn"]) == (match.slug, "playing", view["turn"])


def test_the_description_explains_waiting():
    paths = Program(None).get("openapi.json")["paths"]
    _id, after = paths["/api/v1/tables/{id}"]["get"]["parameters"]
    assert (after["description"][:15], after["schema"]["minimum"]) == ("Wait up to 25 s", -1)


def test_the_view_after_a_move(game, north, east):
    assert north.move(game, "draw").json() == {
        "id": game.slug,
        "version": 2,
        "seat": 0,
        "turn": 0,
        "can": ["draw", "play", "knock"],
        "drawn": 1,
        "hand": f"{NORTH} AS",
        "table": "",
        "hand_sizes": [11, 10],
        "stock_size": len(game.scene.state.stock),
        "totals": [0, 0],
        "rules": Rules().as_dict(),
        "over": False,
    }
    assert east.view(game)["can"] == []


def test_a_repeated_command_changes_nothing_and_is_each_players_own(game, north, east):
    first = north.move(game, "draw", command="1").json()
    for version in (1, 2):
        assert north.move(game, "draw", command="1", version=version).json() == first
    assert north.move(game, "play 5C 5D 5S", command="2").status_code == 200
    assert east.move(game, "draw", command="1").json()["drawn"] == 1
    assert Move.objects.count() == 3


def test_a_refused_move_leaves_no_trace(game, north, east):
    assert refusal(north.move(game, "draw", version=0)) == (409, "stale")
    assert refusal(east.move(game, "draw")) == (409, "stale")
    assert refusal(north.move(game, "play 5C 5D 5S")) == (422, "must_draw")
    assert refusal(north.move(game, "dance")) == (422, "bad_record")
    assert north.view(game)["version"] == 1
    assert marks(game) == ([False, False], True)


def test_one_move_by_token_marks_a_persons_seat_for_everyone(game, north):
    page = client_of(game.users[1])
    game.move("draw")
    assert MARK not in page.get(game.path).text
    north.move(game, "play 5C 5D 5S")
    assert marks(game) == ([True, False], False)
    assert page.get(game.path).text.count(MARK) == 1
    assert north.get(f"matches/{game.slug}")["rated"] is False


def test_a_league_match_takes_a_program_only_before_the_deal(db, deal):
    club = Club()
    program, _ = Program(club.user_for("North")), club.user_for("East")
    dealt, waiting = (Game.at(club.start("North", "East", kind="online").match) for _ in range(2))
    assert refusal(program.move(dealt.start(deal), "draw")) == (409, "rated")
    assert marks(dealt) == ([False, False], True)
    assert program.post(f"tables/{waiting.slug}/seat").status_code == 200
    assert program.move(waiting.start(deal), "draw").status_code == 200
    assert marks(waiting) == ([True, False], False)


@pytest.mark.parametrize("by_token", [False, True])
def test_a_programs_win_is_not_its_owners(db, deal, by_token):
    game = Game(people=1, bots=["level1"], rules=Rules(rounds=1)).start(deal)
    program = Program(game.host)
    program.move(game, "draw") if by_token else game.move("draw")
    game.move(KNOCK[1])
    program.post(f"tables/{game.slug}/seat")  # Too late to matter.
    assert progress(game.host).highest == len(Career(game.host).played) == (0 if by_token else 1)


def test_the_next_deal_waits_for_people_only(game, north, east):
    game.arrive(0, 1)
    for move in KNOCK:
        view = north.move(game, move).json()
    assert (view["turn"], view["can"], view["over"]) == (None, [], False)
    assert Job.DEAL not in jobs(game.scene)
    east.post(f"tables/{game.slug}/seat")
    assert game.table.next_deal_at <= timezone.now()


def test_a_program_keeps_a_timed_table_going_and_takes_its_seat_back(db, deal):
    game = Game(people=1, bots=["level1"], turn_seconds=30).start(deal)
    program = Program(game.host)
    assert game.scene.paused
    assert program.move(game, "draw").status_code == 200
    assert game.table.deadline
    absence.call_stand_in(game.pk, game.host, game.seat_id(0))
    assert program.move(game, "play 5C 5D 5S").status_code == 200
    assert not game.scene.sitters[0].stand_in


def test_resuming_and_stopping_raise_the_version(game, north):
    north.move(game, "draw")
    agreements.propose(game.pk, game.host, Proposal.PAUSE)
    views = [north.view(game)]
    agreements.resume(game.pk, game.host)
    views.append(north.view(game))
    agreements.propose(game.pk, game.host, Proposal.STOP)
    views.append(north.view(game))
    assert [(view["version"], bool(view["can"]), view["over"]) for view in views] == [
        (2, False, False),
        (3, True, False),
        (4, False, True),
    ]
    assert north.get("tables")["tables"] == []
    assert [table["id"] for table in north.get("tables?over=true")["tables"]] == [game.slug]


def test_the_record_has_finished_rounds_only(game, north):
    north.move(game, "draw")
    assert north.get(f"matches/{game.slug}")["rounds"] == []
    north.move(game, KNOCK[1])
    record = record_from_json(north.get(f"matches/{game.slug}"))
    assert list(replay(record).totals) == north.view(game)["totals"] != [0, 0]


@pytest.mark.parametrize("listed", [False, True])
def test_joining_by_an_invitation(db, deal, listed):
    game, program = Game(people=1, size=2).arrive(0), Program(create_guest("Robo"))
    listing.set_listed(game.pk, game.host, listed)
    old = link_for(game.match, seating.JOIN_ROLE)
    link = replace_link(game.match, seating.JOIN_ROLE)
    for wrong in (old, link_for(game.match, "watch")):
        assert refusal(program.post("join", invitation=wrong.path)) == (404, "not_found")
    for spelling in (f" https://cards.example{link.path}?from=chat\n", link.token):
        view = program.post("join", invitation=spelling).json()
        assert (view["seat"], view["version"], view["can"], view["over"]) == (1, 0, [], False)
    assert '<span class="badge">program</span>' in client_of(game.host).get(game.path).text
    assert refusal(Program(create_guest()).post("join", invitation=link.path)) == (409, "refused")
    assert marks(game.start(deal)) == ([False, True], False)


@pytest.mark.parametrize("people", [2, 4])
def test_shuffling_the_hidden_cards_changes_no_byte(db, people):
    luck, game, watcher = random.Random(people), Game(people), create_guest()
    pack = list(full_pack(people))
    luck.shuffle(pack)
    game.start(deal_from(pack, people, 0, Rules()))
    link_for(game.match, "watch").holders.add(watcher)
    programs = {0: Program(game.users[0]), 1: Program(game.users[1]), None: Program(watcher)}

    def seen(program):
        paths = ("tables", f"tables/{game.slug}", f"matches/{game.slug}")
        return [program.ask("GET", path).serialize() for path in paths]

    def put(snapshot):
        Table.objects.update(snapshot=snapshot.to_json(), stamp=luck.getrandbits(60))

    for _ in range(5):
        true = game.scene.snapshot
        for seat, program in programs.items():
            before = seen(program)
            put(replace(true, state=shuffled_for(seat, true.state, luck)))
            assert game.scene.state != true.state
            assert seen(program) == before
            put(true)
        for _ in range(3):
            if (scene := game.scene).state:
                game.move(choose_move("beginner", scene.view(scene.state.turn), 0))


def shuffled_for(seat, state, luck):
    others = [hand for number, hand in enumerate(state.hands) if number != seat]
    hidden = [card for cards in (*others, state.stock) for card in cards]
    luck.shuffle(hidden)
    hands = tuple(
        hand if number == seat else tuple(hidden.pop() for _ in hand)
        for number, hand in enumerate(state.hands)
    )
    return replace(state, hands=hands, stock=tuple(hidden))
