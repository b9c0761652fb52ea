"""Every app's sockets behind one router, signed in as the page that opened them."""

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from django.urls import re_path

from games.live.routing import socket_patterns as table_sockets
from rummy_site.gateway.origin import refuse, same_origin_only
from scorepad.leagues.routing import socket_patterns as league_sockets
from scorepad.pad.routing import socket_patterns as pad_sockets

unrouted = re_path("", refuse)  # type: ignore[arg-type]
sockets = same_origin_only(
    AuthMiddlewareStack(URLRouter([*table_sockets, *pad_sockets, *league_sockets, unrouted]))
)
