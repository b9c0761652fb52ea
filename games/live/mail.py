"""“Your turn” mail, for slow games."""

from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.push.models import Notice
from games.web.refusals import Refused

from .calls import TURN
from .hosting import seats_of_player
from .scene import Scene
from .writes import changing, update_chairs

# The waits before each new try of a mail that could not be sent.
RETRIES = tuple(timedelta(minutes=minutes) for minutes in (1, 4, 15, 60, 240))
# Mail follows a notification only if the turn still waits after this long.
AFTER_A_NOTIFICATION = timedelta(hours=6)


def can_be_mailed(user: User) -> bool:
    return bool(settings.RUMMY_MAIL and user.email)


def ask_for_mail(table_id: int, user: User, wanted: bool) -> None:
    if wanted and not can_be_mailed(user):
        raise Refused(_("Add a mail address to your account first."))
    with changing(table_id) as scene:
        language = translation.get_language() if wanted else ""
        update_chairs(seats_of_player(scene, user), mail_language=language)


def held_until(scene: Scene) -> timedelta | None:
    """If a notification tells of this turn, when to look again, counted from the last move."""
    table, mover = scene.table, scene.in_turn
    waited = timezone.now() - table.moved_at
    if not (mover and mover.has_device) or waited >= AFTER_A_NOTIFICATION:
        return None
    notices = Notice.objects.filter(kind=TURN, subject=table.pk, device__user=mover.holder_id)
    if notices.filter(sent=True).exists():
        return AFTER_A_NOTIFICATION
    return waited + RETRIES[0] if notices.filter(failures=0).exists() else None


def reminder(scene: Scene) -> EmailMessage | None:
    mover = scene.in_turn
    user = mover and mover.holder_id and User.objects.filter(pk=mover.holder_id).first()
    if not (mover and user and can_be_mailed(user)):
        return None
    with translation.override(mover.mail_language):
        context = {
            "name": mover.name,
            "others": [sitter.name for sitter in scene.sitters if sitter != mover],
            "url": settings.RUMMY_PUBLIC_URL + scene.table.get_absolute_url(),
        }
        body = render_to_string("live/your_turn.txt", context)
        return EmailMessage(_("Your turn in Carousel Rummy"), body, to=[user.email])


def try_again_later(table_id: int, position: int) -> None:
    """The reminder for `position` was not sent. A move made since then makes it needless."""
    with changing(table_id) as scene:
        table = scene.table
        if table.position == position and table.mail_failures < len(RETRIES):
            table.mail_retry = timezone.now() - table.moved_at + RETRIES[table.mail_failures]
            table.mail_failures += 1
            table.reminded = False
