"""Find the messages that the source marks for translation."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import django
import polib

SOURCES = ("rummy_site", "games", "scorepad", "templates", "static/js")
DOMAINS = ("django", "djangojs")

_SCRIPT_CALL = re.compile(r'(?<!function )(?<![.\w])([np]?gettext)\(\s*("(?:[^"\\]|\\.)*")?')


class CannotExtract(Exception):
    pass


def extract(root: Path) -> dict[str, polib.POFile]:
    """The messages of each domain. Works on a copy, as makemessages writes beside the source."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for source in SOURCES:
            if (root / source).exists():
                unwanted = shutil.ignore_patterns("__pycache__", "migrations", "locale")
                shutil.copytree(root / source, copy / source, ignore=unwanted)
        found = {domain: _make_messages(copy, domain) for domain in DOMAINS}
    if missed := _missed_in_scripts(root, found["djangojs"]):
        advice = "xgettext misses these. Use a plain string, outside any template literal:"
        raise CannotExtract("\n".join([advice, *missed]))
    return found


def plural_rule(language: str) -> str:
    """Django's own rule: its catalogue and ours are read as one."""
    path = Path(django.__file__).parent / "conf/locale" / language / "LC_MESSAGES/django.mo"
    if not path.exists():
        return "nplurals=2; plural=(n != 1);"
    return polib.mofile(str(path)).metadata["Plural-Forms"]


def _make_messages(copy: Path, domain: str) -> polib.POFile:
    (copy / "locale").mkdir(exist_ok=True)
    command = [sys.executable, "-m", "django", "makemessages", "--locale=en", f"--domain={domain}"]
    command += ["--add-location=file"]
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": ""}
    run = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True)
    if run.returncode:
        raise CannotExtract(run.stderr)
    path = copy / "locale/en/LC_MESSAGES" / f"{domain}.po"
    return polib.pofile(str(path)) if path.exists() else polib.POFile()


def _missed_in_scripts(root: Path, messages: polib.POFile) -> list[str]:
    """xgettext can lose its place in a template literal and says nothing, so look a second way."""
    extracted = {text for entry in messages for text in (entry.msgid, entry.msgctxt)}
    return [
        f"{path.relative_to(root)}: {function}({literal or '…'})"
        for path in sorted((root / "static/js").rglob("*.js"))
        for function, literal in _SCRIPT_CALL.findall(path.read_text(encoding="utf-8"))
        if not literal or json.loads(literal) not in extracted
    ]
