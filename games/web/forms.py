"""Form fields that several pages share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from .text import NAME_LENGTH, ascii_digits, tidy


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("label", _("Your name"))
        options.setdefault("max_length", NAME_LENGTH)
        options.setdefault("widget", forms.TextInput(attrs={"dir": "auto"}))
        super().__init__(**options)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class WholeNumberField(forms.IntegerField):
    """Takes Persian and Arabic digits, which a browser's own number box throws away."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "dir": "ltr", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        return super().to_python(ascii_digits(value) if isinstance(value, str) else value)
