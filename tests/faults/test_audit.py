"""Each of the driver's checks passes on a true story, and fails on a false one."""

import pytest

from benchmarks.faults.audit import audit, ghosts
from benchmarks.faults.evidence import Evidence, Sent, Shown
from games.engine.notation import format_cards, format_table
from games.engine.rules import Rules
from games.live.models import Table
from games.models import Match, Move, RoundScore, Seat
from tests.games.live.conftest import EAST, KNOCK, NORTH
from tests.support.tables import Game, stacked


@pytest.fixture
def game(db):
    return Game(rules=Rules(target=25)).start(stacked(NORTH, EAST, stock="AS")).move(*KNOCK)


@pytest.fixture
def north(game):
    sent = {m.command_id: Sent(m.command_id, m.version, m.text) for m in Move.objects.all()}
    state = game.scene.snapshot.state
    last = Shown(3, format_table(state.table), format_cards(state.hands[0]))
    return Evidence(sent=sent, confirmed=set(sent), shown={last}, last_shown=last)


def found(game, north):
    return {problem.kind for problem in audit(game.match, [north])}


def test_a_true_story_passes(game, north):
    assert found(game, north) == set()


@pytest.mark.parametrize(
    ("rows", "change", "kind"),
    [
        (Move.objects.filter(version=1), {"command_id": "x"}, "confirmed move not stored once"),
        (Move.objects.filter(version=2), {"text": "play 5C 5D 5S"}, "stored move was not sent"),
        (Move.objects.filter(version=1), {"text": "pass"}, "log does not replay"),
        (Table.objects, {"position": 4}, "log does not replay"),
        (RoundScore.objects, {"points": 1}, "wrong score"),
        (Seat.objects, {"total": 1}, "wrong score"),
        (Seat.objects, {"place": 1}, "wrong score"),
        (Match.objects, {"status": "playing"}, "stuck"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_false_database_fails(game, north, rows, change, kind):
    rows.update(**change)
    assert kind in found(game, north)


def test_a_page_that_showed_other_cards_fails(game, north):
    north.shown.add(Shown(1, "", EAST))
    assert found(game, north) == {"wrong position shown"}


def test_a_stored_move_that_was_never_confirmed_fails(game, north):
    north.confirmed.pop()
    assert found(game, north) == {"stored move never confirmed"}


def test_a_page_that_missed_the_end_fails(game, north):
    north.last_shown = north.last_shown._replace(version=2)
    assert found(game, north) == {"page left behind"}


def test_a_refusal_of_a_move_that_nothing_overtook_fails(game, north):
    north.refused[next(iter(north.sent))] = "You are watching"
    assert found(game, north) == {"good move refused"}


def test_a_socket_that_still_counts_as_present_fails(game):
    assert ghosts(patience=0) == []
    game.arrive(0)
    assert [problem.kind for problem in ghosts(patience=0)] == ["ghost"]
    game.leave(0)
