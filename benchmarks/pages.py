"""The server's processor time for the three pages that are opened most, against the release's."""

from collections import defaultdict
from contextlib import closing
from http.client import HTTPConnection

from benchmarks.figures import Figure
from benchmarks.support.release import release_and_today
from benchmarks.support.server import PATIENCE, Server

WARM_UP, TURNS, REQUESTS = 10, 20, 5
PADS, ROUNDS, TABLES = 2, 6, 2


def a_regular() -> tuple[str, dict[str, str]]:
    """The cookie of someone who organises the sample league and plays in it, and their pages."""
    from benchmarks.support.seating import cookie_of
    from games.accounts.guests import listed_player
    from games.accounts.models import Player, User
    from games.engine.rules import Rules
    from games.engine.state import End
    from games.live import tables
    from scorepad.leagues import demo
    from scorepad.leagues.matches.starting import start
    from scorepad.leagues.models import League
    from scorepad.pad.entries import Entry
    from scorepad.pad.hands import read_hand
    from scorepad.pad.rounds import add_round

    demo.add_demo()
    league = League.objects.get()
    user = User.objects.create_user("north", password="unused", name="North")
    league.organisers.add(user)
    members = list(league.members.order_by("pk")[:4])
    Player.objects.filter(member=members[0]).update(user=user)
    for _ in range(PADS):
        pad = start(league, user, members, "paper").match
        seats = [seat.pk for seat in pad.seats.all()]
        for number in range(ROUNDS):
            by = seats[number % len(seats)]
            hands = {seat: read_hand("3" if seat == by else "9") for seat in seats}
            add_round(user, pad, Entry(hands, End.KNOCK, by))
    for _ in range(TABLES):
        tables.open_table(user, Rules(), size=4, players=[listed_player(user, user.name)])
    paths = {
        "home page": "/",
        "pad": pad.get_absolute_url(),
        "standings": league.get_absolute_url(),
    }
    return cookie_of(user), paths


def load(server: Server, path: str, cookie: str, times: int) -> float:
    """Processor seconds for that many requests, on one connection as a browser makes them."""
    before = server.processor_seconds
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        for _ in range(times):
            connection.request("GET", path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
            page = connection.getresponse()
            if not page.read() or page.status != 200:
                raise RuntimeError(f"{path} answered {page.status}.")
    return server.processor_seconds - before


def run() -> list[Figure]:
    seconds: dict[tuple[Server, str], float] = defaultdict(float)
    with release_and_today() as (release, today):
        visitors = [checkout.call(a_regular) for checkout in (release, today)]
        with release.server() as old, today.server() as new:
            visits = [
                (server, name, path, cookie)
                for server, (cookie, paths) in zip((old, new), visitors, strict=True)
                for name, path in paths.items()
            ]
            for server, _name, path, cookie in visits:
                load(server, path, cookie, WARM_UP)
            # The two take turns, so that a busy spell on the machine slows both.
            for server, name, path, cookie in sorted(visits, key=lambda visit: visit[1]) * TURNS:
                seconds[server, name] += load(server, path, cookie, REQUESTS)
    each = 1000 / (TURNS * REQUESTS)
    return [
        Figure(
            f"processor time for the {name} ÷ the release's",
            seconds[new, name] / seconds[old, name],
            at_most=0.6,
            note=f"{seconds[new, name] * each:.1f} and {seconds[old, name] * each:.1f} ms",
        )
        for name in visitors[0][1]
    ]
