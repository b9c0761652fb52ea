import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.accounts.guests import create_guest
from games.accounts.models import User
from games.push import devices, services, views
from games.push.models import Device, Notice
from games.push.notices import notify
from rummy_site import abandoned
from rummy_site import settings as real_settings
from scorepad.exchange.personal.data import write_own_data
from scorepad.exchange.personal.deletion import delete_account
from tests.support.push import encode, send_waiting

PASSWORD = "a long enough phrase"


def account(name):
    return User.objects.create_user(name, password=PASSWORD)


def sign_in(browser, name):
    response = browser.client.post("/account/sign-in/", {"username": name, "password": PASSWORD})
    assert response.status_code == 302


def reaches(user, browser):
    before = len(browser.got)
    Notice.objects.all().delete()
    notify("trial", user.pk, [user.pk])
    send_waiting()
    return len(browser.got) > before


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/dpH5:APA91b-x_y", True),
        ("https://fcm.googleapis.com/wp/dpH5:APA91b", True),
        ("https://jmt17.google.com/fcm/send/dpH5:APA91b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB-x_y=", True),
        ("https://web.push.apple.com/QF8w7V0M", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQYAAAB%2b%3d", True),
        ("http://fcm.googleapis.com/fcm/send/a", False),
        ("https://fcm.googleapis.com:8443/fcm/send/a", False),
        ("https://fcm.googleapis.com.example.test/a", False),
        ("https://fcm.googleapis.com@example.test/a", False),
        ("https://fcm.googleapis.com\\@example.test/a", False),
        ("https://example.test/https://fcm.googleapis.com/a", False),
        ("https://example.test#.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://jmt17.google.com/fcm/send/../../other", False),
        ("https://fcm.googleapis.com/a\n", False),
        ("https://fcm.googleapis.com", False),
        ("https://127.0.0.1/a", False),
    ],
)
def test_only_the_browsers_own_services_are_known(settings, endpoint, known):
    """This compares text. Nothing is sent while the real list is in force."""
    settings.PUSH_SERVICES = real_settings.PUSH_SERVICES
    assert services.is_known(endpoint) == known


def test_a_bad_subscription_is_refused_with_its_cause(push_service, settings):
    browser = push_service.subscribe(create_guest())
    for change, cause in [
        ({"p256dh": encode(b"\4" + b"\1" * 64)}, "could not be read"),
        ({"p256dh": "short"}, "could not be read"),
        ({"auth": "é" * 22}, "could not be read"),
        ({"endpoint": f"{push_service.origin}/{'a' * 2000}"}, "at most 2000"),
        ({"endpoint": "file:///a"}, "not one that we send to"),
    ]:
        fields = push_service.browser().fields | change
        response = browser.client.post("/notifications/on/", fields)
        assert (response.status_code, cause in response.text) == (400, True)
    settings.PUSH_SERVICES = []
    response = browser.client.post("/notifications/on/", push_service.browser().fields)
    assert response.status_code == 400
    assert Device.objects.get().endpoint == browser.fields["endpoint"]
    assert push_service.connections == 0


def test_turning_on_twice_is_one_device_and_off_leaves_the_others(push_service):
    user = create_guest()
    phone, laptop = push_service.subscribe(user), push_service.subscribe(user)
    phone.client.post("/notifications/on/", phone.fields, headers={"Accept-Language": "fa"})
    assert sorted(user.devices.values_list("language", flat=True)) == ["en", "fa"]
    for _ in range(2):
        assert phone.client.post("/notifications/off/").status_code == 204
    laptop.client.post("/notifications/test/")
    send_waiting()
    assert (phone.titles, laptop.titles) == ([], ["Notifications work"])


def test_a_browsers_new_endpoint_replaces_its_old_one(push_service):
    browser, renewed = push_service.subscribe(create_guest()), push_service.browser()
    browser.client.post("/notifications/on/", renewed.fields)
    assert Device.objects.get().endpoint == renewed.fields["endpoint"]


def test_past_the_cap_the_device_longest_unused_goes(push_service, monkeypatch):
    monkeypatch.setattr(devices, "DEVICES_A_PERSON", 2)
    user = create_guest()
    first, _ = push_service.subscribe(user), push_service.subscribe(user)
    first.client.post("/notifications/on/", first.fields)
    third = push_service.subscribe(user)
    kept = set(user.devices.values_list("endpoint", flat=True))
    assert kept == {first.fields["endpoint"], third.fields["endpoint"]}


def test_a_shared_device_gets_the_notices_of_whoever_is_signed_in(push_service):
    north, east = account("north"), account("east")
    tablet = push_service.subscribe(north)
    notify("trial", north.pk, [north.pk])
    tablet.client.post("/account/sign-out/")
    assert not north.devices.exists()
    sign_in(tablet, "east")
    send_waiting()
    assert not tablet.got
    assert (reaches(north, tablet), reaches(east, tablet)) == (False, True)
    sign_in(tablet, "north")
    assert (reaches(north, tablet), reaches(east, tablet)) == (True, False)


def test_a_guests_device_goes_with_them_into_an_account(push_service):
    north, phone = account("north"), push_service.subscribe(create_guest())
    sign_in(phone, "north")
    assert reaches(north, phone)


def test_a_new_password_silences_the_devices_that_it_signs_out(push_service):
    north = account("north")
    kept, lost = push_service.subscribe(north), push_service.subscribe(north)
    new = dict.fromkeys(["new_password1", "new_password2"], "another long phrase")
    kept.client.post(reverse("accounts:password"), {"old_password": PASSWORD, **new})
    assert (reaches(north, kept), reaches(north, lost)) == (True, False)


def test_so_does_a_guest_who_signs_their_other_devices_out(push_service):
    guest = create_guest()
    kept, lost = push_service.subscribe(guest), push_service.subscribe(guest)
    kept.client.post(reverse("codes:sign_out_others"))
    assert (reaches(guest, kept), reaches(guest, lost)) == (True, False)


def test_devices_are_in_ones_own_data_and_go_with_the_account(push_service):
    north = account("north")
    browser = push_service.subscribe(north, "fa")
    notify("trial", north.pk, [north.pk])
    data = write_own_data(north).decode()
    [device] = json.loads(data)["notifications"]
    assert (device["service"], device["language"]) == ("127.0.0.1", "fa")
    assert browser.path not in data
    delete_account(north)
    assert (Device.objects.count(), Notice.objects.count()) == (0, 0)


def test_the_clean_up_takes_old_devices_and_notices_and_a_guest_who_has_only_those(push_service):
    north, guest = account("north"), create_guest()
    old, recent = push_service.subscribe(north), push_service.subscribe(north)
    push_service.subscribe(guest).client.session.delete()
    notify("trial", north.pk, [north.pk])
    long_ago = timezone.now() - timedelta(days=400)
    User.objects.update(date_joined=long_ago)
    Device.objects.filter(endpoint=old.fields["endpoint"]).update(seen_at=long_ago)
    Notice.objects.update(made_at=long_ago)
    assert abandoned.clean_up().guests == 1
    assert Device.objects.get().endpoint == recent.fields["endpoint"]
    assert not Notice.objects.exists()


def test_every_route_has_a_rate_limit(push_service, monkeypatch):
    browser = push_service.subscribe(create_guest())
    for name in ("KEYS_AN_ADDRESS", "CHANGES_A_PERSON", "TRIALS_A_PERSON"):
        monkeypatch.setattr(views, name, 0)
    assert browser.client.get("/notifications/key/").status_code == 429
    for route in ("on", "off", "test"):
        assert browser.client.post(f"/notifications/{route}/").status_code == 429
