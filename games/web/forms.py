"""Form fields that several pages share."""

import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .text import NAME_LENGTH, ascii_digits, digits, tidy

EARLIEST_DAY, LATEST_DAY = datetime.date(1900, 1, 1), datetime.date(2200, 1, 1)


def latest_today() -> datetime.date:
    """The server's tomorrow, which is today already on a phone further east."""
    return timezone.localdate() + datetime.timedelta(days=1)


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

    def prepare_value(self, value: Any) -> Any:
        return digits(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        return super().to_python(ascii_digits(value) if isinstance(value, str) else value)


class DayField(forms.DateField):
    """A plausible date, in any digits. `latest` is for a day that must have come."""

    default_error_messages = {
        "year": _("Check the year of that date."),
        "future": _("That day has not come yet. Choose today or earlier."),
    }

    def __init__(self, latest: datetime.date = LATEST_DAY, **options: Any) -> None:
        self.latest = latest
        limits = {"type": "date", "min": EARLIEST_DAY.isoformat(), "max": latest.isoformat()}
        super().__init__(widget=forms.DateInput(limits, format="%Y-%m-%d"), **options)

    def to_python(self, value: Any) -> datetime.date | None:
        day = super().to_python(ascii_digits(value) if isinstance(value, str) else value)
        if day and self.latest < LATEST_DAY and day > self.latest:
            raise forms.ValidationError(self.error_messages["future"])
        if day and not EARLIEST_DAY <= day <= LATEST_DAY:
            raise forms.ValidationError(self.error_messages["year"])
        return day
