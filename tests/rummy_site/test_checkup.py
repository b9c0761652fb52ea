"""Each fault that `checkup` names, brought about on loopback."""

import io
import os
import socket
import time
import zipfile
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from django.core.mail.utils import DNS_NAME
from django.core.management import CommandError, call_command

from rummy_site.checkup import Verdict, address, backups, https, mail
from rummy_site.checkup.seen import Seen, installation
from tests.support.stand_ins import Mail, Pages, certificate, serving

SOCKET = "/ws/play/checkup/"


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, monkeypatch):
    """A data folder with one good backup, on a disk with room."""
    settings.RUMMY_DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    with zipfile.ZipFile(tmp_path / "backups/daily.zip", "w") as backup:
        backup.writestr("rummy.sqlite3", "the rows")
        backup.writestr("secret_key", "the key")
    monkeypatch.setattr(backups, "SPARE_BYTES", 0)
    monkeypatch.setattr(DNS_NAME, "_fqdn", "localhost", raising=False)
    monkeypatch.setattr("rummy_site.checkup.PATIENCE", 60)
    return tmp_path / "backups"


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def stand_in(stack, tmp_path, monkeypatch):
    """A sound site, but for the answers, the facts seen and the certificate that are given."""

    def serve(answers=(), seen=(), trusted=True, secure=True, **certified):
        file = certificate(tmp_path / "site.pem", **certified) if secure else None
        if secure and trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(file))
        server = stack.enter_context(serving(Pages, {}, file))
        url = f"{'https' if secure else 'http'}://localhost:{server.port}"
        facts = Seen(installation(), "172.18.0.2", True, True, url, True, False)._asdict()
        server.answers = {"/healthz/seen": (200, facts | dict(seen)), "/healthz": (200, {})}
        server.answers |= {SOCKET: (101, {}), **dict(answers)}
        return url

    return serve


def checkup(*arguments):
    """What it prints, with each finding on one line."""
    printed, failed = io.StringIO(), False
    try:
        call_command("checkup", *arguments, stdout=printed)
    except CommandError:
        failed = True
    lines = printed.getvalue().replace("\n ", " ").splitlines()
    report = "\n".join(" ".join(line.split()) for line in lines)
    assert failed == ("PROBLEM" in report)
    return report


def the_problem(*arguments):
    [line] = [line for line in checkup(*arguments).splitlines() if line.startswith("PROBLEM")]
    return line.removeprefix("PROBLEM ")


def test_a_real_server_on_plain_http_passes(server):
    report = checkup(server.local_url)
    assert [line.split()[:2] for line in report.splitlines()] == [
        *(["ok", "Address"], ["note", "Address"], ["note", "HTTPS"], ["ok", "Sockets"]),
        *(["note", "Mail"], ["ok", "Backups"], ["note", "Backups"], ["No", "problem"]),
    ]


def test_a_sound_site_passes_and_its_address_comes_from_the_settings(stand_in, settings):
    settings.RUMMY_PUBLIC_URL = stand_in(seen={"https_only": False})
    assert "ok HTTPS The certificate is trusted" in checkup()
    assert "note HTTPS Sign-ins may travel over plain HTTP" in checkup()
    assert checkup().endswith("No problem was found.")


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"answers": {"/healthz/seen": (502, {})}}, "Address The proxy answers, but Carousel"),
        ({"answers": {"/healthz/seen": (400, {})}}, "Add it to RUMMY_ALLOWED_HOSTS"),
        ({"answers": {"/healthz/seen": (200, ["a shop"])}}, "(status 200), but not Carousel"),
        ({"answers": {"/healthz/seen": (301, "/elsewhere/")}}, "visitors on to '/elsewhere/'"),
        ({"answers": {"/healthz": (503, {"layer": "failing"})}}, "is Redis running?"),
        ({"answers": {"/healthz": (500, {})}}, "its own check gives status 500"),
        ({"trusted": False}, "HTTPS Browsers will not trust the certificate"),
        ({"name": "another.test"}, "HTTPS The certificate is for another name"),
        ({"days": (-90, -1)}, "HTTPS The certificate has expired"),
        ({"days": (-80, 10)}, "has not been renewed"),
        ({"seen": {"is_secure": False}}, "`configure RUMMY_TRUSTED_PROXIES=172.18.0.2`"),
        ({"seen": {"is_forwarded": False}}, "Have the proxy send X-Forwarded-For"),
        ({"answers": {SOCKET: (404, {})}}, "Sockets Tables will not move, as the proxy does not"),
        ({"answers": {SOCKET: (403, {})}}, "takes its own pages for another site's"),
    ],
)
def test_a_fault_of_the_site_is_the_one_problem(stand_in, fault, words):
    assert words in the_problem(stand_in(**fault))


def test_a_name_that_is_not_known_and_no_name_at_all(monkeypatch):
    asked = []

    def look_up(host, *_):
        asked.append(host)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    assert "No public address is set" in the_problem()
    assert asked == []
    assert "The name rummy.test is not known" in the_problem("rummy.test")
    with pytest.raises(CommandError, match="an address with no path"):
        call_command("checkup", "https://rummy.test/cards")
    assert asked == ["rummy.test"]


def test_a_port_that_is_shut_silent_or_no_secure_web_site(stack, stand_in, monkeypatch):
    mail_server = stack.enter_context(serving(Mail, {}))
    assert "HTTPS No secure connection" in the_problem(f"127.0.0.1:{mail_server.port}")
    assert "The connection to" in the_problem(f"http://127.0.0.1:{mail_server.port}")
    port = stack.enter_context(socket.socket())
    port.bind(("127.0.0.1", 0))
    site = f"http://127.0.0.1:{port.getsockname()[1]}"
    assert "Nothing is listening" in the_problem(site)
    port.listen()
    monkeypatch.setattr("rummy_site.checkup.PATIENCE", 0.1)
    assert "firewall" in the_problem(site)


def test_a_public_site_needs_https_and_links_that_lead_back(stand_in, settings, monkeypatch):
    for check in (address, https):
        monkeypatch.setattr(check, "is_loopback", lambda site: False)
    assert "This is plain HTTP" in the_problem(stand_in(secure=False))
    site = stand_in(seen={"links_begin": "https://old.test"})
    assert f"'https://old.test'. Run `configure RUMMY_PUBLIC_URL={site}`" in the_problem(site)
    settings.RUMMY_PUBLIC_URL = site
    assert the_problem(site).endswith("'https://old.test'. Restart the server.")


def test_plain_http_should_lead_on_to_https(stand_in):
    assert not list(https.leading_to_https(stand_in({"/": (308, "https://x.test")}, secure=False)))
    [finding] = https.leading_to_https(stand_in(secure=False))
    assert "does not lead on to HTTPS" in finding.words


def test_another_installations_mail_and_backups_are_not_judged_by_ours(stand_in, settings):
    site = stand_in(seen={"installation": "another"})
    assert "note Backups Not checked" in checkup(site)
    settings.RUMMY_PUBLIC_URL = site
    assert "does not use the data in" in the_problem()


@pytest.fixture
def mail_server(stack, settings):
    server = stack.enter_context(serving(Mail, {}))
    settings.RUMMY_MAIL, settings.EMAIL_BACKEND = True, mail.SMTP
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "north", "hunter2"
    return server


def test_mail_is_sent_only_when_asked_for(stand_in, mail_server):
    site = stand_in(seen={"sends_mail": True})
    assert "ok Mail 127.0.0.1 lets us in" in checkup(site)
    assert not any(line.lower().startswith("rcpt") for line in mail_server.heard)
    assert "ok Mail A mail is on its way" in checkup(site, "--mail-to", "east@mail.test")
    assert "To: east@mail.test" in mail_server.heard
    assert "started without it" in the_problem(stand_in())


@pytest.mark.parametrize(
    ("answers", "changed", "words"),
    [
        ({"AUTH": "535 no"}, {}, "refuses the user or the password"),
        ({"MAIL": "550 no"}, {}, "Set RUMMY_MAIL_FROM"),
        ({"RCPT": "550 no"}, {}, "will not send to that address"),
        ({".": "554 looks like spam"}, {}, "looks like spam"),
        ({}, {"EMAIL_USE_TLS": True}, "No secure connection"),
        ({}, {"EMAIL_USE_SSL": True}, "No secure connection"),
        ({}, {"DEFAULT_FROM_EMAIL": "a@b@c"}, "not well formed"),
        ({}, {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}, "no mail server"),
        ({}, {"RUMMY_MAIL": False}, "Mail is off"),
    ],
)
def test_a_fault_of_mail_is_named(mail_server, settings, answers, changed, words):
    mail_server.answers = answers
    for name, value in changed.items():
        setattr(settings, name, value)
    finding = mail.finding("east@mail.test", None)
    assert finding.verdict is Verdict.PROBLEM
    assert words in finding.words
    assert "hunter2" not in finding.words


def test_mail_that_cannot_be_reached_or_lacks_an_address(mail_server, stack, settings, monkeypatch):
    shut = stack.enter_context(socket.socket())
    shut.bind(("127.0.0.1", 0))
    settings.EMAIL_PORT = shut.getsockname()[1]
    assert "cannot be reached" in mail.finding(None, True).words
    settings.RUMMY_MAIL = False
    assert "Not checked" in mail.finding(None, True).words
    monkeypatch.setenv("EMAIL_URL", "smtp://127.0.0.1")
    assert "until RUMMY_PUBLIC_URL is set" in mail.finding(None, False).words


def test_backups_that_are_old_damaged_missing_or_short_of_room(stand_in, folder, monkeypatch):
    site, backup = stand_in(), folder / "daily.zip"
    with monkeypatch.context() as patch:
        patch.setattr(backups, "SPARE_BYTES", 200 * backups.MEGABYTE)
        patch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=5_000_000))
        assert "only 5 MB left" in the_problem(site)
    assert "There is no backup in" in the_problem(site, "--backups", folder / "elsewhere")
    os.utime(backup, (then := time.time() - 3.5 * backups.DAY, then))
    assert "3 days old. This set-up takes none by itself" in the_problem(site)
    backup.write_bytes(backup.read_bytes().replace(b"the rows", b"the cows"))
    assert "is damaged" in the_problem(site)
