"""scripts/translations, on a small project of its own."""

import gettext
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest

from scripts.proofreading import faults_of

needs_gettext = pytest.mark.skipif(not shutil.which("xgettext"), reason="needs GNU gettext")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("source", "translation", "faults"),
    [
        ("%(name)s wins %(points)s", "%(points)s برای %(name)s", []),
        ("Worth 75%, so", "۷۵٪", []),
        ("Draw", " ", ["missing"]),
        ("%(name)s wins", "برد", ["wrong placeholders"]),
        ("%(name)s wins", "%(nam)s برد", ["wrong placeholders"]),
        ("%(name)s wins", "%(name)s ۵%", ["wrong placeholders"]),
        ("A <strong>run</strong>", "<strong>توالی", ["wrong markup"]),
        ("Press “Play”", '"رو کن"', ["wrong markup"]),
    ],
)
def test_proofreading(source, translation, faults):
    assert faults_of(polib.POEntry(msgid=source, msgstr=translation)) == faults


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("Knock now.", "دور را با ضربه ببندید.", "حالا ضربه بزنید."),
        ("Tap a card.", "روی یک ورق بزنید.", "به یک ورق ضربه‌ای بزنید."),
        ("You were undercut", "حریف از زیر برید", "از زیر بریده شدید"),
        ("East undercuts", "شرق از زیر می‌بُرد", "شرق از زیر می‌برد"),
        ("The stock", "مخزن", "بانک"),
        ("Tick one.", "یکی را تیک بزنید.", "یکی را علامت بزنید."),
        ("Merge", "یکی کردن", "ادغام"),
        ("Ranking", "رده‌بندی", "رتبه‌بندی"),
        ("A card", "یک ورق", "یک کارت"),
        ("Here", "اینجا", "این‌جا"),
        ("One", "یک", "يك"),
        ("Cards", "ورق‌ها", "ورق ها"),
        ("Draws", "می‌کشد", "می کشد"),
        ("Cards", "ورق‌ها", "ورق\u200c\u200cها"),
        ("Why?", "چرا؟", "چرا?"),
    ],
)
def test_persian_is_held_to_its_glossary_and_spelling(source, right, wrong):
    assert faults_of(polib.POEntry(msgid=source, msgstr=right)) == []
    assert len(faults_of(polib.POEntry(msgid=source, msgstr=wrong))) == 1
    assert faults_of(polib.POEntry(msgid=source, msgstr=wrong), "ar") == []


def test_a_fuzzy_translation_is_a_fault():
    assert faults_of(polib.POEntry(msgid="Draw", msgstr="بکش", flags=["fuzzy"])) == ["fuzzy"]


def test_every_plural_form_needs_the_number():
    entry = polib.POEntry(msgid="One card", msgid_plural="%(count)s cards")
    entry.msgstr_plural = {0: "یک ورق", 1: "%(count)s ورق"}
    assert faults_of(entry) == ["wrong placeholders"]


@pytest.fixture
def translations(tmp_path):
    """Runs the script on the project in tmp_path, and gives the faults that it lists."""
    shutil.copytree(Path(__file__).parents[1] / "scripts", tmp_path / "scripts")
    for folder in ("games", "scorepad"):
        (tmp_path / folder).mkdir()
    write(tmp_path / "rummy_site/pages.py", 'gettext_noop("Draw")')
    write(tmp_path / "templates/page.html", '{% translate "Knock" %}')
    write(tmp_path / "static/js/page.js", 'gettext("Pass");')
    write(tmp_path / "static/vendor/library.js", 'gettext("Not ours");')

    def run(*arguments):
        command = [sys.executable, tmp_path / "scripts/translations", *arguments]
        ran = subprocess.run(command, capture_output=True, text=True)
        assert bool(ran.returncode) == bool(ran.stdout), ran.stderr
        return [line.partition(": ")[2] for line in ran.stdout.splitlines()]

    return run


@needs_gettext
def test_a_language_is_added_translated_compiled_and_found_stale(tmp_path, translations):
    german = {"Draw": "Ziehen", "Knock": "Klopfen", "Pass": "Passen"}
    assert translations("--add", "de") == [f"missing: {text!r}" for text in german]

    for path in tmp_path.rglob("*.po"):
        catalogue = polib.pofile(path)
        for entry in catalogue:
            entry.msgstr = german[entry.msgid]
        catalogue.save()
    assert translations("--check") == ["stale", "stale"]

    assert translations() == []
    compiled = gettext.translation("django", tmp_path / "rummy_site/locale", ["de"])
    assert compiled.gettext("Knock") == "Klopfen"
    assert translations("--check") == []

    write(tmp_path / "static/js/more.js", 'gettext("Sort");')
    assert translations("--check") == ["missing: 'Sort'"]


@needs_gettext
def test_a_call_that_xgettext_cannot_read_is_reported(tmp_path, translations):
    write(tmp_path / "static/js/more.js", "gettext(`Round ${number}`);")
    assert "xgettext misses gettext(…); use a plain string" in translations("--add", "de")
