"""A subscription, as a browser describes it."""

import base64

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.translation import gettext_lazy as _

from . import services
from .models import ENDPOINT_LENGTH

UNREADABLE = _("This browser’s keys for notifications could not be read.")


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=ENDPOINT_LENGTH)
    # 65 and 16 bytes, in base64url.
    p256dh = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?\Z", error_messages={"invalid": UNREADABLE})
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?\Z", error_messages={"invalid": UNREADABLE})

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not services.is_known(endpoint):
            raise forms.ValidationError(
                _(
                    "This browser’s notification service is not one that we send to. "
                    "Try Chrome, Edge, Firefox or Safari."
                )
            )
        return endpoint

    def clean_p256dh(self) -> str:
        text: str = self.cleaned_data["p256dh"]
        try:
            point = base64.urlsafe_b64decode(text + "=")
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise forms.ValidationError(UNREADABLE) from None
        return text
