"""Forms that edit what several people share, and so may be out of date when they are sent.

`{% shown form %}` sends back the values that the page showed. A view takes its lock, builds the
form on what is stored, and calls `rebase` before it reads the form.
"""

import json
from collections.abc import Collection
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.translation import gettext as _

from .text import ascii_digits, day, digits, facts, isolate

SHOWN = "shown"


def stored_values(form: forms.BaseForm) -> dict[str, list[str]]:
    return {field.name: _texts(field, field.initial) for field in form}


def rebase(form: forms.BaseForm, ignore: Collection[str] = ()) -> None:
    """Keep what the user changed, and bring the rest of the form's data up to date.

    A field that someone else has changed too gets an error, and keeps what was typed.
    """
    shown, data = _shown(form), form.data
    if not shown or not isinstance(data, QueryDict):
        return
    form.data = data = data.copy()
    conflicts = []
    for field in form:
        if field.name not in shown or field.name in ignore:
            continue
        seen, sent = shown[field.name], _texts(field, field.data)
        stored = _texts(field, field.initial)
        if isinstance(field.field.widget, forms.CheckboxSelectMultiple):
            ticked, unticked = set(sent) - set(seen), set(seen) - set(sent)
            data.setlist(field.html_name, sorted((set(stored) | ticked) - unticked))
        elif _same(sent, seen):
            data.setlist(field.html_name, stored)
        elif not _same(stored, seen) and not _same(stored, sent):
            conflicts.append(field)
    for field in conflicts:
        form.add_error(None if field.is_hidden else field.name, _conflict(field))


def _shown(form: forms.BaseForm) -> dict[str, list[str]]:
    try:
        values = json.loads(form.data.get(SHOWN) or "{}")
        return {name: [str(text) for text in texts] for name, texts in values.items()}
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise BadRequest("The form's shown values cannot be read.") from None


def _texts(field: forms.BoundField, value: Any) -> list[str]:
    """A value as a browser would send it."""
    value = field.field.prepare_value(value)
    values = value if isinstance(value, list) else [value]
    return [str(one).strip() for one in values if one not in (None, "")]


def _same(texts: list[str], others: list[str]) -> bool:
    """The language, and with it the digits, may have changed since the page was shown."""
    return list(map(ascii_digits, texts)) == list(map(ascii_digits, others))


def _conflict(field: forms.BoundField) -> str:
    if field.is_hidden:
        return _("Someone else has changed the order meanwhile. Save again to use yours.")
    if field.initial in (None, ""):
        return _("Someone else has emptied this meanwhile. Save again to use yours.")
    message = _("Someone else has changed this to “%(value)s” meanwhile. Save again to use yours.")
    return message % {"value": isolate(_in_words(field))}


def _in_words(field: forms.BoundField) -> str:
    if isinstance(field.field, forms.DateField):
        return day(field.initial)
    if isinstance(field.field, forms.IntegerField):
        return digits(field.initial)
    labels = {str(value): str(label) for value, label in getattr(field.field, "choices", ())}
    words = [labels.get(text, text) for text in _texts(field, field.initial)]
    return facts(*words)
