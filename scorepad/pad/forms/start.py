"""The names and the date of a new pad."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.engine.errors import BadRules
from games.engine.rules import Rules
from games.web.consumers import Malformed
from games.web.forms import DayField, NameField
from games.web.refusals import explain
from games.web.text import digits, name_key
from scorepad.pad.starting import Start

from .fields import PlayedOnField
from .round import LARGEST_ID


def name_field(number: int, **options: Any) -> NameField:
    field = NameField(label=_("Player %(number)s") % {"number": digits(number)}, **options)
    field.widget.attrs.update(autocomplete="off", autocapitalize="words", enterkeyhint="next")
    return field


def refuse_twins(form: forms.Form, names: dict[str, str]) -> None:
    """Put an error on each field that repeats an earlier name."""
    seen = set()
    for field, name in names.items():
        if name_key(name) in seen:
            form.add_error(field, _("Two players have this name. Add an initial to one."))
        seen.add(name_key(name))


class StartForm(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for number in range(1, MAX_PLAYERS + 1):
            self.fields[f"player_{number}"] = name_field(number, required=False)
        self.fields["played_on"] = PlayedOnField()

    def name_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("player_")]

    def clean(self) -> None:
        typed = {field.name: self.cleaned_data.get(field.name) for field in self.name_fields()}
        names = {field: name for field, name in typed.items() if name}
        if len(names) < MIN_PLAYERS and None not in typed.values():
            first_empty = next(field for field in typed if field not in names)
            self.add_error(first_empty, _("A match needs at least two names."))
        refuse_twins(self, names)
        self.names = list(names.values())


class QueuedStartForm(StartForm):
    """A match that a device has begun. Its date is the device's, whatever the server's is."""

    record = forms.SlugField(max_length=32)
    # As a JSON object.
    rules = forms.CharField(max_length=500)
    first_dealer = forms.IntegerField(min_value=0, max_value=MAX_PLAYERS)
    league = forms.SlugField(required=False)
    earlier = forms.SlugField(required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["played_on"] = DayField()
        for field in self.name_fields():
            self.fields[f"id_of_{field.name}"] = forms.IntegerField(
                required=False, min_value=1, max_value=LARGEST_ID
            )

    def clean_rules(self) -> Rules:
        try:
            return Rules.from_dict({**json.loads(self.cleaned_data["rules"])})
        except BadRules as error:
            raise forms.ValidationError(explain(error)) from None
        except (ValueError, TypeError):
            raise forms.ValidationError(str(Malformed())) from None

    def start(self, slug: str) -> Start:
        data = self.cleaned_data
        seated = [field.name for field in self.name_fields() if data[field.name]]
        players = [(data[name], data[f"id_of_{name}"]) for name in seated]
        details = {name: data[name] for name in ("played_on", "first_dealer", "league", "earlier")}
        return Start(slug, data["record"], players, data["rules"], **details)
