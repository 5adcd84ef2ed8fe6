"""A club's hooks in the API, for its organisers."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from community.club_hooks.actions import add, managed_by
from community.clubs.problems import NOT_ORGANISER
from core.api.idempotency import KEY_PARAMETER
from core.api.paging import PageQuery
from core.api.schema import page_of, route
from outbox.webhooks import api
from outbox.webhooks.actions import TOO_MANY_WEBHOOKS
from outbox.webhooks.shapes import CreatedWebhookDict, NewWebhook, WebhookDict, webhook_dict


class ClubWebhooks(APIView):
    @route("list_club_webhooks", page_of(WebhookDict), [NOT_ORGANISER], parameters=[PageQuery])
    def get(self, request: Request, club_id: str) -> Response:
        """The club's webhooks with their last deliveries, latest first."""
        return api.list_hooks(request, managed_by(signed_in(request), club_id))

    @route(
        "add_club_webhook",
        {201: CreatedWebhookDict},
        [NOT_ORGANISER, TOO_MANY_WEBHOOKS],
        parameters=[KEY_PARAMETER],
        request=NewWebhook,
    )
    def post(self, request: Request, club_id: str) -> Response:
        """Have the club's turns, results and standings POSTed to an address, in my language."""
        return api.add_hook(request, managed_by(signed_in(request), club_id), add)


class OneClubWebhook(APIView):
    @route("get_club_webhook", WebhookDict, [NOT_ORGANISER])
    def get(self, request: Request, club_id: str, webhook_id: str) -> Response:
        """One of the club's webhooks, with its last deliveries."""
        return Response(webhook_dict(managed_by(signed_in(request), club_id).hook(webhook_id)))

    @route("remove_club_webhook", {204: None}, [NOT_ORGANISER])
    def delete(self, request: Request, club_id: str, webhook_id: str) -> Response:
        """Remove one of the club's webhooks."""
        return api.remove_hook(managed_by(signed_in(request), club_id), webhook_id)


class ClubWebhookTest(APIView):
    @route(
        "test_club_webhook", {202: None}, [NOT_ORGANISER], parameters=[KEY_PARAMETER], request=None
    )
    def post(self, request: Request, club_id: str, webhook_id: str) -> Response:
        """Send a test, once. If it succeeds, a webhook that was switched off is on again."""
        return api.send_test(request, managed_by(signed_in(request), club_id), webhook_id)
