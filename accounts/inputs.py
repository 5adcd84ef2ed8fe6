"""What the actions take. The API and the pages both read their input with these."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.utils.serializer_helpers import BindingDict

from accounts.fields import Address, ClockTime, Code, Language, Moment, Password, TimeZone, Username
from core.addresses import MAX_ADDRESS_LENGTH
from core.api.inputs import Choice, Flag, Input, Many, Text, cleared
from outbox import kinds
from outbox.channels import CHANNELS

CLEARABLE = ("away_from", "away_until", "digest_at", "quiet_hours")


def _device() -> Text:
    help_text = "A name for this device in `GET /tokens`."
    return Text(required=False, allow_blank=True, max_length=100, help_text=help_text)


def _code() -> Code:
    help_text = "For an account with no password: one from `POST /sign-in-codes`."
    return Code(required=False, allow_blank=True, help_text=help_text)


def _terms() -> Flag:
    return Flag(required=False, help_text="true if the player has accepted the page `/terms`.")


class NewGuest(Input):
    username = Username(
        required=False, allow_blank=True, help_text="By default, one like `Guest 4821`."
    )
    language = Language(required=False, help_text="By default, by `Accept-Language`.")
    time_zone = TimeZone(required=False, help_text="An IANA name. UTC by default.")
    device = _device()
    accept_terms = _terms()


class CodeRequest(Input):
    email = Address()


class CodeSignIn(Input):
    email = Address()
    code = Code(help_text="The 8 digits. Spaces and dashes are ignored.")
    username = Username(required=False, allow_blank=True, help_text="Of a new account.")
    language = Language(
        required=False, help_text="Of a new account. By default, by `Accept-Language`."
    )
    time_zone = TimeZone(required=False, help_text="Of a new account. A guest keeps its own.")
    password = Password(required=False, help_text="After `address_claimed`: that account's.")
    new_account = Flag(required=False, help_text="After `address_claimed`: true passes it over.")
    device = _device()
    accept_terms = _terms()


class SignUp(Input):
    username = Username(help_text="Letters and digits, with spaces and `. _ - '`. Others see it.")
    email = Address()
    password = Password(help_text="At least 8 characters, and not a common one.")
    language = Language(required=False, help_text="Of mail. By default, by `Accept-Language`.")
    time_zone = TimeZone(required=False, help_text="An IANA name. UTC by default.")
    device = _device()
    accept_terms = _terms()


class SignIn(Input):
    login = Text(max_length=MAX_ADDRESS_LENGTH, help_text="A user name or a verified address.")
    password = Password()
    device = _device()


def _other_password() -> Password:
    return Password(
        required=False,
        allow_blank=True,
        help_text="After `email_taken`: the other account's password, to merge the two.",
    )


class Verification(Input):
    key = Text(max_length=500, help_text="What follows `/verify-email/` in the mailed link.")
    other_password = _other_password()


class ResetRequest(Input):
    email = Address()
    username = Text(
        required=False,
        allow_blank=True,
        max_length=MAX_ADDRESS_LENGTH,
        help_text="Picks one of several accounts that have this address, all unverified.",
    )


class Reset(Input):
    key = Text(max_length=500, help_text="What follows `/reset-password/` in the mailed link.")
    password = Password()
    other_password = _other_password()
    device = _device()


class PasswordChange(Input):
    current_password = Password(required=False, help_text="If the account has one.")
    new_password = Password()
    code = _code()


class AddressChange(Input):
    email = Address()
    password = Password(required=False, help_text="If the account has one.")
    code = _code()


class Deletion(Input):
    password = Password(required=False, allow_blank=True, help_text="If the account has one.")
    code = _code()


class NewProgram(Input):
    username = Username(help_text="Like any account's name. Others see it, and invite it by it.")


class NewBlock(Input):
    username = Text(required=False, max_length=MAX_ADDRESS_LENGTH)
    user_id = Text(required=False, max_length=64, help_text="Instead of `username`.")


class Switches(Input):
    """Kinds of notice to turn on or off. Those left out stay as they are."""

    @property
    def fields(self) -> BindingDict:
        """Not cached, since apps register their kinds."""
        fields = BindingDict(self)
        fields.update({name: Flag(required=False) for name in kinds.optional()})
        return fields


class QuietHours(Input):
    """By the clock in the account's time zone. They may span midnight."""

    start = ClockTime(help_text="Like 22:00.")
    end = ClockTime(help_text="Like 08:00.")

    def validate(self, attrs: Any) -> Any:
        if attrs["start"] == attrs["end"]:
            raise serializers.ValidationError(
                _("Quiet hours must start and end at different times.")
            )
        return attrs


class ProfileChange(Input):
    username = Username(required=False)
    language = Language(required=False)
    time_zone = TimeZone(required=False)
    away_from = Moment(
        required=False, allow_null=True, help_text="Books a vacation ahead. null starts it now."
    )
    away_until = Moment(
        required=False, allow_null=True, help_text="null ends or cancels a vacation."
    )
    digest_at = ClockTime(
        required=False,
        allow_null=True,
        help_text="Like 18:00: one mail a day for all my games. null is a mail for each turn.",
    )
    receipts = Flag(required=False, help_text="Whether a move by mail gets a receipt.")
    quiet_hours = QuietHours(required=False, allow_null=True)
    resume_mail = Flag(required=False, help_text="true turns suspended or stopped mail on again.")
    accept_terms = _terms()
    clear = Many(
        child=Choice(CLEARABLE),
        max_length=20,
        required=False,
        help_text="Settings to empty, for a client that cannot send null.",
    )

    def get_fields(self) -> dict[str, Any]:
        switches = {f"{channel}_kinds": Switches(required=False) for channel in CHANNELS}
        return super().get_fields() | switches

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return cleared(attrs)
