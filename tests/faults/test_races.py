"""The race driver, run as its command."""

import pytest
from django.db import transaction

from benchmarks.races.club import Club
from tests.faults.test_driver import drive
from tests.support import services


def race(arguments, **options):
    return drive(arguments, driver="benchmarks.races", **options)


@pytest.mark.slow
@pytest.mark.parametrize("set_up", ["embedded", "shared"])
def test_a_short_run_finds_nothing(set_up):
    if set_up == "shared" and not services.are_installed():
        pytest.skip("needs PostgreSQL and Redis")
    done = race(f"--set-up {set_up} --races 14")
    assert done.returncode == 0, done.stdout + done.stderr
    assert " 14 races" in done.stdout


@pytest.mark.slow
def test_faults_put_in_on_purpose_are_caught():
    done = race("--set-up embedded --races 8", settings="tests.faults.careless_settings")
    assert done.returncode == 1, done.stdout + done.stderr
    for problem in (
        "wrong standings at race",
        "doubled at race 3",
        "server error at race 4",
        "one person seated twice at race 7",
    ):
        assert problem in done.stdout


@pytest.mark.django_db
def test_each_write_is_accepted_when_it_has_no_rival(client):
    answers = {}
    for name, (cookie, path, data) in Club("Club").writes().items():
        with transaction.atomic():
            answers[name] = client.post(path, data, HTTP_COOKIE=cookie).status_code
            transaction.set_rollback(True)
    assert {name: status for name, status in answers.items() if status != 302} == {
        "save a round": 200,
        "save a private round": 200,
        "unmerge": 409,  # It needs the merge to come first.
    }
