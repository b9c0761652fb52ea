"""The ASGI application: pages and sockets."""

import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rummy_site.settings")
django.setup(set_prefix=False)

# Consumers import models, so these wait until Django is set up.
from games.web.overload import door  # noqa: E402
from rummy_site.api.waiting import long_polls  # noqa: E402
from rummy_site.gateway.proxy import behind_proxy  # noqa: E402
from rummy_site.gateway.sockets import sockets  # noqa: E402
from rummy_site.gateway.threads import Pages  # noqa: E402
from rummy_site.server.background import with_background_work  # noqa: E402
from rummy_site.server.claim import claim  # noqa: E402
from rummy_site.server.listening import set_limits  # noqa: E402

claim()
set_limits()
LONG_WRITES = {"live:new", "live:quick", "live:find", "live:challenge"}
http = long_polls(door(Pages(), long_writes=LONG_WRITES))
application = with_background_work(
    behind_proxy(ProtocolTypeRouter({"http": http, "websocket": sockets}))
)
