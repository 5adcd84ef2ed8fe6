"""The signed-in account."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import inputs
from accounts.actions import verification
from accounts.actions.deletion import delete_account
from accounts.actions.passwords import change_password
from accounts.actions.settings import update_profile
from accounts.api.shapes import Profile
from accounts.authentication import current_token, signed_in
from accounts.profile import profile
from core.api.endpoints import read_body


class Me(APIView):
    @extend_schema(operation_id="get_me", responses=Profile)
    def get(self, request: Request) -> Response:
        """My profile and preferences, and why mail is not arriving if it is not."""
        return Response(profile(signed_in(request)))

    @extend_schema(operation_id="update_me", request=inputs.ProfileChange, responses=Profile)
    def patch(self, request: Request) -> Response:
        """Change the given fields: all of them, or none.

        Problems: `invalid`, `username_taken`, `vacation_too_long`, `rate_limited`.
        """
        user = signed_in(request)
        with timezone.override(user.time_zone):
            changes = read_body(request, inputs.ProfileChange)
        update_profile(user, changes)
        return Response(profile(user))


class MyPassword(APIView):
    @extend_schema(
        operation_id="change_password", request=inputs.PasswordChange, responses={204: None}
    )
    def post(self, request: Request) -> Response:
        """Change my password, and sign every other device out.

        Problems: `invalid`, `wrong_password`, `no_password`, `rate_limited`.
        """
        body = read_body(request, inputs.PasswordChange)
        change_password(signed_in(request), **body, keep=current_token(request))
        return Response(status=204)


class MyAddress(APIView):
    @extend_schema(operation_id="change_email", request=inputs.AddressChange, responses=Profile)
    def post(self, request: Request) -> Response:
        """Move to another address once it is verified. Naming the present one calls that off.

        Problems: `invalid`, `wrong_password`, `no_password`, `rate_limited`.
        """
        user = signed_in(request)
        verification.change_address(user, **read_body(request, inputs.AddressChange))
        return Response(profile(user))


class VerificationMail(APIView):
    @extend_schema(operation_id="resend_verification", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Send the verification mail again, if an address waits for one.

        Problems: `rate_limited`.
        """
        verification.resend_verification(signed_in(request))
        return Response(status=204)


class EmailVerifications(APIView):
    @extend_schema(operation_id="verify_email", request=inputs.Verification, responses=Profile)
    def post(self, request: Request) -> Response:
        """Verify my address with the mailed key. Repeating it succeeds.

        Problems: `invalid`, `invalid_key`, `wrong_account`, `email_taken`.
        """
        user = signed_in(request)
        verification.verify(user, **read_body(request, inputs.Verification))
        return Response(profile(user))


class MyDeletion(APIView):
    @extend_schema(operation_id="delete_account", request=inputs.Deletion, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete my account for good. I resign my games; the others keep them, without my name.

        Problems: `invalid`, `wrong_password`, `rate_limited`.
        """
        delete_account(signed_in(request), **read_body(request, inputs.Deletion))
        return Response(status=204)
