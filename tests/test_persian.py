"""What a Persian reader is sent: pages, form errors and mail."""

import re
from html.parser import HTMLParser
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import translation

from games.accounts.links import link_for
from games.accounts.models import User
from games.engine.rules import Rules
from games.live import mail
from games.web.rules_form import RulesForm
from scorepad.leagues import seasons
from scorepad.leagues.organising import create_league
from scorepad.leagues.people.members import member_named
from scripts.proofreading import faults_of
from tests.scorepad.pad.helpers import new_pad
from tests.support.tables import Game

CATALOGUES = sorted(Path(settings.LOCALE_PATHS[0]).glob("fa/LC_MESSAGES/*.po"))
# Players' names, cards, keys, file formats and addresses.
RIGHTLY_LATIN = re.compile(
    r"North|East|South|English|(10|[2-9AJQK])[♣♦♥♠]|JK|Enter|Home|End|\b[A-Z]\b"
    r"|QR|API|JSON|CSV|BG Stats|Excel|zip|(Etc/)?UTC|pagat\.com|http\S+|\S+@example\.org"
    # An iPhone's own buttons, which have no Persian.
    r"|\u2068(Share|Add\sto\sHome\sScreen)\u2069"
)


class Wording(HTMLParser):
    """The text that a page shows or speaks, apart from code, keys and the faces of cards."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.skipped, self.depth = [], None, 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.texts += [attrs.get(name) or "" for name in ("aria-label", "title", "data-confirm")]
        is_literal = tag in ("script", "code", "kbd") or attrs.get("name") == "time_zone"
        is_card = "card" in attrs.get("class", "").split() or "data-key" in attrs
        if not self.skipped and (is_literal or is_card):
            self.skipped = tag
        self.depth += tag == self.skipped

    def handle_endtag(self, tag):
        self.depth -= tag == self.skipped
        if not self.depth:
            self.skipped = None

    def handle_data(self, data):
        if not self.skipped:
            self.texts.append(data.strip())

    def latin(self):
        return [
            text for text in self.texts if re.search("[A-Za-z0-9?]", RIGHTLY_LATIN.sub("", text))
        ]


def entries():
    return [entry for path in CATALOGUES for entry in polib.pofile(str(path))]


@pytest.fixture
def client(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fa-IR,fa;q=0.9,en;q=0.8"
    return client


@pytest.fixture
def reader(db):
    return User.objects.create_user("غرب", "west@example.org", "a long password")


def sign_in(client, user):
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")


def assert_all_persian(client, *paths):
    for path in paths:
        html = client.get(path, follow=True).text
        assert '<html lang="fa" dir="rtl">' in html, path
        assert Wording(html).latin() == [], path
        assert 'name="language" value="en"' in html, f"{path} has no language switch"


def test_the_catalogues_follow_the_glossary():
    assert {entry.msgid: faults for entry in entries() if (faults := faults_of(entry))} == {}


def test_the_rules_explain_an_undercut_once(client, db):
    assert client.get("/rules/").text.count("رودست زدن") == 1


def test_undo_redo_and_reset_share_no_word():
    with translation.override("fa"):
        undo, redo, reset = (translation.gettext(name) for name in ("Undo", "Redo", "Undo all"))
    words = f"{undo} {redo} {reset}".split()
    assert len(words) == len(set(words))
    # Each of these says "again", which only Redo may.
    assert not re.search("دوباره|از نو|از اول|مجدد", undo + reset)


def test_the_open_pages_have_no_english(client, db):
    paths = ["/", "/rules/", "/play/", "/pad/", "/leagues/", "/learn/", "/learn/lesson/"]
    paths += ["/account/sign-in/", "/account/sign-up/", "/account/reset/", "/nothing/", "/j/gone/"]
    assert_all_persian(client, *paths)


def test_a_table_and_its_result_have_no_english(client, db):
    game = Game(people=1, bots=["beginner"], size=3, rules=Rules(target=25))
    assert_all_persian(client, link_for(game.match, "join").path)
    sign_in(client, game.host)
    assert_all_persian(client, game.path)
    game.start().play_round()
    result = reverse("games:match", args=[game.slug])
    assert_all_persian(client, game.path, f"{game.path}tv/", result, f"{result}rounds/1/replay/")


def test_what_was_written_in_english_is_read_in_persian(client, reader):
    pad = new_pad("5!, 3, 20", "0, 90, 80", keeper=reader).get_absolute_url()
    league = create_league("باشگاه", reader)
    member = member_named(league, "North")
    seasons.add_season(league, "بهار", league.today(), league.today())
    sign_in(client, reader)
    assert_all_persian(client, "/", "/account/", "/matches/")
    assert_all_persian(client, *(pad + page for page in ("", "history/", "details/", "tv/")))
    pages = ["", "history/", "members/", f"members/{member.pk}/", "matches/", "records/"]
    pages += ["nights/", "manage/", "manage/ranking/", "share/", "exchange/"]
    assert_all_persian(client, *(league.get_absolute_url() + page for page in pages))


def test_the_switch_outweighs_the_browser(client, db):
    page = client.post("/language/", {"language": "en", "next": "/rules/"}, follow=True)
    assert "How to play Carousel Rummy" in page.text


def test_djangos_own_form_errors_are_persian_down_to_their_digits(client, db):
    typed = {"name": "ن" * 41, "username": "دو کلمه", "password1": "abc", "password2": "abc"}
    wording = Wording(client.post("/account/sign-up/", typed).text)
    assert "این رمز کوتاه است. باید دست‌کم ۸ حرف داشته باشد." in wording.texts
    assert "حداکثر ۴۰ حرف جا دارد، ولی ۴۱ حرف نوشته‌اید." in wording.texts
    assert wording.latin() == []


def test_a_number_box_shows_and_takes_persian_digits():
    with translation.override("fa"):
        assert 'value="۱۵۰"' in str(RulesForm()["target"])
        form = RulesForm({"preset": "custom", "target": "۲۰۰۰"})
        assert "از ۱۰۰۰ بیشتر" in str(form["target"].errors)


def test_mail_is_in_the_language_of_whoever_asked(client, reader, settings, mailoutbox):
    settings.RUMMY_MAIL, settings.RUMMY_PUBLIC_URL = True, "https://rummy.example"
    client.post("/account/reset/", {"email": reader.email})
    game = Game().start()
    mover = game.users[game.scene.state.turn]
    mover.email = "mover@example.org"
    mover.save()
    with translation.override("fa"):
        mail.ask_for_mail(game.pk, mover, True)
    with translation.override("en"):
        reminder = mail.reminder(game.scene)
    [reset] = mailoutbox
    for message in (reset, reminder):
        assert "رامی چرخ و فلک" in message.subject
        assert Wording(message.body).latin() == []
