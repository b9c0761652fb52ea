"""The pages that the service worker keeps. They are rendered for no request, so hold no data."""

import posixpath
import re
from functools import cache
from html import unescape
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from games.web.rulebook import rulebook
from scorepad.pad.forms.rules import PadRulesForm
from scorepad.pad.forms.start import StartForm

TEMPLATES = {
    "start": "pad/new.html",
    "sheet": "pad/sheet.html",
    "rules": "web/rules.html",
    "other": "pad/no_connection.html",
}
# What a page loads, and what a script or a stylesheet loads in its turn.
LOADED = re.compile(r'<(?:script|img|link)\b[^>]*?\b(?:src|href)="([^"]+)"')
IMPORTED = re.compile(r'(?:from |import |import\(|url\()"(\.[^"]+)"')


def render(shell: str, language: str) -> str:
    with translation.override(language):
        context = {"is_shell": True, "form": StartForm(), "rules_form": PadRulesForm()}
        # The language switch is shown where there is a token. Here a script carries it out.
        return render_to_string(TEMPLATES[shell], context | rulebook() | {"csrf_token": "none"})


@cache
def plan() -> dict[str, Any]:
    """The address of each shell in each language, and of every file that they need."""
    shells: dict[str, dict[str, str]] = {}
    files: set[str] = set()
    for language, _name in settings.LANGUAGES:
        for shell in TEMPLATES:
            address = reverse("pad:shell", args=[shell], query={"language": language})
            shells.setdefault(language, {})[shell] = address
            for found in LOADED.findall(render(shell, language)):
                _gather(unescape(found), files)
    # The browser keeps its own copy of this, in the language of whoever asks.
    files.discard(reverse("manifest"))
    return {
        "release": settings.RUMMY_RELEASE,
        "debug": settings.DEBUG,
        "shells": shells,
        "files": sorted(files),
    }


def _gather(address: str, files: set[str]) -> None:
    if address in files:
        return
    files.add(address)
    if address.endswith((".js", ".css")):
        source = Path(str(finders.find(address.removeprefix(settings.STATIC_URL))))
        for relative in IMPORTED.findall(source.read_text("utf-8")):
            _gather(posixpath.normpath(posixpath.join(address, "..", relative)), files)
