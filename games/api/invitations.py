"""Invite links, and invitations to one person."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from core.api.endpoints import read_body, read_query
from core.api.idempotency import KEY_PARAMETER
from core.api.paging import PageQuery, newest_first
from games import listings, views
from games.actions import invitations
from games.api import inputs
from games.api.retries import invitation_once
from games.api.shapes.view import Game, Invitation, InvitationPage, ReceivedInvitationPage
from games.api.showing import IF_NONE_MATCH, UNCHANGED, ShowsTheGame, show
from games.problems import NOT_SEATED


class InviteLink(ShowsTheGame):
    authentication_classes = permission_classes = ()

    @extend_schema(
        operation_id="get_invite", parameters=[IF_NONE_MATCH], responses={200: Game, 304: UNCHANGED}
    )
    def get(self, request: Request, code: str) -> Response:
        """The open game behind an invite link."""
        return show(request, listings.table_behind_invite(code))


class SentInvitations(APIView):
    @extend_schema(operation_id="list_game_invitations", responses=InvitationPage)
    def get(self, request: Request, game_id: str) -> Response:
        """A game's pending invitations.

        Problems: `not_seated`.
        """
        user = signed_in(request)
        table = views.visible_table(game_id, user)
        if table.seat_of(user.pk) is None:
            raise NOT_SEATED()
        results = [views.invitation_sent(invitation, user) for invitation in table.invitations]
        return Response({"results": results, "next_cursor": None})

    @extend_schema(
        operation_id="invite",
        parameters=[KEY_PARAMETER],
        request=inputs.NewInvitation,
        responses={201: Invitation},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Invite someone by name or address. That holds a seat until it is answered or revoked.

        Problems: `not_seated`, `email_unverified`, `already_seated`, `game_full`, `game_started`,
        `game_ended`.
        """
        user, body = signed_in(request), read_body(request, inputs.NewInvitation)
        invitee = invitations.Invitee(**body)
        invitation = invitation_once(
            request, body, lambda: invitations.invite(user, game_id, invitee)
        )
        return Response(views.invitation_sent(invitation, user), 201)


class SentInvitation(APIView):
    @extend_schema(operation_id="revoke_invitation", responses={204: None})
    def delete(self, request: Request, game_id: str, invitation_id: str) -> Response:
        """Revoke an invitation, as its sender or the host. Repeating it succeeds.

        Problems: `not_seated`, `not_host`.
        """
        invitations.revoke(signed_in(request), game_id, invitation_id)
        return Response(status=204)


class MyInvitations(APIView):
    @extend_schema(
        operation_id="list_invitations", parameters=[PageQuery], responses=ReceivedInvitationPage
    )
    def get(self, request: Request) -> Response:
        """The invitations that wait for my answer, newest first."""
        user, query = signed_in(request), read_query(request, PageQuery)
        page = newest_first(listings.invitations_for(user), "created_at", **query)
        return Response(page.of(listings.invitations_received(page.items, user)))


class MyInvitation(APIView):
    @extend_schema(operation_id="decline_invitation", responses={204: None})
    def delete(self, request: Request, invitation_id: str) -> Response:
        """Decline an invitation. Repeating it succeeds."""
        invitations.decline(signed_in(request), invitation_id)
        return Response(status=204)


class Acceptance(ShowsTheGame):
    @extend_schema(operation_id="accept_invitation", request=inputs.Salted, responses=Game)
    def post(self, request: Request, invitation_id: str) -> Response:
        """Take the seat that an invitation holds. Repeating it succeeds.

        Problems: `cannot_join`, `invitation_closed`, `too_many_games`.
        """
        body = read_body(request, inputs.Salted)
        return show(request, invitations.accept(signed_in(request), invitation_id, **body))
