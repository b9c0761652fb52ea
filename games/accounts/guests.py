"""Guests: users who have given at most a name."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth import login, update_session_auth_hash
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel
from django.dispatch import Signal
from django.http import HttpRequest

from games.web import broadcast
from games.web.limits import limit_creating
from games.web.locks import lock, pointing_at
from games.web.text import name_key

from .models import Player, User
from .names import claim_namesakes, merge_lists, rename

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"

# Sent with `request` and `user`, as Django's `user_logged_in` is.
stayed_signed_in = Signal()


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def actor(request: HttpRequest) -> User:
    """The user behind a request that has passed a check of permission."""
    user = signed_in(request)
    if user is None:
        raise PermissionDenied
    return user


def has_name(request: HttpRequest) -> bool:
    user = signed_in(request)
    return user is not None and (bool(user.name) or not user.is_guest)


def create_guest(name: str = "") -> User:
    return User.objects.create_user(f"guest-{secrets.token_hex(8)}", name=name)


def sign_in_guest(request: HttpRequest, name: str = "") -> User:
    """The visitor's user, made if need be. `name` is kept if they had none."""
    user = signed_in(request)
    if user is None:
        limit_creating(request, "guest")
        user = create_guest(name)
        resume_guest(request, user)
    elif name and not user.name:
        rename(user, name)
    return user


def resume_guest(request: HttpRequest, guest: User) -> None:
    """Sign in, but keep the CSRF secret: forms that are open, or one step back, must still work."""
    secret = request.META.get("CSRF_COOKIE")
    login(request, guest, backend=PASSWORD_BACKEND)
    if secret:
        request.META["CSRF_COOKIE"] = secret


def stay_signed_in(request: HttpRequest, user: User) -> None:
    """After a new password, which signs every other browser out."""
    update_session_auth_hash(request, user)
    stayed_signed_in.send(User, request=request, user=user)


@contextmanager
def keeping_guests_session(request: HttpRequest) -> Iterator[None]:
    """Django empties a session whose user or password changes. What a guest's held stays."""
    user = signed_in(request)
    held = request.session.items() if user and user.is_guest else ()
    kept = {key: value for key, value in held if not key.startswith("_")}
    yield
    request.session.update(kept)


def listed_player(owner: User, name: str) -> Player:
    """The name in `owner`'s own list, added if it is new. Their own name is themselves."""
    key = name_key(name)
    for player in owner.listed_players.filter(merged_into=None, bot=""):
        if name_key(player.name) == key:
            return player
    is_owner = key == name_key(owner.get_full_name())
    return Player.objects.create(name=name, listed_by=owner, user=owner if is_owner else None)


@transaction.atomic
def adopt_guest(guest: User, account: User) -> None:
    """Give an account all that belonged to the guest who has just signed in to it."""
    if not guest.is_guest or guest.pk == account.pk:
        return
    lock(User.objects.filter(pk=guest.pk), *pointing_at(guest))
    claim_namesakes(guest)
    merge_lists(guest, account)
    for relation in User._meta.get_fields(include_hidden=True):
        if not isinstance(relation, ManyToOneRel):
            continue
        name = relation.field.name
        rows = relation.field.model._base_manager.filter(**{name: guest})
        for pk in list(rows.values_list("pk", flat=True)):
            try:
                with transaction.atomic():
                    rows.filter(pk=pk).update(**{name: account})
            except IntegrityError:
                continue  # The account has such a row already.
    User.objects.filter(pk=account.pk, avatar="").update(avatar=guest.avatar)
    close_sockets(guest)
    guest.delete()


def close_sockets(user: User, session_key: str | None = None) -> None:
    """Close the user's live pages: all of them, or those of one session."""
    broadcast.publish(broadcast.topic_of(user), {"type": "user.left", "session": session_key})
