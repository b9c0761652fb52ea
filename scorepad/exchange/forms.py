from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django import forms
from django.core.validators import ProhibitNullCharactersValidator
from django.utils.translation import gettext_lazy as _

from games.accounts.forms import OwnPasswordField
from games.accounts.models import User
from games.web.forms import NameField, WholeNumberField
from games.web.text import tidy
from scorepad.leagues.models.league import NAME_LENGTH

from .importing import saved_league
from .importing.decisions import Decisions, Verdict
from .reading import limits
from .reading.cells.dates import ORDERS
from .reading.understood import JOINS, Role, Unreadable


class ContentField(forms.FileField):
    """Gives the file's name and bytes."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.widget.attrs["data-most-bytes"] = limits.MAX_BYTES

    def clean(self, data: Any, initial: Any = None) -> tuple[str, bytes] | None:
        file = super().clean(data, initial)
        if not file:
            return None
        try:
            limits.check_bytes(file.size)
        except Unreadable as problem:
            raise forms.ValidationError(str(problem)) from None
        return tidy(file.name)[-100:], file.read()


class UploadForm(forms.Form):
    file = ContentField(label=_("Choose a file, or drop it here"), required=False)
    cells = forms.CharField(
        label=_("Cells copied from a spreadsheet, with the row of names"),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 6, "dir": "auto", "wrap": "off"}),
    )

    def clean(self) -> None:
        cells = self.cleaned_data.get("cells", "")
        if not self.errors and not self.cleaned_data["file"] and not cells.strip():
            self.add_error("file", _("Choose a file, or paste some cells."))

    def named_content(self) -> tuple[str, bytes]:
        # The last line of a paste is whole, whether or not it ends in a line break.
        return self.cleaned_data["file"] or ("", f"{self.cleaned_data['cells']}\n".encode())


def _one_of(*answers: str) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(answer, answer) for answer in answers], required=False)


class ChoiceForm(forms.Form):
    """One change to how a file is imported. `key` is the column, name or row that it is about."""

    VALUES: dict[str, Callable[[], forms.Field]] = {
        "encoding": lambda: forms.RegexField(r"^[\w-]{0,20}$", required=False),
        "game": lambda: forms.CharField(max_length=200),
        "header_row": lambda: WholeNumberField(min_value=1, max_value=9999, required=False),
        "names_run": lambda: _one_of("across", "down"),
        "dates": lambda: _one_of(*ORDERS),
        "year": lambda: WholeNumberField(min_value=1300, max_value=2100),
        "day": forms.DateField,
        "decimal": lambda: _one_of("point", "comma"),
        "cells": lambda: _one_of("scores", "places", "wins", "winners"),
        "lowest_wins": lambda: forms.BooleanField(required=False),
        "seasons": lambda: forms.BooleanField(required=False),
        "again": lambda: forms.BooleanField(required=False),
        "roles": lambda: forms.ChoiceField(choices=[(role, role) for role in Role]),
        "verdicts": lambda: forms.ChoiceField(choices=[(each, each) for each in Verdict]),
        "joins": lambda: forms.ChoiceField(choices=[(way, way) for way in JOINS]),
        "names": NameField,
        "sheets": lambda: forms.Field(
            widget=forms.MultipleHiddenInput,
            required=False,
            validators=[lambda names: ProhibitNullCharactersValidator()("".join(names))],
        ),
        "row": lambda: _one_of("skip", "keep"),
        "reset": _one_of,
    }

    option = forms.ChoiceField(choices=[(option, option) for option in VALUES])
    key = forms.CharField(required=False, max_length=300, strip=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        if make_field := self.VALUES.get(data.get("option")):
            self.fields["value"] = make_field()

    def applied_to(self, stored: dict[str, Any]) -> dict[str, Any]:
        option, key, value = (self.cleaned_data[name] for name in ("option", "key", "value"))
        choices = asdict(Decisions(**stored))
        if option == "reset":
            return {}
        if option == "row":
            skipped = key in choices["skip"]
            for name in ("skip", "keep"):
                choices[name] = [other for other in choices[name] if other != key]
            if not (skipped and value == "keep") and value:
                choices[value].append(key)
        elif isinstance(choices[option], dict):
            choices[option][key] = value
        else:
            choices[option] = value.isoformat() if option == "day" else value
        if option == "names_run":
            choices["header_row"] = None
        return {name: value for name, value in choices.items() if value}


class RestoreForm(forms.Form):
    file = ContentField(label=_("The league’s file (zip)"))
    name = NameField(
        label=_("Name on this server"),
        help_text=_("Leave it empty to keep the name that the league had."),
        max_length=NAME_LENGTH,
        required=False,
    )

    def clean(self) -> None:
        if self.errors:
            return
        try:
            saved = saved_league.read_settings(self.cleaned_data["file"][1])
        except Unreadable as problem:
            self.add_error("file", str(problem))
        else:
            self.cleaned_data["name"] = self.cleaned_data["name"] or saved.name


class DeleteAccountForm(forms.Form):
    leave_leagues = forms.BooleanField(label=_("Leave those leagues without an organiser"))

    def __init__(self, user: User, data: Any, *, organises_alone: bool) -> None:
        super().__init__(data)
        if not organises_alone:
            del self.fields["leave_leagues"]
        if not user.is_guest:
            self.fields["password"] = OwnPasswordField(user)
