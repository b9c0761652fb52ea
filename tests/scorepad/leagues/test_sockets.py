"""Whoever may watch a league's table only through the league loses it with the league."""

import pytest
from channels.db import database_sync_to_async as in_database
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.contrib.sessions.backends.db import SessionStore

from games.live.routing import socket_patterns
from games.web.consumers import NO_ACCESS
from scorepad.leagues import organising
from scorepad.leagues.matches import editing
from scorepad.leagues.people import claims, members
from scorepad.leagues.permissions import VIEW_LINK
from tests.support.leagues import Club, account
from tests.support.server import PATIENCE


def link_replaced(club, entry):
    return club.viewer(), lambda: organising.replace_link(club.league, VIEW_LINK, club.organiser)


def organiser_dismissed(club, entry):
    user = account("West")
    organising.appoint(club.league, user, club.organiser)
    return user, lambda: organising.dismiss(club.league, user, club.organiser)


def member_removed(club, entry):
    return club.user_for("West"), lambda: members.remove_member(club["West"])


def name_released(club, entry):
    return club.user_for("West"), lambda: claims.release(club["West"], club.organiser)


def match_deleted(club, entry):
    return club.viewer(), lambda: editing.set_deleted(entry, True, club.organiser)


@pytest.mark.parametrize(
    "case", [link_replaced, organiser_dismissed, member_removed, name_released, match_deleted]
)
async def test_a_watchers_socket_closes_with_their_access(transactional_db, case):
    club = await in_database(Club)()
    entry = await in_database(club.start)("North", "East", kind="online")
    watcher, withdraw = await in_database(case)(club, entry)
    socket = WebsocketCommunicator(URLRouter(socket_patterns), f"/ws/play/{entry.match.slug}/")
    socket.scope.update(user=watcher, session=SessionStore())
    await socket.connect(PATIENCE)
    await socket.send_json_to({"action": "ping", "version": -1})
    assert 'id="panels"' in await socket.receive_from(PATIENCE)

    await in_database(withdraw)()
    assert (await socket.receive_output(PATIENCE)).get("code") == NO_ACCESS
    await socket.disconnect(timeout=PATIENCE)
