import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from anymail.exceptions import AnymailConfigurationError
from anymail.urls import urlpatterns as webhooks
from django.conf import settings
from django.http import Http404, HttpRequest
from django.urls import URLPattern, include, path
from django.utils.translation import gettext as _

from core.problems import INVALID
from outbox.mail.unsubscribe import unsubscribe_page

logger = logging.getLogger(__name__)

UNREADABLE = (AnymailConfigurationError, AttributeError, LookupError, TypeError, ValueError)


def only_with_a_secret(view: Callable[..., Any]) -> Callable[..., Any]:
    """Without a secret Anymail would believe anyone, so then its webhooks do not exist."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any) -> Any:
        if not settings.ANYMAIL.get("WEBHOOK_SECRET"):
            raise Http404
        try:
            return view(request, *args)
        except UNREADABLE:
            # Anymail trusts the shape of what an authenticated caller sends.
            logger.exception("Could not read a provider's webhook call")
            raise INVALID(_("This is not what that provider's webhook sends.")) from None

    return guarded


guarded_webhooks = [
    URLPattern(hook.pattern, only_with_a_secret(hook.callback), name=hook.name) for hook in webhooks
]

urlpatterns = [
    path("unsubscribe/<str:token>", unsubscribe_page, name="unsubscribe"),
    path("anymail/", include(guarded_webhooks)),
]
