import json
import sys
from pathlib import Path

import pytest

from tests.support.installation import fetch
from tests.support.server import wait_until


def health(server):
    response = fetch(server, "/healthz")
    return response.status, {k for k, v in json.loads(response.body).items() if v != "ok"}


def test_a_sound_server_says_so(server):
    assert health(server) == (200, set())


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_requests_leave_no_file_open(server):
    open_files = Path(f"/proc/{server.pid}/fd")
    before = len(list(open_files.iterdir()))
    for _ in range(30):
        health(server)
    assert len(list(open_files.iterdir())) < before + 10


def test_a_process_whose_sweep_is_overdue_is_not_healthy(client, db, monkeypatch):
    monkeypatch.setattr("games.live.sweep.UNHEALTHY_AFTER_SECONDS", 0)
    response = client.get("/healthz")
    assert response.status_code == 503
    assert response.json() == {"database": "ok", "layer": "ok", "sweep": "failing"}


@pytest.mark.slow
def test_health_follows_redis_and_postgresql_down_and_up_again(empty_site, postgresql, redis):
    server = empty_site.serve(DATABASE_URL=postgresql.url, REDIS_URL=redis.url)
    for service, part in ((redis, "layer"), (postgresql, "database")):
        service.stop()
        status, failing = health(server)
        service.start()
        assert status == 503
        assert part in failing
        wait_until(lambda: health(server) == (200, set()), f"the {part} to be back")
