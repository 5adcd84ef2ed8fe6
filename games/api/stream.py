"""Opening a stream. `games.stream.handler` keeps the answer open."""

import random

from django.http import HttpResponse
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.utils import OpenApiExample, OpenApiResponse
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import BearerAuthentication, current_token, signed_in
from core.api.inputs import Flag, Input
from core.api.schema import route
from games.stream.handler import TICKET_HEADER
from games.stream.hub import TOO_MANY_STREAMS, hub
from games.stream.sign_ins import SignIn

# Spread out, so that clients do not all come back at once after a restart.
RECONNECT_MILLISECONDS = (1000, 5000)
SAMPLE = 'retry: 3000\n\nevent: game\ndata: {"id": "k3v9x2m7q4tb", "version": 31}\n\n: alive\n\n'


class BrowserSession(SessionAuthentication):
    """A page's EventSource can send no header."""


class BrowserScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "games.api.stream.BrowserSession"
    name = "browser"


class StreamQuery(Input):
    views = Flag(default=False, help_text="Whether each `game` event brings my `view` along.")


class Stream(APIView):
    authentication_classes = (BearerAuthentication, BrowserSession)

    @route(
        "stream",
        {
            (200, "text/event-stream"): OpenApiResponse(
                str,
                "Server-sent events, for as long as the connection lasts.",
                [OpenApiExample("A change", SAMPLE, media_type="text/event-stream")],
            )
        },
        [TOO_MANY_STREAMS],
        parameters=[StreamQuery],
    )
    def get(self, request: Request) -> HttpResponse:
        """Hear when a game of mine changes, and of invitations.

        Each `game` event has the game's `id` and `version`: fetch it if that is newer than yours,
        or if the event has `own`, which tells of a change that only you see. With `views` it
        also has `view`, a `Game`, which is null if another player has only moved, say, or you have
        no seat any more. An `invitation` event has the `id` of one that has come or closed.
        `message` and `message_deleted` have the message's `id` and its `game_id`.
        Nothing is replayed, so list your games each time that the stream has opened.
        """
        # Any other parameter is ignored, since an EventSource may add one to get past caches.
        query = StreamQuery.read({"views": request.GET.get("views") or False})
        hub.admit(request.headers.get(TICKET_HEADER, ""), _sign_in(request), query["views"])
        opening = f"retry: {random.randint(*RECONNECT_MILLISECONDS)}\n\n"
        # Proxies must neither buffer nor compress it.
        headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
        return HttpResponse(opening, "text/event-stream", headers=headers)


def _sign_in(request: Request) -> SignIn:
    user = signed_in(request)
    if request.auth:
        return SignIn(user.pk, token_id=current_token(request).pk)
    return SignIn(user.pk, "", request.session.session_key or "", user.get_session_auth_hash())
