"""What the actions take. The API and the pages both read their input with these."""

from accounts.addresses import MAX_ADDRESS_LENGTH
from accounts.fields import Address, Language, Password, TimeZone, Username
from core.api.inputs import Input, Text


def _device() -> Text:
    help_text = "A name for this device in `GET /tokens`."
    return Text(required=False, allow_blank=True, max_length=100, help_text=help_text)


class SignUp(Input):
    username = Username(help_text="Letters and digits, with spaces and `. _ - '`. Others see it.")
    email = Address()
    password = Password(help_text="At least 8 characters, and not a common one.")
    language = Language(required=False, help_text="Of mail. By default, by `Accept-Language`.")
    time_zone = TimeZone(required=False, help_text="An IANA name. UTC by default.")
    device = _device()


class SignIn(Input):
    login = Text(max_length=MAX_ADDRESS_LENGTH, help_text="A user name or a verified address.")
    password = Password()
    device = _device()
