"""Opening a guest's games on a second device: it asks, the first allows, and it finishes.

Both must agree. The first gives away its games, and so does the second, whose own join them.
"""

import secrets
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.accounts.guests import (
    adopt_guest,
    close_sockets,
    keeping_guests_session,
    resume_guest,
    signed_in,
    stay_signed_in,
)
from games.accounts.models import User
from games.accounts.names import rename
from games.web.limits import network_of
from games.web.locks import lock, pointing_at
from games.web.refusals import Refused

from .issuing import NoSuchCode
from .models import Code, DeviceKind, Transfer

Stage = Transfer.Stage
TIME_TO_ANSWER = timedelta(minutes=5)


def _hashed(text: str) -> str:
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()


def _browser_of(request: HttpRequest) -> str:
    """By its CSRF secret, which it has before any session, and keeps if an answer is lost."""
    get_token(request)
    return _hashed(request.META["CSRF_COOKIE"])


def _in_time() -> QuerySet[Transfer]:
    return Transfer.objects.filter(expires_at__gt=timezone.now())


def _live_sessions() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__gt=timezone.now())


def _check_no_account(user: User | None) -> None:
    if user and not user.is_guest:
        raise Refused(
            _(
                "This device is signed in to an account. Sign in to the same account on the other"
                " device, and its games are added."
            )
        )


@transaction.atomic
def ask(request: HttpRequest, code: Code, guest: User) -> None:
    """Use up the code. Nothing else changes until the first device has answered."""
    user = signed_in(request)
    _check_no_account(user)
    if user == guest:
        raise Refused(_("This device has those games already. Type the code on the other one."))
    lock(guest.codes.all())
    if not guest.codes.filter(pk=code.pk).exists():
        raise NoSuchCode
    guest.codes.all().delete()
    agent = request.headers.get("User-Agent", "")
    guest.transfers.create(
        expires_at=timezone.now() + TIME_TO_ANSWER,
        browser=_browser_of(request),
        number=10 + secrets.randbelow(90),
        device=next(device for device in DeviceKind if device.value in agent),
        network=_hashed(network_of(request)),
    )


def asked_of(guest: User) -> Transfer | None:
    return _in_time().filter(guest=guest, stage=Stage.ASKED).order_by("pk").first()


def asked_by(request: HttpRequest) -> Transfer | None:
    asked = _in_time().filter(browser=_browser_of(request)).select_related("guest")
    transfer = asked.order_by("pk").last()
    if transfer is None or not transfer.guest.is_guest:
        return None
    # It can be finished again if the answer was lost, but not after signing out.
    if transfer.stage == Stage.DONE and not _live_sessions().filter(pk=transfer.second_session):
        return None
    return transfer


def is_nearby(request: HttpRequest, transfer: Transfer) -> bool:
    return transfer.network == _hashed(network_of(request))


def allow(request: HttpRequest, guest: User, transfer_id: int) -> None:
    wanted = _in_time().filter(pk=transfer_id, guest=guest)
    wanted.filter(stage=Stage.ASKED).update(
        stage=Stage.ALLOWED,
        first_session=request.session.session_key,
        expires_at=timezone.now() + TIME_TO_ANSWER,
    )
    if not wanted.exclude(stage=Stage.REFUSED).exists():
        raise Refused(_("That took too long. Type a new code on the other device."))


def refuse(guest: User, transfer_id: int) -> None:
    wanted = guest.transfers.filter(pk=transfer_id)
    wanted.exclude(stage=Stage.DONE).update(stage=Stage.REFUSED)
    if wanted.filter(stage=Stage.DONE).exists():
        raise Refused(_("That device has been let in already. You can sign it out below."))


def finish(request: HttpRequest, transfer: Transfer) -> None:
    """Sign this device in as the guest, who gains whatever it had."""
    guest, earlier = transfer.guest, signed_in(request)
    _check_no_account(earlier)
    with transaction.atomic():
        lock(transfer, guest, *_all_of(earlier))
        if transfer.stage not in (Stage.ALLOWED, Stage.DONE) or not guest.is_guest:
            raise Refused(_("The other device has not said yes."))
        if earlier and earlier != guest:
            # What was allowed for the earlier guest must not come to open this one's games.
            _withdraw_all(earlier)
            adopt_guest(earlier, guest)
        with keeping_guests_session(request):
            resume_guest(request, guest)
        _carry_progress(SessionStore(transfer.first_session), request)
        request.session.save()
        transfer.stage, transfer.network = Stage.DONE, ""
        transfer.second_session = request.session.session_key or ""
        transfer.save()
    if earlier and earlier.name and not guest.name:
        rename(guest, earlier.name)


def _all_of(user: User | None) -> list[QuerySet[User]]:
    return [User.objects.filter(pk=user.pk), *pointing_at(user)] if user else []


def _carry_progress(first: SessionStore, request: HttpRequest) -> None:
    """Lessons and puzzles are counted in the session. The further of the two counts stays."""
    for key, value in first.items():
        if not key.startswith("_"):
            own = request.session.get(key, value)
            request.session[key] = max(own, value) if isinstance(value, int) else own


def _withdraw_all(guest: User) -> None:
    guest.codes.all().delete()
    guest.transfers.all().delete()


def has_other_devices(request: HttpRequest) -> bool:
    """Whether this guest's games would still be open somewhere if this device signed out."""
    done = Transfer.objects.filter(guest=request.user.pk or 0, stage=Stage.DONE)
    theirs = Q(pk__in=done.values("first_session")) | Q(pk__in=done.values("second_session"))
    return _live_sessions().filter(theirs).exclude(pk=request.session.session_key).exists()


@transaction.atomic
def sign_out_others(request: HttpRequest, guest: User) -> None:
    lock(guest, guest.codes.all(), guest.transfers.all(), guest.receipts.all())
    if not guest.is_guest:
        raise Refused(_("You have an account. Changing its password signs out the other devices."))
    _withdraw_all(guest)
    guest.receipts.all().delete()  # A form sent again would sign a device back in.
    # Sessions are tied to the password, and each unusable one is different.
    guest.set_unusable_password()
    guest.save(update_fields=["password"])
    stay_signed_in(request, guest)
    close_sockets(guest)


def clear_expired() -> None:
    now, live = timezone.now(), _live_sessions().values("pk")
    Code.objects.filter(expires_at__lte=now).delete()
    in_use = Q(stage=Stage.DONE) & (Q(first_session__in=live) | Q(second_session__in=live))
    Transfer.objects.filter(expires_at__lte=now).exclude(in_use).delete()
