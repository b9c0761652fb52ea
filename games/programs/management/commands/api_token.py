import hashlib
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.management.base import BaseCommand, CommandError

from games.accounts.models import User
from games.web.text import NAME_LENGTH, name_key, tidy

from ...tokens import make_token


class Command(BaseCommand):
    help = "Print a new token for the HTTP API. With no such account, it is for a guest."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--user", required=True, metavar="NAME", help="a username, or a name")
        parser.add_argument("--revoke", action="store_true", help="revoke all their tokens instead")

    def handle(self, *args: Any, **options: Any) -> None:
        name = tidy(options["user"])
        user = User.objects.filter(username__iexact=name).order_by("pk").first()
        user = user or User.objects.filter(username=_guests_username(name)).first()
        if options["revoke"]:
            if user is None:
                raise CommandError(f"There is no account or program called “{name}”.")
            self.stdout.write(f"Tokens revoked: {user.tokens.all().delete()[0]}")
            return
        user = user or _new_guest(name)
        if not user.is_active:
            raise CommandError(f"The account “{name}” is switched off.")
        kind = "guest" if user.is_guest else "account"
        self.stderr.write(f"A token for the {kind} “{name}”. It is shown only once:", str)
        self.stdout.write(make_token(user, "api_token"))


def _guests_username(name: str) -> str:
    """The same each time, so the guest is found again. A visitor of that name is someone else."""
    return "guest:" + hashlib.sha256(name_key(name).encode()).hexdigest()[:16]


def _new_guest(name: str) -> User:
    if not 0 < len(name) <= NAME_LENGTH:
        raise CommandError(f"A name has from 1 to {NAME_LENGTH} letters.")
    details = {"name": name, "password": make_password(None)}
    return User.objects.get_or_create(username=_guests_username(name), defaults=details)[0]
