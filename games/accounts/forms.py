from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.core.validators import MaxLengthValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.web.forms import NameField
from games.web.limits import HOUR, TooOften, limit

from .models import User

PASSWORD_TRIES_AN_HOUR = 20
PASSWORD_HINT = _("At least 8 characters, and not one that many people use.")
MAIL_HINT = _("Used only to reset a forgotten password.")


class SignUpForm(auth_forms.UserCreationForm):  # type: ignore[type-arg]
    name = NameField(help_text=_("What other players see."))

    class Meta:
        model = User
        fields = ("name", "username", "email")
        field_classes = {"username": auth_forms.UsernameField}
        labels = {"username": _("Username"), "email": _("Email address (optional)")}
        help_texts = {"username": _("What you sign in with. No spaces."), "email": MAIL_HINT}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A guest's username is a made-up one that they have never seen.
        self.initial["username"] = ""
        self.fields["username"].widget.attrs.update(autofocus=False, dir="auto")
        self.fields["password1"].help_text = PASSWORD_HINT
        self.fields["password2"].label = _("The same password again")
        self.fields["password2"].help_text = ""
        if not settings.RUMMY_MAIL:
            del self.fields["email"]


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match. Check both and try again."),
    }

    def clean_username(self) -> str:
        """Capitals do not matter, unless two accounts differ in nothing else."""
        typed: str = self.cleaned_data["username"]
        # Django's form does not check the length, and a failed try is stored under the name.
        MaxLengthValidator(self.username_field.max_length)(typed)
        stored = User.objects.filter(username__iexact=typed).values_list("username", flat=True)
        return stored[0] if len(stored) == 1 else typed


class RenameForm(forms.Form):
    name = NameField(help_text=_("What other players see. A league keeps its own list of names."))


def _count_password_try(user: User) -> None:
    try:
        limit(f"password:{user.pk}", PASSWORD_TRIES_AN_HOUR, HOUR)
    except TooOften as refusal:
        raise forms.ValidationError(str(refusal)) from refusal


class OwnPasswordField(forms.CharField):
    """Asks for the password again, before a step that a borrowed phone must not take."""

    widget = forms.PasswordInput(attrs={"autocomplete": "current-password"})

    def __init__(self, user: User) -> None:
        super().__init__(label=_("Your password"), strip=False)
        self.user = user

    def validate(self, value: str) -> None:
        super().validate(value)
        _count_password_try(self.user)
        if not self.user.check_password(value):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(forms.Form):
    """Whoever sets the address can reset the password, so the password is asked for."""

    email = forms.EmailField(
        label=_("Email address"), required=False, max_length=254, help_text=MAIL_HINT
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data, initial={"email": user.email})
        self.user = user
        self.fields["password"] = OwnPasswordField(user)

    def save(self) -> None:
        self.user.email = self.cleaned_data["email"]
        self.user.save(update_fields=["email"])


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HINT
        self.fields["new_password2"].label = _("The same password again")
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    def clean_old_password(self) -> str:
        _count_password_try(self.user)
        return super().clean_old_password()
