"""What a page's script asks and tells about its browser's pushes, and the settings' section."""

from typing import Any

from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from rest_framework.serializers import ValidationError

from core.api.inputs import Input, Text
from core.problems import NOT_AUTHENTICATED, Problem
from core.registries import badge_of
from core.web.pages import Refusal, page, posted
from outbox.kinds import Person
from outbox.webpush import protocol, subscriptions

AUTH_BYTES = 16
UNCOMPRESSED_KEY_BYTES = 65


class NewSubscription(Input):
    endpoint = Text()
    p256dh = Text(max_length=88)
    auth = Text(max_length=24)

    def validate_p256dh(self, text: str) -> str:
        raw = _key(text, UNCOMPRESSED_KEY_BYTES)
        try:
            EllipticCurvePublicKey.from_encoded_point(protocol.CURVE, raw)
        except ValueError:
            raise _bad_key() from None
        return protocol.encoded(raw)

    def validate_auth(self, text: str) -> str:
        return protocol.encoded(_key(text, AUTH_BYTES))


def _key(text: str, length: int) -> bytes:
    try:
        raw = protocol.decoded(text)
    except ValueError:
        raise _bad_key() from None
    if len(raw) != length:
        raise _bad_key()
    return raw


def _bad_key() -> ValidationError:
    return ValidationError(_("The browser sent a key that Web Push cannot use."))


@page
@never_cache
def this_browser(request: HttpRequest) -> HttpResponse:
    """POST turns pushes on, or off with `do=off`. The answer says how things stand."""
    try:
        if request.method == "POST":
            _change(request)
    except Problem as problem:
        refusal = Refusal(problem, {})
        return JsonResponse({"detail": " ".join(refusal.details)}, status=refusal.status)
    return JsonResponse(_state(request))


def _change(request: HttpRequest) -> None:
    if not request.user.is_authenticated:
        raise NOT_AUTHENTICATED(_("You have been signed out. Sign in and try again."))
    if request.POST.get("do") == "off":
        subscriptions.unsubscribe(request.session)
    else:
        fields = NewSubscription.read(posted(request, "endpoint", "p256dh", "auth"))
        subscriptions.subscribe(request.user.pk, request.session, **fields)


def _state(request: HttpRequest) -> dict[str, Any]:
    user = request.user
    own = user.is_authenticated and subscriptions.signed_in(
        user_id=user.pk, session_key=request.session.session_key
    )
    return {
        "server_key": protocol.public_key(),
        "csrf_token": get_token(request),
        "browser_key": own[0].p256dh if own else None,
        "badge": badge_of(user) if own else 0,
    }


def settings_section(user: Person) -> str:
    count = len(subscriptions.signed_in(user_id=user.id))
    return render_to_string("webpush/section.html", {"count": count})
