import datetime
import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from games.accounts.guests import create_guest
from games.models import Match
from rummy_site.abandoned import clean_up
from scorepad.exchange.importing import jobs
from scorepad.exchange.models import Import, Upload
from scorepad.leagues.matches import editing
from scorepad.leagues.people.members import add_member

from .files import CLEAN, SHEETS


def address(name, club, *more):
    return reverse(f"exchange:{name}", args=[club.league.slug, *more])


class Draft:
    def __init__(self, web, club, content):
        self.web, self.club = web, club
        file = SimpleUploadedFile("scores.csv", content.encode())
        self.page = web.post(address("upload", club), {"file": file}, follow=True)
        self.pk = self.page.context["batch"].pk

    def choose(self, option, value, key=""):
        posted = {"option": option, "key": key, "value": value}
        self.page = self.web.post(address("preview", self.club, self.pk), posted)

    def confirm(self):
        seen = {"revision": self.page.context["batch"].revision}
        return self.web.post(address("confirm", self.club, self.pk), seen, follow=True)


def test_nothing_is_stored_before_confirming_and_twice_is_once(web, club):
    draft = Draft(web, club, CLEAN)
    assert "3 matches to add" in draft.page.text
    assert not Match.with_hidden.exists()
    assert "3 matches were added" in draft.confirm().text
    draft.confirm()
    assert (Match.with_hidden.count(), Upload.objects.count()) == (3, 0)


def test_names_columns_and_rows_can_be_changed(web, club):
    add_member(club.league, "Northerly")
    draft = Draft(web, club, CLEAN + "2025-02-04,1,3O1,\n")
    assert "“3O1” is not a number" in draft.page.text
    draft.choose("row", "skip", key="5")
    draft.choose("names", "Northerly", key="North")
    draft.choose("names", "Northerly", key="East")
    assert "Northerly is in this match twice" in draft.page.text
    draft.choose("names", "East", key="East")
    draft.choose("roles", "ignored", key="south")
    draft.confirm()
    assert club.results() == ["19 Northerly 155 East 40", "19 Northerly 0 East -20"]
    assert "Member: Northerly" in Draft(web, club, CLEAN).page.text


def test_what_is_imported_is_what_was_seen(web, club):
    draft = Draft(web, club, CLEAN)
    web.post(address("preview", club, draft.pk), {"option": "lowest_wins", "value": "true"})
    assert "The preview has changed" in draft.confirm().text
    assert not Match.with_hidden.exists()


@pytest.mark.parametrize(("verdict", "totals"), [("leave", [155]), ("add", [155, 156])])
def test_a_correction_can_be_declined(web, club, verdict, totals):
    club.bring_in(CLEAN)
    draft = Draft(web, club, CLEAN.replace("155", "156"))
    assert "1 match will be corrected" in draft.page.text
    draft.choose("verdicts", verdict, key="2")
    draft.confirm()
    firsts = [entry.match.seats.all()[0].total for entry in club.entries()]
    assert [total for total in firsts if 100 < total < 200] == totals


@pytest.mark.parametrize(
    "posted",
    [{}, {"option": "roles", "value": "boss"}, {"option": "year", "value": "soon"}],
)
def test_a_choice_that_makes_no_sense_is_refused(web, club, posted):
    draft = Draft(web, club, CLEAN)
    response = web.post(address("preview", club, draft.pk), posted, headers={"HX-Request": "true"})
    assert (response.status_code, Import.objects.get().choices) == (409, {})


def test_pasted_cells_stay_editable_when_refused(web, club):
    page = web.post(address("upload", club), {"cells": "<b>5</b>\t7"}, follow=True)
    assert "No row of headings" in page.text
    assert "&lt;b&gt;5&lt;/b&gt;\t7</textarea>" in page.text


@pytest.mark.parametrize(("size", "said"), [(0, "empty"), (10 * 2**20 + 1, "larger than 10 MB")])
def test_an_empty_or_huge_upload(web, club, size, said):
    file = SimpleUploadedFile("scores.csv", b"1" * size)
    assert said in web.post(address("upload", club), {"file": file}).text
    assert not Import.objects.exists()


def test_one_import_at_a_time_until_the_other_has_died(web, club):
    other = Import.objects.create(league=club.league)
    jobs.claim(other)
    draft = Draft(web, club, CLEAN)
    assert "Another import is under way" in draft.confirm().text
    Import.objects.filter(pk=other.pk).update(
        beat_at=timezone.now() - datetime.timedelta(minutes=1)
    )
    assert "was interrupted" in web.get(other.get_absolute_url()).text
    assert "3 matches were added" in draft.confirm().text


def test_an_upload_that_is_never_confirmed_goes_after_a_day(web, club):
    Draft(web, club, CLEAN)
    clean_up()
    assert Upload.objects.exists()
    Import.objects.update(created_at=timezone.now() - datetime.timedelta(hours=25))
    clean_up()
    assert not Upload.objects.exists()


def test_undo_shows_the_later_edits_first(web, club):
    club.bring_in(CLEAN)
    editing.set_excluded(club.entries()[0], True, None)
    path = address("undo", club, Import.objects.get().pk)
    page = web.get(path)
    assert "left out of the standings" in page.text
    web.post(path, {"seen": page.context["seen"]})
    assert not Match.with_hidden.exists()


def test_members_download_but_neither_import_nor_take_the_whole_league(web, club):
    club.bring_in(CLEAN)
    batch, member = Import.objects.get(), create_guest("West")
    add_member(club.league, "West", member)
    web.force_login(member)
    assert "Bring in" not in web.get(address("league", club)).text
    download = web.get(address("download", club, "standings.csv"))
    assert download.content == club.take_out("--standings")
    assert download["Content-Disposition"].startswith('attachment; filename="club-')
    refused = [
        web.get(address("download", club, "league.zip")),
        web.post(address("upload", club), {"cells": CLEAN}),
        web.post(address("undo", club, batch.pk)),
        web.post(address("set_feed", club)),
        web.get(batch.get_absolute_url()),
    ]
    assert {response.status_code for response in refused} == {403}
    web.force_login(create_guest("Stranger"))
    assert web.get(address("download", club, "matches.csv")).status_code == 403


def test_the_feed_is_off_until_asked_for_and_ends_when_replaced(web, club):
    club.bring_in(CLEAN)
    editing.set_deleted(club.entries()[0], True, None)
    assert web.get(address("league", club)).context["feed_path"] is None
    path = web.post(address("set_feed", club), follow=True).context["feed_path"]
    visitor = type(web)()
    response = visitor.get(path)
    assert response["Access-Control-Allow-Origin"] == "*"
    assert response.json()["standings"] == club.standings()
    assert [match["totals"] for match in response.json()["matches"]] == [
        [1250, 12.5],
        [0, -20, 170],
    ]
    assert visitor.get(path, {"season": "none such"}).status_code == 404
    assert visitor.get(path.replace("/feed/", "/j/")).status_code == 404
    web.post(address("set_feed", club))
    assert visitor.get(path).status_code == 404


def test_restoring_makes_the_visitor_the_organiser(
    web, club, organiser, django_capture_on_commit_callbacks
):
    club.bring_in(CLEAN)
    saved = club.take_out("--format", "league")

    def restore(content, name=""):
        posted = {"file": SimpleUploadedFile("club.zip", content), "name": name}
        with django_capture_on_commit_callbacks(execute=True):
            answer = web.post(reverse("exchange:restore"), posted)
        return (web.get(answer.url) if answer.status_code == 302 else answer).text

    assert "already a league called Club" in restore(saved)
    assert "not a whole league" in restore((SHEETS / "padded.xlsx").read_bytes())
    broken = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved)) as old, zipfile.ZipFile(broken, "w") as new:
        new.writestr("league.json", old.read("league.json"))
        new.writestr("matches.jsonl", old.read("matches.jsonl")[:-20])
    assert "cut off" in restore(broken.getvalue(), "Copy")
    assert "The league is here" in restore(saved, "Copy")
    copy = club.other("Copy")
    assert (copy.results(), copy.league.organisers.get()) == (club.results(), organiser)


def test_two_choices_made_at_once_are_both_kept(web, club):
    draft = Draft(web, club, CLEAN)
    rival = [{"option": "lowest_wins", "value": "true"}]

    def let_rival_in(execute, sql, *rest):
        if sql.startswith(("SAVEPOINT", "UPDATE")) and rival:
            web.post(address("preview", club, draft.pk), rival.pop())
        return execute(sql, *rest)

    with connection.execute_wrapper(let_rival_in):
        draft.choose("seasons", "true")
    choices = Import.objects.get().choices
    assert (choices["lowest_wins"], choices["seasons"]) == (True, True)
