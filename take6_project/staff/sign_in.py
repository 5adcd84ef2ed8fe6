from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm

from accounts.addresses import MAX_ADDRESS_LENGTH


class SignInForm(AdminAuthenticationForm):
    """`accounts.backends` counts its guesses together with those at the API and the pages."""

    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": "The login or the password is wrong, or the account is not staff.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Django's field is as long as a name, and an address can be longer.
        widget = forms.TextInput(
            {"autofocus": True, "autocapitalize": "none", "autocomplete": "username"}
        )
        self.fields["username"] = forms.CharField(
            label="Name or address", max_length=MAX_ADDRESS_LENGTH, widget=widget
        )
