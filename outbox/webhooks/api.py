"""An account's hooks in the API. The functions serve a group's routes too."""

from collections.abc import Callable
from typing import cast

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.api.endpoints import read_body, read_query
from core.api.idempotency import KEY_PARAMETER, once
from core.api.inputs import Input
from core.api.paging import PageQuery, newest_first
from core.api.schema import page_of, route
from outbox.kinds import Person
from outbox.webhooks import actions
from outbox.webhooks.models import Webhook
from outbox.webhooks.owners import Owner
from outbox.webhooks.shapes import CreatedWebhookDict, NewWebhook, WebhookDict, webhook_dict


def list_hooks(request: Request, owner: Owner) -> Response:
    hooks = owner.hooks().prefetch_related("deliveries")
    page = newest_first(hooks, "created_at", **read_query(request, PageQuery))
    return Response(page.of([webhook_dict(hook) for hook in page.items]))


def add_hook(request: Request, owner: Owner, add: Callable[..., Webhook] = actions.add) -> Response:
    user, body = cast(Person, request.user), read_body(request, NewWebhook)
    body["url"] = actions.checked_url(user, body["url"])
    hook = once(request, body, lambda: add(user, owner, **body), lambda made: made.pk, owner.hook)
    created: CreatedWebhookDict = {**webhook_dict(hook), "secret": hook.secret}
    return Response(created, 201)


def remove_hook(owner: Owner, webhook_id: str) -> Response:
    actions.remove([owner.hook(webhook_id)])
    return Response(status=204)


def send_test(request: Request, owner: Owner, webhook_id: str) -> Response:
    user, hook = cast(Person, request.user), owner.hook(webhook_id)
    body = read_body(request, Input)
    once(request, body, lambda: actions.send_test(user, hook), lambda _: "", lambda _: None)
    return Response(status=202)


def _me(request: Request) -> Owner:
    return Owner(cast(Person, request.user).id)


class Webhooks(APIView):
    @route("list_webhooks", page_of(WebhookDict), parameters=[PageQuery])
    def get(self, request: Request) -> Response:
        """My webhooks with their last deliveries, latest first."""
        return list_hooks(request, _me(request))

    @route(
        "add_webhook",
        {201: CreatedWebhookDict},
        [actions.TOO_MANY_WEBHOOKS],
        parameters=[KEY_PARAMETER],
        request=NewWebhook,
    )
    def post(self, request: Request) -> Response:
        """Have my notices POSTed to an address. `webhook_kinds` in my profile says which."""
        return add_hook(request, _me(request))


class OneWebhook(APIView):
    @route("get_webhook", WebhookDict)
    def get(self, request: Request, webhook_id: str) -> Response:
        """One of my webhooks, with its last deliveries."""
        return Response(webhook_dict(_me(request).hook(webhook_id)))

    @route("remove_webhook", {204: None})
    def delete(self, request: Request, webhook_id: str) -> Response:
        """Remove one of my webhooks."""
        return remove_hook(_me(request), webhook_id)


class WebhookTest(APIView):
    @route("test_webhook", {202: None}, parameters=[KEY_PARAMETER], request=None)
    def post(self, request: Request, webhook_id: str) -> Response:
        """Send a test, once. If it succeeds, a webhook that was switched off is on again."""
        return send_test(request, _me(request), webhook_id)
