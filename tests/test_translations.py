"""scripts/translations, on a small project of its own."""

import gettext
import shutil

import polib
import pytest

from scripts import catalogues
from scripts.catalogues.proofreading import faults_of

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


def test_a_fuzzy_translation_is_a_fault():
    assert faults_of(polib.POEntry(msgid="Draw", msgstr="بکش", flags=["fuzzy"])) == ["fuzzy"]


def test_every_plural_form_needs_the_number():
    entry = polib.POEntry(msgid="One card", msgid_plural="%(count)s cards")
    entry.msgstr_plural = {0: "یک ورق", 1: "%(count)s ورق"}
    assert faults_of(entry) == ["wrong placeholders"]


@needs_gettext
def test_a_language_is_added_translated_compiled_and_found_stale(tmp_path):
    write(tmp_path / "rummy_site/pages.py", 'gettext_noop("Draw")')
    write(tmp_path / "templates/page.html", '{% translate "Knock" %}')
    write(tmp_path / "static/vendor/library.js", 'gettext("Not ours");')
    path = tmp_path / "rummy_site/locale/de/LC_MESSAGES/django.po"
    faults = catalogues.update(tmp_path, new_language="de")
    assert [fault.partition(": ")[2] for fault in faults] == ["missing: 'Draw'", "missing: 'Knock'"]

    catalogue = polib.pofile(str(path))
    catalogue[0].msgstr, catalogue[1].msgstr = "Ziehen", "Klopfen"
    catalogue.save()
    [fault] = catalogues.check(tmp_path)
    assert fault.endswith("django.mo: stale")

    assert catalogues.update(tmp_path) == []
    german = gettext.translation("django", tmp_path / "rummy_site/locale", ["de"])
    assert german.gettext("Knock") == "Klopfen"

    write(tmp_path / "static/js/page.js", 'gettext("Pass");')
    [fault] = catalogues.check(tmp_path)
    assert fault.endswith("djangojs.po: missing: 'Pass'")


@needs_gettext
def test_a_call_that_xgettext_cannot_read_is_reported(tmp_path):
    write(tmp_path / "static/js/page.js", "gettext(`Round ${number}`);")
    with pytest.raises(catalogues.CannotExtract, match=r"page\.js"):
        catalogues.check(tmp_path)
