"""Under overload new tables give way, and running ones go on."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from types import SimpleNamespace

import pytest
from django.urls import reverse

from games.accounts.models import User
from games.live import crowding, servers
from games.live.models import Connection, Table
from games.live.sweep import Sweep
from games.web import lanes
from tests.support.tables import Game


@pytest.fixture(autouse=True)
def _calm():
    note_queue = crowding.note_queue  # A test replaces it.
    note_queue(0)
    yield
    note_queue(0)


def ask_for_a_game(client):
    return client.post(reverse("live:quick"), headers={"HX-Request": "true"})


def test_a_server_that_is_behind_refuses_new_tables_and_plays_on(db, client, deal, monkeypatch):
    game = Game().start(deal)
    monkeypatch.setattr(crowding, "BEHIND_AFTER", 0)
    crowding.note_queue(crowding.LONG_QUEUE)

    assert "too busy" in ask_for_a_game(client).text
    assert (Table.objects.count(), User.objects.count()) == (1, 2)
    with pytest.raises(crowding.Crowded):
        Game()
    assert game.move("draw").scene.state.drawn == 1

    crowding.note_queue(0)
    assert ask_for_a_game(client).status_code == 302


def test_one_long_wait_refuses_nobody(db, client):
    crowding.note_queue(60)
    assert ask_for_a_game(client).status_code == 302


async def test_the_sweep_reports_how_long_moves_wait(transactional_db, monkeypatch):
    waits = []

    def note(seconds):
        waits.append(seconds)
        raise InterruptedError

    monkeypatch.setattr(crowding, "note_queue", note)
    monkeypatch.setattr(lanes, "acting", SimpleNamespace(longest_wait=3))
    sweep = Sweep()
    sweep.task.cancel()
    with pytest.raises(InterruptedError):
        await sweep.once()
    assert waits[0] >= 3


def test_tables_open_one_by_one_with_gaps_for_the_moves(monkeypatch):
    monkeypatch.setattr(crowding, "LONGEST_WAIT", 60)
    clock = SimpleNamespace(now=time.monotonic())
    clock.monotonic = lambda: clock.now
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(crowding, "time", clock)

    def open_one(_):
        with crowding.turn_to_open():
            began = clock.now
            clock.sleep(0.01)
            return began, clock.now

    with ThreadPoolExecutor(4) as threads:
        spans = sorted(threads.map(open_one, range(4)))
    gaps = [began - ended for (_, ended), (began, _) in pairwise(spans)]
    assert gaps == pytest.approx([0.01 * crowding.REST] * 3, rel=0.01)


def test_a_table_that_cannot_get_its_turn_is_refused(monkeypatch):
    monkeypatch.setattr(crowding, "LONGEST_WAIT", 0.01)
    opened = threading.Event()
    with crowding.turn_to_open(), ThreadPoolExecutor(1) as thread:
        late = thread.submit(crowding.turn_to_open()(opened.set))
        assert isinstance(late.exception(), crowding.Crowded)
    assert not opened.is_set()


def test_a_dead_servers_connections_are_dropped_a_few_tables_at_a_time(db, monkeypatch):
    monkeypatch.setattr(servers, "TABLES_AT_ONCE", 2)
    for _ in range(3):
        Game().arrive(0, 1)
    Connection.objects.update(server="gone")

    assert servers.drop_connections_of_the_dead()
    assert Connection.objects.count() == 2
    assert not servers.drop_connections_of_the_dead()
    assert not Connection.objects.exists()
