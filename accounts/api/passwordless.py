"""The ways in that need no password: as a guest, and by a mailed code."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import get_language
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import inputs
from accounts.actions import codes, guests
from accounts.actions.sign_up import sign_in_by_code
from accounts.api.sessions import OpenView, SignedInDict, signed_in_as
from accounts.authentication import guest_behind
from accounts.models import User
from accounts.problems import ADDRESS_CLAIMED, INVALID_KEY, USERNAME_TAKEN, WRONG_PASSWORD
from core.api import idempotency
from core.api.endpoints import read_body
from core.api.schema import route
from core.middleware import client_of

# A repeated key is answered with a token, so it is a credential for as long as it is honoured.
RETRIES_WITHIN = timedelta(minutes=10)
UNGUESSABLE_KEY_LENGTH = 20


class Guests(OpenView):
    @route(
        "create_guest",
        {201: SignedInDict},
        [USERNAME_TAKEN],
        request=inputs.NewGuest,
        parameters=[idempotency.KEY_PARAMETER],
    )
    def post(self, request: Request) -> Response:
        """Make an account with no address and no password, which can play at once.

        Its token is the only way in. Send that token along when the player signs up or in, and
        the guest's games are kept.
        """
        asked, client = read_body(request, inputs.NewGuest), client_of(request)
        body = {"language": get_language()} | asked
        device = body.pop("device", "")
        if len(request.headers.get(idempotency.HEADER, "")) < UNGUESSABLE_KEY_LENGTH:
            asked["client"] = client  # a stranger who picks the same key must not get this guest
        guest = idempotency.once(
            request,
            asked,
            lambda: guests.create_guest(**body, client=client),
            lambda made: made.pk,
            _fresh_guest,
        )
        return signed_in_as(guest, device)


def _fresh_guest(user_id: str) -> User:
    recent = User.objects.filter(is_active=True, joined_at__gt=timezone.now() - RETRIES_WITHIN)
    user = recent.filter(pk=user_id).first()
    if user is None or not user.is_guest:
        raise idempotency.KEY_REUSED()
    return user


class SignInCodes(OpenView):
    @route("request_sign_in_code", {204: None}, request=inputs.CodeRequest)
    def post(self, request: Request) -> Response:
        """Mail a code of 8 digits. The answer is the same for an unknown address.

        It signs in, or confirms a step for an account with no password. It ends any earlier code.
        """
        email = read_body(request, inputs.CodeRequest)["email"]
        codes.request_code(email, get_language(), client=client_of(request))
        return Response(status=204)


class SignInCodeConfirmation(OpenView):
    @route(
        "sign_in_by_code",
        {201: SignedInDict},
        [INVALID_KEY, USERNAME_TAKEN, ADDRESS_CLAIMED, WRONG_PASSWORD],
        request=inputs.CodeSignIn,
    )
    def post(self, request: Request) -> Response:
        """Get a token for the account that has verified this address, or for a new one.

        If the request carries a guest's token, that token ends and the guest's games come along.
        """
        body = {"language": get_language()} | read_body(request, inputs.CodeSignIn)
        device, guest = body.pop("device", ""), guest_behind(request)
        user = sign_in_by_code(**body, client=client_of(request), guest=guest)
        return signed_in_as(user, device, guest)
