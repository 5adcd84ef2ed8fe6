"""The link in every optional mail that stops such mail, without signing in.

For an account it switches off game mail. For an unverified address it joins the refusal list.
"""

from dataclasses import dataclass

from django.contrib.auth import get_user_model
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from core.links import absolute
from outbox import kinds, notices, preferences
from outbox.kinds import Recipient
from outbox.mail import addresses
from outbox.models import MAIL, Refusal

SALT = "unsubscribe"


@dataclass(frozen=True)
class Subscriber:
    """An account, or else the digest of an unverified address."""

    user_id: str
    digest: str

    @property
    def subscribed(self) -> bool:
        if self.user_id:
            return any(preferences.of(self.user_id).kinds["mail"].values())
        return not Refusal.objects.filter(digest=self.digest).exists()

    def subscribe(self, wanted: bool) -> None:
        if self.user_id and wanted:
            preferences.resume(self.user_id, MAIL)
            notices.catch_up(self.user_id)
        elif self.user_id:
            preferences.switch(self.user_id, mail=dict.fromkeys(kinds.optional(), False))
        elif wanted:
            Refusal.objects.filter(digest=self.digest).delete()
        else:
            Refusal.objects.get_or_create(digest=self.digest)


def link(to: Recipient) -> str:
    digest = addresses.digest(to.address)
    name = f"{to.user.id}.{digest[:8]}" if to.user and to.verified else f".{digest}"
    return absolute("unsubscribe", Signer(salt=SALT, sep=".").sign(f"{name}.{to.language}"))


def subscriber_of(token: str) -> Subscriber | None:
    """None for a forged link, and for one sent to an address that the account has left."""
    user_id, digest, _language = _read(token)
    if not digest:
        return None
    if user_id:
        user = get_user_model().objects.filter(pk=user_id, is_active=True).first()
        if user is None or not addresses.digest(user.email).startswith(digest):
            return None
    return Subscriber(user_id, digest)


def _read(token: str) -> tuple[str, str, str]:
    """The account, the digest and the mail's language, which older links lack."""
    try:
        user_id, _dot, rest = Signer(salt=SALT, sep=".").unsign(token).partition(".")
    except BadSignature:
        return "", "", ""
    digest, _dot, language = rest.partition(".")
    return user_id, digest, language


# The token is the proof: a mail provider's one-click POST (RFC 8058) brings no cookie.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe_page(request: HttpRequest, token: str) -> HttpResponse:
    """Scanners open every link, so only a POST changes anything."""
    subscriber = subscriber_of(token)
    if subscriber and request.method == "POST":
        subscriber.subscribe("undo" in request.POST)
    context = {"subscriber": subscriber, "changed": request.method == "POST"}
    _user_id, _digest, language = _read(token)
    status = 200 if subscriber else 404
    with translation.override(language or translation.get_language()):
        return render(request, "outbox/unsubscribe.html", context, status=status)
