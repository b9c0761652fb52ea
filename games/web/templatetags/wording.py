"""Small pieces of text that differ by language and belong to no one page."""

import re

from django import template
from django.core.exceptions import ValidationError
from django.utils.translation import pgettext

from games.web.text import digits

register = template.Library()

# Django puts plain numbers into these messages. Ours come with the reader's digits already.
_NUMBERED = {"min_value", "max_value", "min_length", "max_length", "password_too_short"}


@register.simple_tag
def dot() -> str:
    # Translators: stands between short facts. In Persian a dot would be read as a zero.
    return pgettext("separator", " · ")


@register.filter
def error_text(error: ValidationError | str) -> str:
    if not isinstance(error, ValidationError):
        return error
    text = error.messages[0]
    if getattr(error, "code", None) in _NUMBERED:
        return re.sub(r"[0-9]+", lambda number: digits(number[0]), text)
    return text
