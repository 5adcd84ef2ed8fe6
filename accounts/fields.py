"""Input fields for what an account is made of."""

from collections.abc import Callable
from typing import Any

from django.conf import settings

from accounts.addresses import MAX_ADDRESS_LENGTH, clean_address
from accounts.names import MAX_NAME_LENGTH, clean_name
from accounts.zones import clean_zone
from core.api.inputs import Choice, Text

MAX_PASSWORD_LENGTH = 256


class CleanedText(Text):
    """Text of a limited length that a function turns into its one stored spelling."""

    longest: int
    clean: Callable[[str], str]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=self.longest, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        text = super().to_internal_value(data)
        self.run_validators(text)
        return type(self).clean(text)


class Username(CleanedText):
    longest, clean = MAX_NAME_LENGTH, clean_name


class Address(CleanedText):
    longest, clean = MAX_ADDRESS_LENGTH, clean_address


class TimeZone(CleanedText):
    longest, clean = 64, clean_zone


class Password(Text):
    """Taken as it is typed, spaces and all."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False, **kwargs)


class Language(Choice):
    """A phone's `es-MX` or `es_MX` is `es`."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=[code for code, _name in settings.LANGUAGES], **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, str):
            data = data.replace("_", "-").partition("-")[0]
        return super().to_internal_value(data)
