"""The link in every optional mail that stops such mail, without signing in.

For an account it switches off game mail. For an unverified address it joins the refusal list.
"""

from dataclasses import dataclass

from django.contrib.auth import get_user_model
from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from core.links import absolute
from outbox import kinds, preferences
from outbox.kinds import Recipient
from outbox.mail import addresses
from outbox.models import Refusal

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
        if self.user_id:
            preferences.switch(self.user_id, mail=dict.fromkeys(kinds.optional(), wanted))
        elif wanted:
            Refusal.objects.filter(digest=self.digest).delete()
        else:
            Refusal.objects.get_or_create(digest=self.digest)


def link(to: Recipient) -> str:
    digest = addresses.digest(to.address)
    name = f"{to.user.id}.{digest[:8]}" if to.user and to.verified else f".{digest}"
    return absolute("unsubscribe", Signer(salt=SALT, sep=".").sign(name))


def subscriber_of(token: str) -> Subscriber | None:
    """None for a forged link, and for one sent to an address that the account has left."""
    try:
        user_id, _dot, digest = Signer(salt=SALT, sep=".").unsign(token).partition(".")
    except BadSignature:
        return None
    if user_id:
        user = get_user_model().objects.filter(pk=user_id, is_active=True).first()
        if user is None or not addresses.digest(user.email).startswith(digest):
            return None
    return Subscriber(user_id, digest)


# The token is the proof: a mail provider's one-click POST (RFC 8058) brings no cookie.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe_page(request: HttpRequest, token: str) -> HttpResponse:
    """Scanners open every link, so only a POST changes anything."""
    subscriber = subscriber_of(token)
    if subscriber is None:
        raise Http404
    if request.method == "POST":
        subscriber.subscribe("undo" in request.POST)
    context = {"subscriber": subscriber, "changed": request.method == "POST"}
    return render(request, "outbox/unsubscribe.html", context)
