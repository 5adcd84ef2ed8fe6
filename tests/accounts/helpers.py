from django.utils import timezone
from rest_framework.test import APIClient

from accounts.actions import tokens
from accounts.models import User

PASSWORD = "correct horse battery staple"


class JsonClient(APIClient):
    def __init__(self, token=None, **defaults):
        super().__init__(**defaults)
        self.default_format, self.token = "json", token
        if token:
            self.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")


def make_user(name, verified=True, password=PASSWORD, **fields):
    """An account at NAME@example.org, made without any mail being sent."""
    defaults = {
        "email": f"{name}@example.org",
        "email_verified_at": timezone.now() if verified else None,
    }
    user = User(username=name, **defaults | fields)
    user.set_password(password)
    user.save()
    return user


def api_for(user=None):
    """A client that sends JSON, with a real token (`.token`) unless there is no user."""
    return JsonClient(user and tokens.issue(User.objects.get(pk=user.pk)))
