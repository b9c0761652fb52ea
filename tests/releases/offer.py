"""Print what the checkout in the current folder offers: routes, commands, flags and variables."""

import os
import sys
from pathlib import Path
from unittest import mock

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("rummy_site", "games", "scorepad")


def variables():
    environ = type(os.environ)
    with mock.patch.object(
        environ, "__getitem__", autospec=True, side_effect=environ.__getitem__
    ) as read:
        django.setup()
    for call in read.call_args_list:
        if (name := call.args[1]).startswith("RUMMY_") or name.endswith("_URL"):
            yield f"variable {name}"


def routes(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            yield f"route {route}"


def socket_routes():
    from rummy_site.gateway import sockets

    return routes(sockets.routes)


def api_routes():
    """Release 1.0.0 has none."""
    if not Path("rummy_site/api/urls.py").exists():
        return []
    return routes(get_resolver("rummy_site.api.urls").url_patterns)


def commands():
    for name, app in get_commands().items():
        if not app.startswith(PACKAGES):
            continue
        yield f"command {name}"
        for action in load_command_class(app, name).create_parser("", name)._actions:
            for flag in action.option_strings or [action.dest]:
                yield f"command {name} {flag}"
                yield from (f"command {name} {flag} {choice}" for choice in action.choices or ())
                if not action.required:
                    yield f"command {name} without {flag}"


if __name__ == "__main__":
    sys.path[0] = ""
    os.environ["DJANGO_SETTINGS_MODULE"] = "rummy_site.settings"
    print(*variables(), *routes(get_resolver().url_patterns), *socket_routes(), sep="\n")
    print(*api_routes(), *commands(), sep="\n")
