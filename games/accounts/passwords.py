"""Changing a password, and resetting a forgotten one."""

from typing import Any
from urllib.parse import urlsplit

from axes.utils import reset as forget_failed_sign_ins
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import PasswordResetForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.web.limits import HOUR, limit, network_of
from games.web.views import posted, refusals_on

from .forms import ChangePasswordForm, NewPasswordForm
from .guests import close_sockets, stay_signed_in
from .models import User
from .views import for_accounts

MAILS_A_MAILBOX, MAILS_A_VISITOR = 5, 30


def after_new_password(user: User) -> None:
    """Django ends the user's other sessions, but knows nothing of sockets or lockouts."""
    forget_failed_sign_ins(username=user.username)
    close_sockets(user)


@for_accounts
def change(request: HttpRequest, user: User) -> HttpResponse:
    form = ChangePasswordForm(user, posted(request))
    if form.is_valid():
        form.save()
        stay_signed_in(request, user)
        after_new_password(user)
        messages.success(request, _("Your password is changed. Other devices are signed out."))
        return redirect("accounts:profile")
    return render(request, "accounts/password.html", {"form": form})


def forgotten(request: HttpRequest) -> HttpResponse:
    if not settings.RUMMY_MAIL:
        return render(request, "accounts/reset_by_admin.html")
    form = PasswordResetForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            _send_reset_link(request, form)
            return redirect("accounts:reset_sent")
    return render(request, "accounts/reset.html", {"form": form})


def _send_reset_link(request: HttpRequest, form: PasswordResetForm) -> None:
    mailbox = salted_hmac("reset", form.cleaned_data["email"].casefold()).hexdigest()
    limit(f"reset:{network_of(request)}", MAILS_A_VISITOR, HOUR)
    limit(f"reset:{mailbox}", MAILS_A_MAILBOX, HOUR)
    # Never the request's Host, which the sender chooses.
    public = urlsplit(settings.RUMMY_PUBLIC_URL)
    form.save(
        domain_override=public.netloc,
        use_https=public.scheme == "https",
        subject_template_name="accounts/reset_subject.txt",
        email_template_name="accounts/reset_mail.txt",
    )


class ResetView(auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset_confirm.html"
    form_class = NewPasswordForm
    success_url = reverse_lazy("accounts:sign_in")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        after_new_password(form.user)
        messages.success(self.request, _("Your new password is set. Sign in with it."))
        return response
