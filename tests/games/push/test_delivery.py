import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections, transaction
from django.utils import timezone
from django.utils.http import http_date

from games.accounts.guests import create_guest
from games.push import delivery, posting
from games.push.models import Device, Notice
from games.push.notices import notify
from tests.support.push import Service, send_waiting
from tests.support.server import ROOT


@pytest.fixture
def phone(push_service):
    """A browser for which one notice waits."""
    user = create_guest()
    browser = push_service.subscribe(user)
    notify("trial", user.pk, [user.pk])
    return browser


def test_a_notice_arrives_encrypted_and_signed_and_once(phone):
    send_waiting()
    user = Device.objects.get().user
    notify("trial", user.pk, [user.pk])
    send_waiting()
    [message] = phone.got
    assert (message["title"], message["lang"], message["dir"]) == (
        "Notifications work",
        "en",
        "ltr",
    )
    assert 0 < int(message["headers"]["TTL"]) <= 300
    assert re.fullmatch(r"\w{32}", message["headers"]["Topic"])


def test_another_key_is_refused_by_the_service_and_costs_nobody_their_device(
    phone, settings, caplog
):
    settings.RUMMY_PUSH_KEY = "another machine's"
    send_waiting()
    assert (phone.got, Notice.objects.get().due_at, Device.objects.count()) == ([], None, 1)
    assert "403" in caplog.text
    assert phone.path not in caplog.text


def test_what_is_rolled_back_is_not_sent(push_service):
    user = create_guest()
    browser = push_service.subscribe(user)
    with transaction.atomic():
        notify("trial", user.pk, [user.pk])
        transaction.set_rollback(True)
    send_waiting()
    assert not browser.got


def test_failures_are_tried_again_ever_later_and_then_given_up(phone, push_service):
    push_service.answers += [(503, {})] * 10
    for wait in delivery.RETRIES:
        before = timezone.now()
        send_waiting()
        assert before + wait <= Notice.objects.get().due_at <= timezone.now() + wait
    send_waiting()
    send_waiting()
    assert push_service.connections == len(delivery.RETRIES) + 1


@pytest.mark.parametrize("as_date", [False, True])
def test_a_service_that_asks_for_a_pause_gets_it(phone, push_service, as_date):
    before = timezone.now()
    pause = http_date(time.time() + 3602) if as_date else "3600"
    push_service.answers.append((429, {"Retry-After": pause}))
    send_waiting()
    assert Notice.objects.get().due_at >= before + timedelta(hours=1)
    assert delivery.due(10)[0] == []
    send_waiting()
    assert len(phone.got) == 1


def test_a_service_that_does_not_answer_is_left_and_tried_again(
    phone, push_service, monkeypatch, caplog
):
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 0.05)
    push_service.open_for_business.clear()
    send_waiting()
    assert Notice.objects.get(failures=1).due_at
    assert "Timeout" in caplog.text
    assert phone.path not in caplog.text


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_dropped(phone, push_service, status):
    push_service.answers.append((status, {}))
    send_waiting()
    assert (Device.objects.count(), Notice.objects.count()) == (0, 0)


def test_a_redirect_is_not_followed(phone, push_service):
    with Service() as elsewhere:
        push_service.answers.append((307, {"Location": elsewhere.origin + phone.path}))
        send_waiting()
    assert (push_service.connections, elsewhere.connections) == (1, 0)
    assert Notice.objects.get(sent=False).due_at is None


def test_a_stored_endpoint_that_is_not_known_gets_no_connection(phone, push_service, settings):
    settings.PUSH_SERVICES = []
    send_waiting()
    assert (push_service.connections, Notice.objects.count()) == (0, 0)


def test_what_has_waited_a_day_is_not_sent(phone):
    Notice.objects.update(made_at=timezone.now() - timedelta(hours=25))
    send_waiting()
    assert (phone.got, Notice.objects.get().due_at) == ([], None)


def test_of_several_processes_one_sends(phone):
    def deliver(notice_id):
        try:
            delivery.deliver(notice_id)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(deliver, delivery.due(10)[0] * 4))
    assert len(phone.got) == 1


def test_a_notice_whose_sender_died_falls_due_again(phone, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(posting, "post", lambda *args: sys.exit())
        with pytest.raises(SystemExit):
            send_waiting()
    assert timezone.now() < delivery.due(10)[1] <= timezone.now() + delivery.LEASE
    send_waiting()
    assert len(phone.got) == 1


@pytest.mark.slow
def test_a_server_that_has_sent_nothing_has_not_loaded_pywebpush():
    program = "import sys, rummy_site.asgi, rummy_site.urls; sys.exit('pywebpush' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True, timeout=90)
