"""The server's one invitation."""

from django.contrib.auth.models import Group
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.accounts.links import Role, link_for
from games.accounts.models import Link

ROLE = "server"
COMING_IN = Role(
    heading=_("You are invited to Carousel Rummy"),
    explanation=_("Play cards with family and friends, or keep score at a real table."),
    button=_("Come in"),
    accept=lambda request, link, user: reverse("home"),
    needs_name=lambda link: True,
)


def current() -> Link:
    # A link leads to a row, and this group stands for the whole server.
    everyone, _is_new = Group.objects.get_or_create(name="The invited")
    return link_for(everyone, ROLE)


@transaction.atomic
def replace(shown: int) -> Link:
    """Only if that one is still current, so that two who ask together get the same new one."""
    Link.objects.filter(pk=shown, role=ROLE).update(revoked=True)
    return current()


def is_from_before_replacing(token: str) -> bool:
    """Any link lets a stranger in, so replacing the invitation alone would shut nobody out."""
    newest = list(Link.objects.filter(role=ROLE).order_by("-pk").values_list("pk", flat=True)[:2])
    return len(newest) == 2 and Link.objects.filter(token=token, pk__lt=newest[0]).exists()
