"""How long a live table waits while a large league is deleted, today and in the release."""

import time
from http.client import HTTPConnection
from urllib.parse import urlencode

from benchmarks.figures import Figure
from benchmarks.support.background import between, tables_playing
from benchmarks.support.release import release_and_today
from benchmarks.support.room import percentile
from benchmarks.support.server import PATIENCE, Server

# Enough tables that few reach the end of a round, which is slower than a move in any case.
MATCHES, TABLES, MOVES_A_SECOND, IDLE_SECONDS = 10_000, 40, 10, 10


def delete_during_play(matches: int) -> tuple[float, float, float]:
    """The slowest move during it and the median one before, in milliseconds, and its seconds."""
    from benchmarks.support.leagues import league_of
    from benchmarks.support.party import ENDLESS
    from benchmarks.support.seating import cookie_of, seat_table
    from games.accounts.models import User
    from scorepad.leagues.models import League

    league = league_of(matches)
    organiser = User.objects.create_user("centre", password="unused")
    league.organisers.add(organiser)
    token = "a" * 32
    form = urlencode({"name": league.name, "csrfmiddlewaretoken": token})
    headers = {
        "Cookie": f"{cookie_of(organiser)}; csrftoken={token}",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    addresses = [seat_table(rules=ENDLESS) for _ in range(TABLES)]
    with Server() as server, tables_playing(server.socket_url, addresses, MOVES_A_SECOND) as moves:
        time.sleep(IDLE_SECONDS)
        began = time.monotonic()
        browser = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
        browser.request("POST", f"/leagues/{league.slug}/manage/delete/", form, headers)
        if browser.getresponse().status != 302:
            raise RuntimeError("The deletion was refused.")
        while League._base_manager.exists():
            if time.monotonic() > began + 5 * PATIENCE:
                raise TimeoutError("The deletion did not finish.")
            time.sleep(0.2)
        ended = time.monotonic()
    slowest = percentile(between(moves, began, ended), 100)
    return slowest, percentile(between(moves, 0, began), 50), ended - began


def run() -> list[Figure]:
    with release_and_today() as (release, today):
        before, its_move, _seconds = release.call(delete_during_play, MATCHES)
        stall, move, seconds = today.call(delete_during_play, MATCHES)
    return [
        Figure(
            f"slowest move while a league of {MATCHES:,} matches is deleted ÷ a usual move",
            stall / move,
            at_most=10,
            note=f"{stall:.0f} and {move:.1f} ms, over {seconds:.0f} s;"
            f" in the release {before:.0f} and {its_move:.1f} ms",
        )
    ]
