"""Talk and nudges in the API."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from accounts.problems import GUEST_NOT_ALLOWED
from community.talk import actions, nudging, reading
from community.talk.inputs import NewMessage
from community.talk.models import Message
from community.talk.problems import NOT_AUTHOR, SILENCED, TOO_MANY_MESSAGES
from community.talk.shapes import MessageDict, UnreadDict, message_dict
from core.api.endpoints import read_body, read_query
from core.api.idempotency import KEY_PARAMETER, once
from core.api.inputs import Flag, Input, Text
from core.api.paging import PageQuery
from core.api.schema import page_of, route
from core.problems import FORBIDDEN, INVALID
from games.problems import GAME_ENDED, GAME_NOT_STARTED, NOT_APPLICABLE, NOT_SEATED, RESIGNED


class MessageQuery(PageQuery):
    cursor = Text(
        required=False,
        max_length=400,
        help_text="The last page's `next_cursor`, or the `id` of any message, for those after it.",
    )
    mark_read = Flag(default=True, help_text="With `false`, what is listed stays unread.")


class ReadMark(Input):
    message_id = Text(required=False, max_length=64, help_text="The last one read. Default: all.")


class Messages(APIView):
    @route("list_messages", page_of(MessageDict), [NOT_SEATED], parameters=[MessageQuery])
    def get(self, request: Request, game_id: str) -> Response:
        """What was said at my table, oldest first. Listing it marks it as read."""
        user, query = signed_in(request), read_query(request, MessageQuery)
        table = reading.own_table(user, game_id)
        after = _number_of(game_id, query["cursor"], "/cursor") if "cursor" in query else 0
        later = reading.seen_by(user.pk).filter(game=game_id, number__gt=after)
        found = list(later.select_related("author")[: query["limit"] + 1])
        page = found[: query["limit"]]
        if page and query["mark_read"] and request.method == "GET":
            actions.advance(user.pk, game_id, "read", page[-1].number)
        results = [message_dict(message, table) for message in page]
        return Response({"results": results, "next_cursor": page[-1].pk if found != page else None})

    @route(
        "post_message",
        {201: MessageDict},
        [NOT_SEATED, SILENCED, TOO_MANY_MESSAGES],
        parameters=[KEY_PARAMETER],
        request=NewMessage,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Say something to those seated, before, during or after the game."""
        user, body = signed_in(request), read_body(request, NewMessage)
        table = reading.own_table(user, game_id)
        message = once(
            request,
            body,
            lambda: actions.post(user, game_id, body["text"]),
            lambda made: made.pk,
            lambda pk: get_object_or_404(Message, pk=pk, deleted_at=None),
        )
        return Response(message_dict(message, table), 201)


class OneMessage(APIView):
    @route("delete_message", {204: None}, [NOT_SEATED, NOT_AUTHOR])
    def delete(self, request: Request, game_id: str, message_id: str) -> Response:
        """Delete a message of mine. Repeating it succeeds."""
        actions.delete(signed_in(request), game_id, message_id)
        return Response(status=204)


class Read(APIView):
    @route("mark_messages_read", {204: None}, [NOT_SEATED], request=ReadMark)
    def put(self, request: Request, game_id: str) -> Response:
        """Mark a game's messages as read, up to one of them. Nothing becomes unread again."""
        user, body = signed_in(request), read_body(request, ReadMark)
        reading.own_table(user, game_id)
        if "message_id" in body:
            number = _number_of(game_id, body["message_id"], "/message_id")
            actions.advance(user.pk, game_id, "read", number)
        elif last := reading.seen_by(user.pk).filter(game=game_id).last():
            actions.advance(user.pk, game_id, "read", last.number)
        return Response(status=204)


class MyUnread(APIView):
    @route("get_my_unread", UnreadDict)
    def get(self, request: Request) -> Response:
        """How many messages I have not read, in each game and in all."""
        counts = reading.unread_by_game(signed_in(request))
        unread: UnreadDict = {
            "total": sum(counts.values()),
            "games": [{"game_id": game_id, "unread": count} for game_id, count in counts.items()],
        }
        return Response(unread)


class Nudges(APIView):
    @route(
        "nudge",
        {204: None},
        [
            NOT_SEATED,
            SILENCED,
            GAME_NOT_STARTED,
            GAME_ENDED,
            RESIGNED,
            NOT_APPLICABLE,
            GUEST_NOT_ALLOWED,
            FORBIDDEN,
        ],
        parameters=[KEY_PARAMETER],
        request=None,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Nudge whoever is awaited. A second nudge in this game within 12 hours gets a 429."""
        user, body = signed_in(request), read_body(request, Input)
        once(request, body, lambda: nudging.nudge(user, game_id), lambda _: "", lambda _: None)
        return Response(status=204)


def _number_of(game_id: str, message_id: str, pointer: str) -> int:
    """A deleted message still marks its place."""
    message = Message.objects.filter(pk=message_id.lower(), game=game_id).first()
    if message is None:
        raise INVALID.at(pointer, _("There is no such message."))
    return message.number
