import json

from tests.support.installation import fetch
from tests.support.server import wait_until


def health(server):
    response = fetch(server, "/healthz")
    return response.status, {k for k, v in json.loads(response.body).items() if v != "ok"}


def test_a_sound_server_says_so(server):
    assert health(server) == (200, set())


def test_a_process_with_no_sweep_is_not_healthy(client, db, monkeypatch):
    monkeypatch.setattr("games.live.sweep._sweep", None)
    response = client.get("/healthz")
    assert response.status_code == 503
    assert response.json() == {"database": "ok", "layer": "ok", "sweep": "failing"}


def test_health_follows_redis_and_postgresql_down_and_up_again(empty_site, postgresql, redis):
    server = empty_site.serve(DATABASE_URL=postgresql.url, REDIS_URL=redis.url)
    for service, part in ((redis, "layer"), (postgresql, "database")):
        service.stop()
        status, failing = health(server)
        service.start()
        assert status == 503
        assert part in failing
        wait_until(lambda: health(server) == (200, set()), f"the {part} to be back")
