"""Every app's sockets behind one router, signed in as the page that opened them."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from django.urls import re_path

from games.live.routing import socket_patterns as table_sockets
from games.web.overload import door
from rummy_site.gateway.origin import refuse, same_origin_only
from rummy_site.invitations.gate import invited_only
from scorepad.leagues.routing import socket_patterns as league_sockets
from scorepad.pad.routing import socket_patterns as pad_sockets

routes: list[Any] = [*table_sockets, *pad_sockets, *league_sockets]
# Channels answers a path that nothing matches with a 500.
routes.append(re_path("", refuse))  # type: ignore[arg-type]
router: Any = invited_only(URLRouter(routes))
signed_in: Any = AuthMiddlewareStack(router)
sockets = same_origin_only(door(signed_in))
