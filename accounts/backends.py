from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts.actions.sign_in import sign_in
from accounts.models import User
from core.middleware import client_of
from core.problems import RATE_LIMITED, Problem


class SignInBackend(ModelBackend):
    """Puts Django's own sign-in forms, such as the admin's, under the same rules and limits."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        if username is None or password is None:
            return None
        try:
            return sign_in(username, password, client=client_of(request) if request else "")
        except Problem as problem:
            if problem.type is RATE_LIMITED:
                raise
            return None
