"""The API as its users meet it: on Daphne, with the manual's bot and with schemathesis."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest
from django.db import connection

from games.accounts.guests import create_guest
from games.accounts.links import link_for
from games.engine.rules import Rules
from games.live import seating, tables
from games.models import Match
from tests.support.api import EXAMPLE_BOT, Program
from tests.support.installation import fetch
from tests.support.leagues import Club
from tests.support.server import PATIENCE, wait_until
from tests.support.tables import Game

POLLS = 40
DIRECT = {**os.environ, "no_proxy": "*", "NO_PROXY": "*"}


def send(server, program, path, method="GET", **headers):
    line = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    line.request(method, f"/api/v1/{path}", headers=program.headers | headers)
    return line


def answer(line):
    with closing(line):
        return json.load(line.getresponse())


def threads_and_connections(pid):
    threads = len(list(Path(f"/proc/{pid}/task").iterdir()))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            )
            return threads, cursor.fetchone()[0]
    files = []
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            files.append(descriptor.readlink())
    return threads, files.count(Path(connection.settings_dict["NAME"]).resolve())


@pytest.mark.skipif(sys.platform != "linux", reason="counts in /proc")
def test_waiting_polls_hold_no_thread_no_connection_and_no_place(server, deal):
    game = Game().start(deal)
    north, east = map(Program, game.users)
    path = f"tables/{game.slug}"
    answer(send(server, east, path))
    before = threads_and_connections(server.pid)
    with ExitStack() as stack:
        lines = [send(server, east, f"{path}?after=1") for _ in range(POLLS)]
        for line in lines:
            stack.callback(line.close)
        # The door is first come, first served, so this one is answered after they were let in.
        assert answer(send(server, east, path))["version"] == 1
        waiting = threads_and_connections(server.pid)
        # From another process, and on SQLite with no broadcast between the two.
        north.move(game, "draw")
        for line in lines:
            # On a machine that crawls, a poll's 25 s may have run out.
            version = answer(line)["version"]
            assert version == 2 or answer(send(server, east, f"{path}?after=1"))["version"] == 2
    # Pools of either may grow a little. Polls that held one would add one each.
    assert all(now - then < POLLS / 2 for now, then in zip(waiting, before, strict=True))
    # The server may have none open just then. This process has, which shows that they are counted.
    assert min(threads_and_connections(os.getpid())) > 0


def test_what_is_refused_before_any_view_is_refused_in_json_too(server):
    too_large, unreadable = {"Content-Length": str(10**9)}, {"Content-Type": "a/b; c*=d''%ff"}
    for headers, code in ((too_large, "too_large"), (unreadable, "bad_request")):
        assert answer(send(server, Program(None), "tables", "POST", **headers))["error"] == code
    assert fetch(server, "/rules/", **unreadable).status == 400


def test_the_manuals_bot_plays_the_computer_and_accepts_an_invitation(server, tmp_path):
    (tmp_path / "mybot.py").write_text(EXAMPLE_BOT, "utf-8")
    game = Game(people=1, bots=["level1"], size=3, rules=Rules(rounds=2))
    link = server.url + link_for(game.match, "join").path
    command = [sys.executable, "mybot.py", server.local_url, Program(create_guest("Robo")).token]
    with ExitStack() as stack:
        bots = [
            subprocess.Popen(arguments, cwd=tmp_path, env=DIRECT, stdout=subprocess.PIPE, text=True)
            for arguments in (command, [*command, link])
        ]
        for bot in bots:
            stack.enter_context(bot)
            stack.callback(bot.kill)
        wait_until(lambda: len(game.scene.sitters) == 3, "the bot to sit down")
        seating.remove(game.pk, game.host, game.seat_id(0))
        tables.set_pace(game.pk, game.host, quick=True)
        tables.start(game.pk, game.host)
        printed = [bot.communicate(timeout=3 * PATIENCE)[0] for bot in bots]
    assert list(Match.objects.values_list("status", "rated")) == [("finished", False)] * 2
    assert printed[1] == f"Seat 1 of {[sitter.total for sitter in game.scene.sitters]}\n"
    assert printed[0].startswith("Seat 0 of [")


@pytest.mark.slow
def test_the_api_keeps_to_its_description(server, deal, tmp_path):
    game, club = Game().start(deal), Club()
    club.user_for("North", game.host)
    club.result(North=1, East=2)
    (tmp_path / "schemathesis.toml").write_text(
        f"""
        [[operations]]
        include-tag = "tables"
        parameters = {{ "path.id" = "{game.slug}", "query.after" = 0 }}
        [[operations]]
        include-tag = "leagues"
        parameters = {{ "path.id" = "{club.league.slug}" }}
        """
    )
    checks = (
        *("not_a_server_error", "status_code_conformance", "content_type_conformance"),
        *("response_schema_conformance", "negative_data_rejection"),
    )
    command = [sys.executable, "-m", "schemathesis.cli", "run", "--no-color"]
    command += [f"{server.local_url}/api/v1/openapi.json", "--checks", ",".join(checks)]
    command += ["--header", f"Authorization: Bearer {Program(game.host).token}"]
    command += ["--phases", "examples,fuzzing", "--seed", "1", "--max-examples", "8"]
    command += ["--suppress-health-check", "all", "--generation-database", "none"]
    command += ["--request-timeout", str(PATIENCE)]
    run = subprocess.run(
        command, cwd=tmp_path, env=DIRECT, capture_output=True, text=True, timeout=5 * PATIENCE
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Tested: 12" in run.stdout
