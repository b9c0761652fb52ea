"""Making, replacing and honouring secret links. Each app says what its own roles do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.contrib.contenttypes.models import ContentType
from django.db import models, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from .models import Link, User

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Role:
    """The page before a link's one button, whose words reveal nothing, and what pressing does."""

    heading: "StrOrPromise"
    button: "StrOrPromise"
    # Runs in a transaction, and returns the address to go to. It may raise `Refused`.
    accept: Callable[[HttpRequest, Link, User], str]
    explanation: "StrOrPromise" = ""
    needs_name: Callable[[Link], bool] = lambda link: False


ROLES: dict[str, Role] = {}


def links_to(target: models.Model) -> models.QuerySet[Link]:
    target_type = ContentType.objects.get_for_model(target)
    return Link.objects.filter(target_type=target_type, target_id=target.pk, revoked=False)


def find_link(token: str, *roles: str) -> Link | None:
    """The link with this secret, if it has one of these roles and is still open."""
    link = Link.objects.filter(token=token, role__in=roles).first()
    return link if link and link.is_open else None


def link_for(target: models.Model, role: str) -> Link:
    """The open link for this role, made when first asked for."""
    target_type = ContentType.objects.get_for_model(target)
    link, _ = Link.objects.get_or_create(
        target_type=target_type, target_id=target.pk, role=role, revoked=False
    )
    return link


@transaction.atomic
def replace_link(target: models.Model, role: str) -> Link:
    """Close the old address, and with it the right of everyone who came by it."""
    links_to(target).filter(role=role).update(revoked=True)
    return link_for(target, role)


def roles_of(user: User, target: models.Model) -> set[str]:
    """The roles that `user` holds through `link.holders`."""
    return set(links_to(target).filter(holders=user).values_list("role", flat=True))


def why_shut_out(user: User, target: models.Model) -> str:
    """What to tell someone who has no access, if a link that they came by has been closed."""
    target_type = ContentType.objects.get_for_model(target)
    if user.links.filter(target_type=target_type, target_id=target.pk, revoked=True).exists():
        return _("The link that let you in has been replaced. Ask whoever sent it for the new one.")
    return ""


def held_ids(user: User, model: type[models.Model], *roles: str) -> models.QuerySet[Any, int]:
    """The ids of the objects on which `user` holds one of these roles, for use in a filter."""
    target_type = ContentType.objects.get_for_model(model)
    return Link.objects.filter(
        holders=user, target_type=target_type, role__in=roles, revoked=False
    ).values_list("target_id", flat=True)
