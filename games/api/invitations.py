"""Invite links, and invitations to one person."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from accounts.problems import BLOCKED
from core.api.endpoints import read_body, read_query
from core.api.idempotency import KEY_PARAMETER
from core.api.inputs import Input
from core.api.paging import PageQuery, newest_first
from core.api.schema import page_of, route
from core.problems import FORBIDDEN, INVALID
from games import inputs
from games.actions import invitations, lobby
from games.api.showing import (
    IF_NONE_MATCH,
    UNCHANGED,
    ShowsTheGame,
    invitation_once,
    show,
    table_once,
)
from games.presentation import views
from games.presentation.shapes import GameDict, InvitationDict, ReceivedInvitationDict
from games.problems import (
    ALREADY_SEATED,
    CANNOT_JOIN,
    GAME_ENDED,
    GAME_FULL,
    GAME_STARTED,
    INVITATION_CLOSED,
    NOT_APPLICABLE,
    NOT_HOST,
    NOT_SEATED,
    TOO_MANY_GAMES,
    UNVERIFIED,
)
from games.tables import listings


class InviteLink(ShowsTheGame):
    authentication_classes = permission_classes = ()

    @route("get_invite", {200: GameDict, 304: UNCHANGED}, parameters=[IF_NONE_MATCH])
    def get(self, request: Request, code: str) -> Response:
        """The open game behind an invite link."""
        return show(request, listings.table_behind_invite(code))


class InviteCode(ShowsTheGame):
    @route(
        "replace_invite_code",
        GameDict,
        [INVALID, NOT_HOST, GAME_STARTED, GAME_ENDED],
        parameters=[KEY_PARAMETER],
        request=None,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """End the invite link and make another, as the host. Seats and invitations stay."""
        host, body = signed_in(request), read_body(request, Input)
        table = table_once(request, body, lambda: lobby.replace_invite_link(host, game_id))
        return show(request, table)


class SentInvitations(APIView):
    @route("list_game_invitations", page_of(InvitationDict), [NOT_SEATED])
    def get(self, request: Request, game_id: str) -> Response:
        """A game's pending invitations."""
        user = signed_in(request)
        table = views.visible_table(game_id, user)
        if table.seat_of(user.pk) is None:
            raise NOT_SEATED()
        results = [views.invitation_sent(invitation, user) for invitation in table.invitations]
        return Response({"results": results, "next_cursor": None})

    @route(
        "invite",
        {201: InvitationDict},
        [
            NOT_SEATED,
            UNVERIFIED,
            FORBIDDEN,
            ALREADY_SEATED,
            BLOCKED,
            GAME_FULL,
            GAME_STARTED,
            GAME_ENDED,
            NOT_APPLICABLE,
        ],
        parameters=[KEY_PARAMETER],
        request=inputs.NewInvitation,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Invite someone by name, id or address. It holds a seat until answered or revoked."""
        user, body = signed_in(request), read_body(request, inputs.NewInvitation)
        invitee = invitations.Invitee(**body)
        invitation = invitation_once(
            request, body, lambda: invitations.invite(user, game_id, invitee)
        )
        return Response(views.invitation_sent(invitation, user), 201)


class SentInvitation(APIView):
    @route("revoke_invitation", {204: None}, [NOT_SEATED, NOT_HOST])
    def delete(self, request: Request, game_id: str, invitation_id: str) -> Response:
        """Revoke an invitation, as its sender or the host. Repeating it succeeds."""
        invitations.revoke(signed_in(request), game_id, invitation_id)
        return Response(status=204)


class MyInvitations(APIView):
    @route("list_invitations", page_of(ReceivedInvitationDict), parameters=[PageQuery])
    def get(self, request: Request) -> Response:
        """The invitations that wait for my answer, newest first."""
        user, query = signed_in(request), read_query(request, PageQuery)
        page = newest_first(listings.invitations_for(user), "created_at", **query)
        return Response(page.of(views.invitations_received(page.items, user)))


class MyInvitation(APIView):
    @route("decline_invitation", {204: None})
    def delete(self, request: Request, invitation_id: str) -> Response:
        """Decline an invitation. Repeating it succeeds."""
        invitations.decline(signed_in(request), invitation_id)
        return Response(status=204)


class Acceptance(ShowsTheGame):
    @route(
        "accept_invitation",
        GameDict,
        [CANNOT_JOIN, INVITATION_CLOSED, TOO_MANY_GAMES],
        request=inputs.Salted,
    )
    def post(self, request: Request, invitation_id: str) -> Response:
        """Take the seat that an invitation holds. Repeating it succeeds."""
        body = read_body(request, inputs.Salted)
        return show(request, invitations.accept(signed_in(request), invitation_id, **body))
