"""Making a token, and knowing it again."""

import hashlib
import secrets

from django.utils import timezone

from games.accounts.models import User

from .models import Token

# It tells a reader, or a scanner of leaked secrets, what the rest is.
PREFIX = "rummy_"


def make_token(user: User, name: str) -> str:
    """The secret, which cannot be had again."""
    secret = PREFIX + secrets.token_hex(24)
    user.tokens.create(name=name, digest=_digest(secret))
    return secret


def user_of(secret: str) -> User | None:
    tokens = Token.objects.filter(digest=_digest(secret), user__is_active=True)
    token = tokens.select_related("user").first()
    if token is None:
        return None
    # Once a day, so that reading writes nothing.
    if token.used_on != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(used_on=today)
    return token.user


def _digest(secret: str) -> str:
    # A slow hash protects only what can be guessed, and 192 random bits cannot.
    return hashlib.sha256(secret.encode()).hexdigest()
