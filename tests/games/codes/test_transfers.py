"""A guest's games, opened on a second device by a code."""

import json
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier

import pytest
from django.contrib.sessions.models import Session
from django.db import connections

from games.accounts.guests import create_guest
from games.accounts.models import User
from games.codes.models import Code, Transfer
from games.permissions import SCORE_ROLE
from rummy_site.abandoned import clean_up
from scorepad.exchange.personal.data import write_own_data
from scorepad.exchange.personal.deletion import delete_account
from tests.scorepad.pad.helpers import holder, new_pad
from tests.support.leagues import account
from tests.support.pages import OpenForm

from .devices import WRONG, Device, grow_older

pytestmark = pytest.mark.django_db

OFFER, ARRIVE = "/account/devices/", "/code/arrive/"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15"


@pytest.fixture
def pad():
    return new_pad()


@pytest.fixture
def first(pad):
    return Device(pad.created_by)


def ask(first, second):
    """Returns the first device's question."""
    assert second.type(first.code_on(OFFER)).url == ARRIVE
    return OpenForm(first, OFFER, "transfer")


def carry(first, second):
    ask(first, second).send(allow="yes")
    assert second.post(ARRIVE).url == "/"
    return second


def opens(device, pad):
    return device.get(pad.get_absolute_url()).status_code == 200


def test_nothing_opens_until_both_have_agreed_and_then_both_devices_work(first, pad):
    second = Device()
    question = ask(first, second)
    assert first.shown_for("") == {"reload": True}
    assert second.get(ARRIVE, headers={"HX-Request": "true"}).status_code == 204
    assert second.post(ARRIVE).status_code == 409
    question.send(allow="yes")
    assert second.get(ARRIVE, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert "will play as <bdi>Keeper</bdi>" in second.get(ARRIVE).text
    assert not opens(second, pad)
    onlooker = Device()
    onlooker.post(ARRIVE)
    second.post(ARRIVE)
    assert [opens(device, pad) for device in (first, second, onlooker)] == [True, True, False]


@pytest.mark.parametrize(
    ("address", "network"), [("192.0.2.1", "the same network"), ("192.0.2.2", "another network")]
)
def test_the_first_device_is_told_what_asks(first, address, network):
    second = Device(address=address, agent=IPHONE)
    ask(first, second)
    number, question = f">{Transfer.objects.get().number}</p>", first.get(OFFER).text
    assert number in second.get(ARRIVE).text
    assert [words for words in (number, "An iPhone", network) if words not in question] == []


def test_a_code_works_once_though_its_form_may_be_sent_twice(first):
    older = first.code_on(OFFER)
    grow_older(Code, minutes=6)
    code, form = first.code_on(OFFER), OpenForm(Device(), "/code/", "code")
    assert [form.send(code=code).url for _ in range(2)] == [ARRIVE, ARRIVE]
    assert WRONG in Device().type(code).text
    assert WRONG in Device().type(older).text
    assert Transfer.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_of_two_devices_that_type_a_code_at_once_only_one_gets_to_ask(first):
    code, together = first.code_on(OFFER), Barrier(2, timeout=60)

    def send(device):
        together.wait()
        try:
            return device.post("/code/", {"code": code}).status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(send, [Device(), Device()])) == [200, 302]
    assert Transfer.objects.count() == 1


@pytest.mark.parametrize("answers", [[""], ["yes", ""], ["", "yes"]])
def test_no_means_no_whichever_page_says_it_first(first, pad, answers):
    second = Device()
    question = ask(first, second)
    for answer in answers:
        question.send(allow=answer)
    assert "said no" in second.get(ARRIVE).text
    second.post(ARRIVE)
    assert not opens(second, pad)


def test_only_the_guest_can_say_yes(first):
    second = Device(create_guest("Other"))
    values = ask(first, second).values | {"allow": "yes"}
    assert second.post("/account/devices/answer/", values).status_code == 409
    assert second.post(ARRIVE).status_code == 409


def test_a_question_and_its_answer_both_run_out(first, pad):
    second = Device()
    question = ask(first, second)
    grow_older(Transfer, minutes=5)
    assert question.send(allow="yes").status_code == 409
    ask(first, second).send(allow="yes")
    grow_older(Transfer, minutes=5)
    assert "runs out" in second.post(ARRIVE).text
    assert not opens(second, pad)


def test_the_second_devices_own_games_name_and_lessons_are_kept():
    nameless, other = create_guest(), create_guest("West")
    pads = [new_pad(keeper=nameless), new_pad(keeper=other)]
    first, second = Device(nameless), Device(other)
    for device, progress in (
        (first, {"coach:lesson": 5, "coach:easy": 1}),
        (second, {"coach:easy": 3}),
    ):
        session = device.session
        session.update(progress)
        session.save()
    carry(first, second)
    assert all(opens(device, pad) for device in (first, second) for pad in pads)
    assert User.objects.get().name == "West"
    assert (second.session["coach:lesson"], second.session["coach:easy"]) == (5, 3)


def test_what_the_second_device_had_allowed_does_not_open_the_firsts_games(first, pad):
    second, third = Device(create_guest("West")), Device()
    ask(second, third).send(allow="yes")
    spare = second.code_on(OFFER)
    carry(first, second)
    third.post(ARRIVE)
    assert not opens(third, pad)
    assert WRONG in third.type(spare).text


def test_a_code_typed_in_the_wrong_place_says_so_and_is_not_used_up(first):
    code = first.code_on(OFFER)
    assert "has those games already" in first.type(code).text
    assert "signed in to an account" in Device(account("West")).type(code).text
    assert Device().type(code).url == ARRIVE


@pytest.mark.parametrize("page", ["sign-up", "sign-in"])
def test_a_code_never_opens_an_account(first, pad, page):
    second, password = Device(), "a long one"
    ask(first, second).send(allow="yes")
    spare = first.code_on(OFFER)
    if page == "sign-in":
        User.objects.create_user("north", password=password)
    typed = dict.fromkeys(("password", "password1", "password2"), password)
    assert first.post(f"/account/{page}/", typed | {"username": "north", "name": "N"}).url == "/"
    second.post(ARRIVE)
    assert not opens(second, pad)
    assert WRONG in second.type(spare).text


def test_a_lost_answer_can_be_asked_for_again_but_signing_out_is_final(first, pad):
    second = Device(create_guest("West"))
    ask(first, second).send(allow="yes")
    cookies = deepcopy(second.cookies)
    second.post(ARRIVE)
    second.cookies = cookies
    assert not opens(second, pad)
    second.post(ARRIVE)
    assert opens(second, pad)
    second.post("/account/sign-out/")
    second.post(ARRIVE)
    assert not opens(second, pad)


def test_a_guest_keeps_their_pads_until_their_last_device_signs_out(first, pad):
    holder(pad, SCORE_ROLE)
    second, guest, warning = carry(first, Device()), pad.created_by, "cannot sign back in"
    assert warning not in first.get("/account/").text
    first.post("/account/sign-out/")
    assert guest.created_matches.exists()
    assert warning in second.get("/account/").text
    second.post("/account/sign-out/")
    assert not guest.created_matches.exists()


def test_the_other_devices_can_be_signed_out(first, pad):
    second = carry(first, Device())
    assert "Sign out the other devices" in first.get(OFFER).text
    first.post("/account/devices/sign-out/")
    second.post(ARRIVE)
    assert (opens(first, pad), opens(second, pad)) == (True, False)
    assert "Sign out the other devices" not in first.get(OFFER).text


def test_the_clean_up_keeps_only_what_ties_devices_that_are_signed_in(first):
    carry(first, Device())
    ask(first, Device()).send()
    first.code_on(OFFER)
    for model in (Code, Transfer):
        grow_older(model, minutes=10)
    clean_up()
    assert (Code.objects.count(), Transfer.objects.get().stage) == (0, "done")
    Session.objects.all().delete()
    clean_up()
    assert not Transfer.objects.exists()


def test_devices_are_in_the_download_and_go_with_the_guest(first, pad):
    carry(first, Device(agent=IPHONE))
    first.code_on(OFFER)
    assert json.loads(write_own_data(pad.created_by))["devices_added"] == ["iPhone"]
    delete_account(pad.created_by)
    assert (Code.objects.count(), Transfer.objects.count()) == (0, 0)
