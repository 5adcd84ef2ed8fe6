from typing import cast

from rest_framework.request import Request

from accounts.models import User


def signed_in(request: Request) -> User:
    """The account behind a request to a route that needs a token."""
    return cast(User, request.user)
