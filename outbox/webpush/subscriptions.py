"""Turning pushes on and off for a browser, and tying them to its sign-in."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, get_user_model
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from core import destinations, outbound
from core.middleware import Handler
from core.problems import NOT_AUTHENTICATED
from core.ratelimits import RateLimit
from outbox.webpush.models import Subscription

MOST_BROWSERS = 10
TRIES_PER_ACCOUNT = RateLimit("web push subscriptions", 30, timedelta(hours=1))


def subscribe(user_id: str, session: SessionBase, endpoint: str, p256dh: str, auth: str) -> None:
    """A browser serves whoever turned pushes on in it last. Past the limit, the oldest goes."""
    TRIES_PER_ACCOUNT.spend(user_id)
    endpoint = outbound.check_field(endpoint, "/endpoint")
    with transaction.atomic():
        accounts = get_user_model().objects.select_for_update(no_key=True)
        if not accounts.filter(pk=user_id, is_active=True).values("pk"):
            raise NOT_AUTHENTICATED()
        Subscription.objects.filter(session_key=session.session_key).exclude(
            endpoint=endpoint
        ).delete()
        # Notices that wait for the account before are dropped by the carrier.
        browser = Subscription(
            user_id=user_id,
            endpoint=endpoint,
            host=destinations.parse(endpoint).host,
            p256dh=p256dh,
            auth=auth,
            **_binding(session),
        )
        Subscription.objects.bulk_create(
            [browser],
            update_conflicts=True,
            unique_fields=["endpoint"],
            update_fields=["user", "p256dh", "auth", "session_key", "session_hash", "created_at"],
        )
        own = Subscription.objects.filter(user_id=user_id).order_by("-created_at")
        own.filter(pk__in=list(own.values_list("pk", flat=True)[MOST_BROWSERS:])).delete()


def unsubscribe(session: SessionBase) -> None:
    Subscription.objects.filter(session_key=session.session_key or "").delete()


def signed_in(**conditions: Any) -> list[Subscription]:
    """Those whose browsers are still signed in to their accounts, oldest first."""
    found = Subscription.objects.filter(_has_session(), **conditions).select_related("user")
    return [browser for browser in found.order_by("created_at") if _is_bound(browser)]


def prune() -> None:
    Subscription.objects.exclude(_has_session()).delete()
    browsers = Subscription.objects.select_related("user").iterator()
    for browser in [each for each in browsers if not _is_bound(each)]:
        # Unless it has followed its browser to a new session meanwhile.
        Subscription.objects.filter(pk=browser.pk, session_key=browser.session_key).delete()


def follow_session(get_response: Handler) -> Handler:
    """A browser gets a new session with a new password, or when its guest becomes an account.

    Its pushes go on if the account is still the same or the heir. Otherwise they end.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        before, session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""), request.session
        if before.isascii() and before.isalnum() and before != session.session_key:
            _follow(before, session)
        return response

    return middleware


def _follow(before: str, session: SessionBase) -> None:
    browser = Subscription.objects.filter(session_key=before).first()
    if browser is None:
        return
    if browser.user_id != session.get(SESSION_KEY):
        browser.delete()
        return
    if session.session_key is None:
        session.save()
    Subscription.objects.filter(pk=browser.pk, session_key=before).update(**_binding(session))


def _binding(session: SessionBase) -> dict[str, Any]:
    return {"session_key": session.session_key, "session_hash": session[HASH_SESSION_KEY]}


def _has_session() -> Exists:
    return Exists(
        Session.objects.filter(pk=OuterRef("session_key"), expire_date__gt=timezone.now())
    )


def _is_bound(browser: Subscription) -> bool:
    """A new password, a ban and signing out everywhere each change the account's hash."""
    return browser.user.is_active and browser.session_hash == browser.user.get_session_auth_hash()
