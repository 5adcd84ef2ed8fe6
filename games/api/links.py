"""Links from our mail and pages, for an app that was opened with one."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import tokens
from accounts.authentication import signed_in
from accounts.fields import Language, TimeZone, Username
from accounts.models import User
from accounts.problems import INVALID_KEY, USERNAME_TAKEN
from core.api.endpoints import read_body
from core.api.idempotency import KEY_PARAMETER, once
from core.api.inputs import Flag, Input, Text, WholeNumber, tidy
from core.api.schema import route
from core.problems import INVALID, NOT_FOUND
from games import inputs
from games.actions import invitations, moves
from games.links import authority, meanings
from games.links.meanings import LinkDict
from games.links.pasted import place_of
from games.links.tokens import InvitationPass, SeatPass
from games.problems import (
    CANNOT_JOIN,
    ILLEGAL_MOVE,
    INVITATION_CLOSED,
    NOT_AWAITED,
    STEP_CLOSED,
    STEP_NOT_OPEN,
    TOO_MANY_GAMES,
)
from games.rules.moves import Move

MAX_URL_LENGTH = 4000
# Soft hyphens, joiners and the marks that set the direction of text.
INVISIBLE = [0xAD, 0x200E, 0x200F, 0x2060, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
# For this long after it made an account, a retry with the same Idempotency-Key gets a token too.
RETRY_WINDOW = timedelta(minutes=10)
# For an app's own links, by their route. Each is given the request, its body and the route's parts.
CONFIRMERS: dict[str, Callable[..., LinkDict]] = {}


class PastedLink(Text):
    def to_internal_value(self, data: Any) -> str:
        """A pasted link may come with line breaks, and with marks that nobody sees."""
        if isinstance(data, str):
            data = " ".join(tidy(data).translate(dict.fromkeys(INVISIBLE)).split())
        return super().to_internal_value(data)


class LinkInput(Input):
    url = PastedLink(max_length=MAX_URL_LENGTH, help_text="As it was handed over. Never fetched.")


class LinkConfirmation(LinkInput):
    """A field that does not apply to the link's kind is ignored."""

    row = WholeNumber(required=False, help_text="With a card: to take should it fit nowhere.")
    cheapest = Flag(required=False, help_text="In place of `row`: the cheapest one.")
    decline = Flag(required=False, help_text="true declines an invitation.")
    username = Username(required=False, help_text="For a new account, or a guest that becomes one.")
    language = Language(required=False, help_text="By default, the one that the inviter chose.")
    time_zone = TimeZone(required=False, help_text="By default, the one that the inviter chose.")
    device = Text(required=False, allow_blank=True, max_length=100, help_text="Names its token.")


class Lookup(APIView):
    authentication_classes = permission_classes = ()

    @route("look_up_link", LinkDict, [NOT_FOUND, INVALID_KEY], request=LinkInput)
    def post(self, request: Request) -> Response:
        """Learn what a link from our mail or pages means. It changes nothing."""
        return Response(meanings.meaning(place_of(read_body(request, LinkInput)["url"])))


class Confirmation(APIView):
    permission_classes = (AllowAny,)

    def perform_authentication(self, request: Request) -> None:
        """Left until it matters who asks, so that a stale token does not stop a move."""

    @route(
        "confirm_link",
        LinkDict,
        [
            *(NOT_FOUND, INVALID_KEY, STEP_CLOSED, STEP_NOT_OPEN, NOT_AWAITED, ILLEGAL_MOVE),
            *(CANNOT_JOIN, INVITATION_CLOSED, TOO_MANY_GAMES, USERNAME_TAKEN),
        ],
        parameters=[KEY_PARAMETER],
        request=LinkConfirmation,
    )
    def post(self, request: Request) -> Response:
        """Make a link's move, or answer its invitation, as its page's button does.

        An invitation seats whoever is signed in, or else the invited account, which is made if
        there is none. Only then has the answer a `token`. Repeating it succeeds.
        """
        body = read_body(request, LinkConfirmation)
        place = place_of(body["url"])
        if place.route == "move_link":
            return Response(_move(*meanings.live_card_link(**place.arguments), body))
        if place.route == "invitation":
            found = meanings.live_invitation_link(**place.arguments)
            return Response(_answer(request, found, body))
        if confirm := CONFIRMERS.get(place.route):
            return Response(confirm(request, body, **place.arguments))
        meanings.meaning(place)  # a dead link is refused as that
        raise INVALID.at("/url", _("Only the link of a move or an invitation can be confirmed."))


def _move(found: SeatPass, linked: Move, body: dict[str, Any]) -> LinkDict:
    # As on the page, a row goes along with a card, and never replaces a part of the linked move.
    is_card = linked == Move(card=linked.card)
    along = {name: body[name] for name in ("row", "cheapest") if is_card and name in body}
    move = Move(**inputs.MoveInput.read(linked.as_dict() | along))
    moves.play(found.user, found.game_id, found.step, move)
    return meanings.of_move(found, move)


def _answer(request: Request, found: InvitationPass, body: dict[str, Any]) -> LinkDict:
    if body.get("decline"):
        visitor = signed_in(request) if request.user.is_authenticated else None
        invitations.decline_for_recipient(found.invitation, visitor)
        return meanings.of_invitation(found)
    user, token = joined_by_link(
        request,
        body,
        found.user,
        lambda visitor: authority.join(found, visitor, name=body.get("username", "")),
        lambda: _join_as_newcomer(found, body),
    )
    link = meanings.of_invitation(replace(found, user=user))
    if token:
        link["token"] = token
    return link


def joined_by_link(
    request: Request,
    body: dict[str, Any],
    invited: User | None,
    join: Callable[[User | None], User | None],
    join_as_newcomer: Callable[[], User | None],
) -> tuple[User | None, str]:
    """Who has joined, and a token if this request, or its first try, made their account."""
    # A token that has ended is refused here, or its holder would get a second account.
    visitor = signed_in(request) if request.user.is_authenticated else None
    if visitor or (invited and not _is_fresh(invited)):
        return join(visitor), ""
    made = once(
        request,
        body,
        create=join_as_newcomer,
        id_of=lambda user: user.pk if user else "",
        recall=lambda user_id: User.objects.filter(pk=user_id, is_active=True).first(),
    )
    return made or invited, tokens.issue(made, body.get("device", "")) if made else ""


def _is_fresh(user: User) -> bool:
    """An account that a link made has had its address verified from its first moment."""
    is_new = user.email_verified_at and timezone.now() - user.email_verified_at < RETRY_WINDOW
    return bool(is_new) and not user.has_usable_password()


def _join_as_newcomer(found: InvitationPass, body: dict[str, Any]) -> User | None:
    if authority.join(found, None):
        return None
    invitation = found.invitation
    return authority.join_as_newcomer(
        found,
        body.get("username", invitation.name),
        body.get("language", invitation.language or get_language()),
        body.get("time_zone", invitation.time_zone or "UTC"),
        name_field="username",
    )
