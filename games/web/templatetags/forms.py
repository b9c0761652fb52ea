import json
import secrets

from django import forms, template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.web.edits import SHOWN, stored_values

register = template.Library()


@register.simple_tag
def shown(*edited: forms.BaseForm | None) -> SafeString:
    """What these forms show, for `games.web.edits.rebase`."""
    values = {name: texts for form in edited if form for name, texts in stored_values(form).items()}
    return format_html('<input type="hidden" name="{}" value="{}">', SHOWN, json.dumps(values))


@register.simple_tag
def once() -> SafeString:
    """Tells this showing of a form from every other, for `games.accounts.once`."""
    return format_html('<input type="hidden" name="once" value="{}">', secrets.token_urlsafe(16))
