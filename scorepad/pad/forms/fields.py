"""Fields that read numbers, dates and hands as people type them."""

import datetime
import re
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.record_json import MAX_TOTAL
from games.web.forms import DayField, latest_today
from games.web.refusals import Refused
from games.web.text import ascii_digits, tidy
from scorepad.pad.hands import MAX_LENGTH, Hand, read_hand

# A comma before exactly three digits may as well mark thousands, so it is refused.
DECIMAL_MARK = re.compile(r"٫|[,،](?!\d{3}$)")


class PlayedOnField(DayField):
    """Left empty, it keeps the day that it was shown with."""

    default_error_messages = {"year": _("That is too long ago. Check the year.")}

    def __init__(self, initial: datetime.date | None = None) -> None:
        day = initial or timezone.localdate()
        super().__init__(
            max(latest_today(), day), label=_("Played on"), initial=day, required=False
        )

    def to_python(self, value: Any) -> datetime.date:
        return super().to_python(value) or self.initial


class HandField(forms.Field):
    def clean(self, value: Any) -> Hand:
        if len(value or "") > MAX_LENGTH:
            raise forms.ValidationError(_("That is too long for one hand."))
        try:
            return read_hand(value or "")
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class TotalInput(forms.TextInput):
    template_name = "pad/total_input.html"


class TotalField(forms.FloatField):
    """A final total. Other scorers' totals may be negative or have a fraction."""

    widget = TotalInput(
        {"inputmode": "decimal", "dir": "ltr", "autocomplete": "off", "enterkeyhint": "next"}
    )
    default_error_messages = {"invalid": _("Enter a number, such as 180, -15 or 12.5.")}

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=-MAX_TOTAL, max_value=MAX_TOTAL, required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return int(value) if isinstance(value, float) and value.is_integer() else value

    def to_python(self, value: Any) -> Any:
        text = tidy(ascii_digits(value or "")).replace("–", "-")
        return super().to_python(DECIMAL_MARK.sub(".", text))
