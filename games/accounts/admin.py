from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.web.admin_base import ReadOnly

from .forms import SignInForm
from .models import Link, Player, User
from .passwords import after_new_password


class AdminSignInForm(AdminAuthenticationForm, SignInForm):
    """Reads the username as the site's own page does."""


admin.site.login_form = AdminSignInForm


class SetPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> Any:
        user: Any = super().save(commit)
        after_new_password(user)
        return user


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    change_password_form = SetPasswordForm
    fieldsets = (
        (None, {"fields": ("username", "password", "name", "email")}),
        (_("Permissions"), {"fields": ("is_active", "is_staff", "is_superuser", "groups")}),
        (_("Important dates"), {"fields": ("last_login", "date_joined")}),
    )
    readonly_fields = ("last_login", "date_joined")
    list_display = ("username", "name", "email", "has_account", "is_staff", "last_login")
    search_fields = ("username", "name", "email")

    @admin.display(boolean=True, description=_("has an account"))
    def has_account(self, user: User) -> bool:
        return not user.is_guest

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # It would leave seats with no player, and leagues with no organiser. Deactivate instead.
        return False


@admin.register(Player)
class PlayerAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("name", "user", "listed_by", "merged_into", "bot")
    list_select_related = ("user", "listed_by", "merged_into")
    list_filter = ("bot",)
    search_fields = ("name", "user__username")


@admin.register(Link)
class LinkAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    """Never shows a token: whoever has a seat's link can look at that seat's hand."""

    fields = ("role", "target_type", "target_id", "revoked", "holders", "created_at")
    list_display = ("id", "role", "target_type", "target_id", "revoked", "created_at")
    list_select_related = ("target_type",)
    list_filter = ("role", "revoked")

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # `?token__startswith=` would spell a token out, letter by letter.
        return "token" not in lookup and super().lookup_allowed(lookup, value, request)
