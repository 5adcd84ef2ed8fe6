from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from accounts.models import User, normal_password
from core.problems import INVALID, FieldError


def require_strong(password: str, user: User, pointer: str = "/password") -> None:
    try:
        validate_password(normal_password(password), user)
    except ValidationError as refusal:
        errors = [
            FieldError(pointer, error.code or "invalid", error.messages[0])
            for error in refusal.error_list
        ]
        raise INVALID.in_fields(errors) from None
