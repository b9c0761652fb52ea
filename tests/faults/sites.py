"""Tables and pages on an installation whose database is not the test's own."""

import asyncio
import json
from contextlib import asynccontextmanager
from uuid import uuid4

from benchmarks.faults.evidence import RecordingPage, Sent
from benchmarks.support.client import Address
from tests.support.server import PATIENCE

SEATING = """
import json
from benchmarks.support.seating import seat_table
from games.live.tables import Options
from tests.games.live.conftest import EAST, NORTH
from tests.support.tables import stacked

SOUTH = "AC 2C 4H 5H 7D 7S 9S 10C JD KH"

def seated(people=2, bots=(), **options):
    hands = (NORTH, EAST, SOUTH)[: people + len(bots)]
    return seat_table(people, bots=bots, options=Options(**options), deal=stacked(*hands))

print(json.dumps({{name: seated(**table) for name, table in {tables!r}.items()}}))
"""


def seat_tables(site, **tables):
    """Each table's address by name. North starts, and can play 5C 5D 5S after a draw."""
    seated = json.loads(site.python(SEATING.format(tables=tables)))
    return {name: Address(*address) for name, address in seated.items()}


class Tab(RecordingPage):
    """It sends no heartbeat of its own accord, so all news must come by broadcast."""

    last_notice = ""
    answer_seconds = connect_seconds = PATIENCE

    def hear(self, frame):
        super().hear(frame)
        if 'id="live-notice"' in frame:
            self.last_notice = frame

    async def move(self, move, command=None, version=None):
        """The answer: "confirmed", or the frame that refuses."""
        sent = Sent(command or uuid4().hex, version or self.position["version"], move)
        self.confirmed = self.last_notice = ""
        await self.send_move(sent)
        await self.until(lambda: self.confirmed == sent.command or self.last_notice)
        return self.last_notice or "confirmed"

    async def reaches(self, version):
        await self.until(lambda: self.position["version"] >= version)


@asynccontextmanager
async def tabs(address, *places):
    """An open page for each (seat, server)."""
    pages = []
    try:
        for seat, server in places:
            page = Tab(address.cookies[seat])
            await asyncio.wait_for(page.open(server.socket_url, address.path), PATIENCE)
            pages.append(page)
        yield pages
    finally:
        for page in pages:
            page.socket.transport.abort()
