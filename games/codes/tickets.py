"""What a page sends back to be told a link's code. Signed, so only links that offer one get one."""

from django.core.signing import Signer
from django.urls import resolve

from games.accounts.models import Link


def ticket_for(link_path: str, page: str) -> str:
    return Signer(salt=__name__).sign_object([resolve(link_path).kwargs["token"], page])


def read_ticket(ticket: str) -> tuple[Link | None, str]:
    """The link, unless it is gone, and the page. Raises `BadSignature`."""
    token, page = Signer(salt=__name__).unsign_object(ticket)
    return Link.objects.filter(token=token).first(), page
