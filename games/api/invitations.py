"""Invite links, and invitations to one person."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from core.api.endpoints import read_body, read_query
from core.api.paging import PageQuery, newest_first
from games import listings, views
from games.actions import invitations
from games.api import inputs
from games.api.showing import ShowsTheGame, show
from games.problems import NOT_SEATED


class InviteLink(ShowsTheGame):
    authentication_classes = permission_classes = ()

    def get(self, request: Request, code: str) -> Response:
        return show(request, listings.table_behind_invite(code))


class SentInvitations(APIView):
    def get(self, request: Request, game_id: str) -> Response:
        user = signed_in(request)
        table = views.visible_table(game_id, user)
        if table.seat_of(user.pk) is None:
            raise NOT_SEATED()
        results = [views.invitation_sent(invitation, user) for invitation in table.invitations]
        return Response({"results": results, "next_cursor": None})

    def post(self, request: Request, game_id: str) -> Response:
        user, body = signed_in(request), read_body(request, inputs.NewInvitation)
        invitation = invitations.invite(user, game_id, invitations.Invitee(**body))
        return Response(views.invitation_sent(invitation, user), 201)


class SentInvitation(APIView):
    def delete(self, request: Request, game_id: str, invitation_id: str) -> Response:
        invitations.revoke(signed_in(request), game_id, invitation_id)
        return Response(status=204)


class MyInvitations(APIView):
    def get(self, request: Request) -> Response:
        user, query = signed_in(request), read_query(request, PageQuery)
        page = newest_first(listings.invitations_for(user), "created_at", **query)
        return Response(page.of(listings.invitations_received(page.items, user)))


class MyInvitation(APIView):
    def delete(self, request: Request, invitation_id: str) -> Response:
        invitations.decline(signed_in(request), invitation_id)
        return Response(status=204)


class Acceptance(ShowsTheGame):
    def post(self, request: Request, invitation_id: str) -> Response:
        body = read_body(request, inputs.Salted)
        return show(request, invitations.accept(signed_in(request), invitation_id, **body))
