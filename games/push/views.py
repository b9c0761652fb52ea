"""What a page's script calls to turn this device's notifications on and off."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.accounts.guests import actor
from games.web.limits import HOUR, limit, network_of
from games.web.views import plain_answer

from . import devices, services
from .forms import SubscriptionForm
from .notices import Message, notify, wording

KEYS_AN_ADDRESS, CHANGES_A_PERSON, TRIALS_A_PERSON = 1000, 120, 10
TRIAL_LIFE = timedelta(minutes=5)


@require_safe
def key(request: HttpRequest) -> HttpResponse:
    limit(f"push-key:{network_of(request)}", KEYS_AN_ADDRESS, HOUR)
    return JsonResponse({"key": services.public_key()})


@require_POST
def turn_on(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    limit(f"push:{user.pk}", CHANGES_A_PERSON, HOUR)
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        cause = next(iter(form.errors.values()))[0]
        return plain_answer(cause, 400)
    address = urlsplit(settings.RUMMY_PUBLIC_URL or request.build_absolute_uri())
    site = str(address.hostname)[:255]
    device = devices.subscribe(user, language=request.LANGUAGE_CODE, site=site, **form.cleaned_data)
    # A browser may change its endpoint at any time.
    if (earlier := request.COOKIES.get(devices.COOKIE, device)) != device:
        devices.forget(earlier)
    response = HttpResponse(status=204)
    response.set_cookie(
        devices.COOKIE,
        device,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@require_POST
def turn_off(request: HttpRequest) -> HttpResponse:
    limit(f"push:{actor(request).pk}", CHANGES_A_PERSON, HOUR)
    devices.forget(request.COOKIES.get(devices.COOKIE, ""))
    response = HttpResponse(status=204)
    response.delete_cookie(devices.COOKIE, samesite="Lax")
    return response


@require_POST
def try_out(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    limit(f"push-trial:{user.pk}", TRIALS_A_PERSON, HOUR)
    notify("trial", user.pk, [user.pk], occasion=timezone.now().isoformat(timespec="seconds"))
    return HttpResponse(status=204)


@wording("trial")
def _trial(subject: int, user_id: int) -> Message:
    return Message(
        _("Notifications work"),
        _("You will get one like this when it is your turn."),
        reverse("accounts:profile", fragment="notifications"),
        until=timezone.now() + TRIAL_LIFE,
    )
