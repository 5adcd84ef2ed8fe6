"""Signing up, in and out."""

from django.utils.translation import get_language
from drf_spectacular.utils import extend_schema
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import inputs
from accounts.actions import passwords, tokens
from accounts.actions.sign_in import sign_in
from accounts.actions.sign_up import sign_up
from accounts.api import shapes
from accounts.authentication import current_token, signed_in
from accounts.limits import client_of
from accounts.models import User
from accounts.profile import profile, token_entry
from core.api.endpoints import read_body, read_query
from core.api.paging import PageQuery, newest_first


class OpenView(APIView):
    """Ignores any token: an app may still be sending one that has expired."""

    authentication_classes = permission_classes = ()


def _signed_in_as(user: User, device: str) -> Response:
    return Response({"token": tokens.issue(user, device), "user": profile(user)}, 201)


class Accounts(OpenView):
    @extend_schema(operation_id="sign_up", request=inputs.SignUp, responses={201: shapes.SignedIn})
    def post(self, request: Request) -> Response:
        """Make an account. It can play at once; a mail follows to verify its address.

        Problems: `invalid`, `username_taken`, `rate_limited`.
        """
        body = {"language": get_language()} | read_body(request, inputs.SignUp)
        device = body.pop("device", "")
        return _signed_in_as(sign_up(**body, client=client_of(request)), device)


class Tokens(APIView):
    """Like an OpenView for POST alone."""

    def get_authenticators(self) -> list[BaseAuthentication]:
        return [] if self._signs_in() else super().get_authenticators()

    def check_permissions(self, request: Request) -> None:
        if not self._signs_in():
            super().check_permissions(request)

    def _signs_in(self) -> bool:
        # The schema generator has a view without a request.
        return getattr(self.request, "method", None) == "POST"

    @extend_schema(
        operation_id="sign_in", request=inputs.SignIn, responses={201: shapes.SignedIn}, auth=[]
    )
    def post(self, request: Request) -> Response:
        """Get a token for this device.

        Problems: `invalid`, `invalid_credentials`, `account_deactivated`, `rate_limited`.
        """
        body = read_body(request, inputs.SignIn)
        device = body.pop("device", "")
        return _signed_in_as(sign_in(**body, client=client_of(request)), device)

    @extend_schema(operation_id="list_tokens", parameters=[PageQuery], responses=shapes.TokenPage)
    def get(self, request: Request) -> Response:
        """The signed-in devices, newest first.

        Problems: `invalid`.
        """
        mine = tokens.live().filter(user=signed_in(request))
        page = newest_first(mine, "created_at", **read_query(request, PageQuery))
        return Response(page.of([token_entry(t, current_token(request)) for t in page.items]))


class CurrentToken(APIView):
    @extend_schema(operation_id="sign_out", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Sign this device out."""
        tokens.revoke(signed_in(request), current_token(request).pk)
        return Response(status=204)


class OneToken(APIView):
    @extend_schema(operation_id="revoke_token", responses={204: None})
    def delete(self, request: Request, token_id: str) -> Response:
        """Sign one device out.

        Problems: `not_found`.
        """
        tokens.revoke(signed_in(request), token_id)
        return Response(status=204)


class PasswordResets(OpenView):
    @extend_schema(
        operation_id="request_password_reset", request=inputs.ResetRequest, responses={204: None}
    )
    def post(self, request: Request) -> Response:
        """Mail a link for setting a password. The answer is the same for an unknown address.

        Problems: `invalid`, `rate_limited`.
        """
        body = read_body(request, inputs.ResetRequest)
        passwords.request_reset(**body, client=client_of(request))
        return Response(status=204)


class PasswordResetConfirmation(OpenView):
    @extend_schema(
        operation_id="reset_password", request=inputs.Reset, responses={201: shapes.SignedIn}
    )
    def post(self, request: Request) -> Response:
        """Set the password with the mailed key, verify the address, and end all other sign-ins.

        Problems: `invalid`, `invalid_key`, `email_taken`.
        """
        body = read_body(request, inputs.Reset)
        device = body.pop("device", "")
        return _signed_in_as(passwords.reset_password(**body), device)
