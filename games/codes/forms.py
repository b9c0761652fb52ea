from django import forms
from django.utils.translation import gettext_lazy as _

from .spelling import ALPHABET, LENGTH, as_meant

TYPED_AS_IT_IS = {
    "class": "code-box",
    "dir": "ltr",
    "autofocus": True,
    "autocomplete": "off",
    "autocapitalize": "characters",
    "autocorrect": "off",
    "spellcheck": "false",
    "enterkeyhint": "go",
}


class CodeForm(forms.Form):
    code = forms.CharField(label=_("Code"), max_length=40, widget=forms.TextInput(TYPED_AS_IT_IS))

    def clean_code(self) -> str:
        """What could not be a code is no guess, and is not counted as one."""
        text = as_meant(self.cleaned_data["code"])
        if not text.isascii():
            raise forms.ValidationError(_("A code has only English letters and digits."))
        if len(text) != LENGTH:
            raise forms.ValidationError(_("A code has six letters and digits."))
        if stray := [char for char in text if char not in ALPHABET]:
            raise forms.ValidationError(
                _("No code has “%(character)s” in it. Look at it again."),
                params={"character": stray[0]},
            )
        return text


class AnswerForm(forms.Form):
    transfer = forms.IntegerField()
    allow = forms.BooleanField(required=False)
