"""Flags, variables and commands are for whoever runs the server, and never for a player."""

import re

import polib
import pytest
from django.core.management import get_commands

from rummy_site import environment
from tests.support.server import ROOT

COMMANDS = [name for name in get_commands() if "_" in name]
COMMANDS += ["changepassword", "createsuperuser", "sendtestemail", "runserver", "checkup"]
TECHNICAL = re.compile(
    "|".join([*environment.known, *COMMANDS, r"RUMMY_[A-Z]", r"(?<![\w-])--[a-z]{2}"])
    + r"|manage\.py|carousel-rummy [a-z]|scripts/[a-z]|settings\.env|pip install"
)
# A template's comments, the libraries that it loads, and its styles are never shown.
UNSEEN = re.compile(r"{#.*?#}|{% load .*?%}|var\(--|<!--.*?-->")


@pytest.mark.parametrize(
    "advice",
    ['with option="--host 0.0.0.0"', "set EMAIL_URL", "run manage.py demo", "use import_games"],
)
def test_such_advice_is_recognised(advice):
    assert TECHNICAL.search(advice)


def test_no_template_gives_it():
    templates = [path for path in (ROOT / "templates").rglob("*") if path.is_file()]
    assert len(templates) > 100
    texts = {path: UNSEEN.sub("", path.read_text("utf-8")) for path in templates}
    assert {
        path: found[0] for path, text in texts.items() if (found := TECHNICAL.search(text))
    } == {}


def test_no_message_gives_it_in_any_language():
    """Whatever Python or a script says to a player is in the catalogues."""
    entries = [entry for po in ROOT.glob("rummy_site/**/*.po") for entry in polib.pofile(po)]
    texts = [
        text
        for entry in entries
        for text in (entry.msgid, entry.msgid_plural, entry.msgstr, *entry.msgstr_plural.values())
    ]
    assert len(texts) > 1000
    assert [text for text in texts if TECHNICAL.search(text)] == []
