"""The account page, signing up and signing in. Passwords have their own module."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.web.edits import rebase
from games.web.limits import TooOften, limit_creating
from games.web.views import posted

from .avatars import choose_avatar
from .forms import EmailForm, RenameForm, SignInForm, SignUpForm
from .guests import PASSWORD_BACKEND, actor, adopt_guest, keeping_guests_session, signed_in
from .models import User
from .names import rename


def for_accounts(
    view: Callable[[HttpRequest, User], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A page that needs a password: visitors are asked to sign in, and guests to sign up."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        user = signed_in(request)
        if user is None:
            return auth_views.redirect_to_login(request.get_full_path())
        return redirect("accounts:sign_up") if user.is_guest else view(request, user)

    return sensitive_post_parameters()(never_cache(guarded))


@never_cache
def profile(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user is None:
        return auth_views.redirect_to_login(request.get_full_path())
    form = RenameForm(posted(request), initial={"name": user.name})
    rebase(form)
    if form.is_valid():
        rename(user, form.cleaned_data["name"])
        messages.success(request, _("Your name is saved."))
        return redirect("accounts:profile")
    return render(request, "accounts/profile.html", {"form": form})


@require_POST
def change_avatar(request: HttpRequest) -> HttpResponse:
    choose_avatar(actor(request), request.POST.get("avatar", ""))
    return redirect(reverse("accounts:profile", fragment="picture"))


@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    """A guest's own row becomes the account, so everything that points at it stays theirs."""
    user = signed_in(request)
    if user and not user.is_guest:
        return redirect(_next_address(request) or "accounts:profile")
    # A form writes to its instance even when invalid, so it gets a copy of its own.
    form = SignUpForm(posted(request), instance=user and User.objects.get(pk=user.pk))
    if form.is_valid():
        try:
            limit_creating(request, "account")
            with transaction.atomic():
                if user:
                    rename(user, form.cleaned_data["name"])
                account = form.save()
        except TooOften as refusal:
            form.add_error(None, str(refusal))
        except IntegrityError:
            form.add_error("username", _("Someone has just taken that username."))
        else:
            with keeping_guests_session(request):
                login(request, account, backend=PASSWORD_BACKEND)
            messages.success(request, _("Your account is ready. You can sign in on any device."))
            return redirect(_next_address(request) or "home")
    return render(request, "accounts/sign_up.html", {"form": form, "next": _next_address(request)})


class SignInView(auth_views.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        earlier = signed_in(self.request)
        with keeping_guests_session(self.request):
            response = super().form_valid(form)
        account = signed_in(self.request)
        if earlier and account:
            adopt_guest(earlier, account)
        return response


@for_accounts
def change_email(request: HttpRequest, user: User) -> HttpResponse:
    form = EmailForm(user, posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, _("Your email address is saved."))
        return redirect("accounts:profile")
    return render(request, "accounts/email.html", {"form": form, "can_mail": settings.RUMMY_MAIL})


def _next_address(request: HttpRequest) -> str:
    address = request.POST.get("next") or request.GET.get("next", "")
    on_this_site = url_has_allowed_host_and_scheme(address, request.get_host(), request.is_secure())
    # `redirect` would take anything without a slash for the name of a view.
    return address if on_this_site and "/" in address else ""
