"""Portraits, in static/img/faces/: carousel animals for the computer, and avatars for people."""

from django.db import models
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext_lazy

from games.bots.ladder import LADDER

ANIMALS = (
    *("rabbit", "frog", "rooster", "swan", "giraffe"),
    *("elephant", "horse", "fox", "lion", "dragon"),
)
_ANIMAL_AT = dict(zip(LADDER, ANIMALS, strict=True))


class Avatar(models.TextChoices):
    """None is an animal or has a brass rim, so nobody passes for the computer."""

    BALLOON = "balloon", pgettext_lazy("avatar", "Balloon")
    SUN = "sun", pgettext_lazy("avatar", "Sun")
    TEACUP = "teacup", pgettext_lazy("avatar", "Teacup")
    FLOWER = "flower", pgettext_lazy("avatar", "Flower")
    MOON = "moon", pgettext_lazy("avatar", "Moon")
    ICE_CREAM = "ice-cream", pgettext_lazy("avatar", "Ice cream")
    CROWN = "crown", pgettext_lazy("avatar", "Crown")
    KITE = "kite", pgettext_lazy("avatar", "Kite")
    POMEGRANATE = "pomegranate", pgettext_lazy("avatar", "Pomegranate")
    TOP_HAT = "top-hat", pgettext_lazy("avatar", "Top hat")
    STAR = "star", pgettext_lazy("avatar", "Star")
    ROCKET = "rocket", pgettext_lazy("avatar", "Rocket")


_AVATARS = tuple(Avatar.values)


def default_avatar(pk: int) -> str:
    """For someone who has chosen none. People who arrive together get different ones."""
    return _AVATARS[pk % len(_AVATARS)]


def computer_face(level: str) -> str:
    return _ANIMAL_AT.get(level, "robot")


def face(key: str) -> SafeString:
    """A decorative picture: a name must stand beside it. CSS sizes it by `--face-size`."""
    return format_html('<img class="face" src="{}" alt="">', static(f"img/faces/{key}.svg"))
