from django.utils.translation import gettext as _

from games.web.faces import Avatar
from games.web.refusals import Refused

from .models import User


def choose_avatar(user: User, avatar: str) -> None:
    if avatar not in Avatar.values:
        raise Refused(_("There is no such picture."))
    user.avatar = avatar
    User.objects.filter(pk=user.pk).update(avatar=avatar)
