from django.db import models

from accounts.models import Token

MAX_REGISTRATION_LENGTH = 1024


class Device(models.Model):
    """Where one sign-in gets its pushes. It ends with that sign-in."""

    sign_in = models.OneToOneField(Token, models.CASCADE, related_name="push")
    registration_token = models.CharField(max_length=MAX_REGISTRATION_LENGTH, unique=True)

    def __str__(self) -> str:
        return f"Device of {self.sign_in_id}"
