"""Clubs, their members and their invitations in the API."""

from dataclasses import replace
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from accounts.problems import BLOCKED, GUEST_NOT_ALLOWED
from community.clubs import inputs, links, reading, shapes
from community.clubs.actions import invitations, membership
from community.clubs.models import ClubInvitation
from community.clubs.problems import ALREADY_MEMBER, CLUB_FULL, NOT_ORGANISER, TOO_MANY_CLUBS
from community.clubs.shapes import (
    ClubDict,
    ClubInvitationDict,
    ListedClubDict,
    MemberDict,
    SentClubInvitationDict,
)
from core.api.endpoints import read_body, read_query
from core.api.idempotency import KEY_PARAMETER, once
from core.api.inputs import Input
from core.api.paging import PageQuery, newest_first
from core.api.schema import page_of, route
from core.problems import FORBIDDEN
from games.actions.invitations import Invitee
from games.api.links import joined_by_link
from games.inputs import NewInvitation
from games.links.meanings import LinkDict
from games.problems import CANNOT_JOIN, INVITATION_CLOSED, NOT_APPLICABLE, UNVERIFIED


def _club(request: Request, club_id: str, status: int = 200) -> Response:
    return Response(shapes.club_dict(reading.membership(signed_in(request), club_id)), status)


class Clubs(APIView):
    @route("list_clubs", page_of(ListedClubDict), parameters=[PageQuery])
    def get(self, request: Request) -> Response:
        """My clubs, the one that I joined last first."""
        user, query = signed_in(request), read_query(request, PageQuery)
        own = reading.memberships_of(user).select_related("user")
        page = newest_first(own, "joined_at", **query)
        sizes = reading.sizes([you.club_id for you in page.items])
        listed = [shapes.listed_club(you, sizes.get(you.club_id, 0)) for you in page.items]
        return Response(page.of(listed))

    @route(
        "create_club",
        {201: ClubDict},
        [GUEST_NOT_ALLOWED, FORBIDDEN, TOO_MANY_CLUBS],
        parameters=[KEY_PARAMETER],
        request=inputs.NewClub,
    )
    def post(self, request: Request) -> Response:
        """Found a club, as its organiser."""
        user, body = signed_in(request), read_body(request, inputs.NewClub)
        club_id = once(request, body, lambda: membership.found_club(user, **body).club_id, str, str)
        return _club(request, club_id, 201)


class OneClub(APIView):
    @route("get_club", ClubDict)
    def get(self, request: Request, club_id: str) -> Response:
        """A club of mine, with its members."""
        return _club(request, club_id)

    @route("change_club", ClubDict, [NOT_ORGANISER], request=inputs.ClubChange)
    def patch(self, request: Request, club_id: str) -> Response:
        """Rename the club, or replace its invite link."""
        user, body = signed_in(request), read_body(request, inputs.ClubChange)
        renews = body.get("new_invite_code", False)
        membership.change_club(user, club_id, body.get("name", ""), renews)
        return _club(request, club_id)


class Members(APIView):
    @route(
        "join_club",
        {201: ClubDict, 200: ClubDict},
        [CANNOT_JOIN, CLUB_FULL, TOO_MANY_CLUBS],
        parameters=[KEY_PARAMETER],
        request=inputs.ClubJoining,
    )
    def post(self, request: Request, club_id: str) -> Response:
        """Join with the invite code, or with an invitation. A member gets a 200."""
        user, body = signed_in(request), read_body(request, inputs.ClubJoining)

        def join() -> int:
            _member, is_new = membership.join(user, club_id, **body)
            return 201 if is_new else 200

        return _club(request, club_id, once(request, body, join, str, int))


class OneMember(APIView):
    @route(
        "change_member", MemberDict, [NOT_ORGANISER, NOT_APPLICABLE], request=inputs.MemberChange
    )
    def patch(self, request: Request, club_id: str, member: str) -> Response:
        """Sit out, or be dealt in again. An organiser can change anyone, and name organisers."""
        user, body = signed_in(request), read_body(request, inputs.MemberChange)
        user_id = user.pk if member == "me" else member
        changed = membership.change_member(user, club_id, user_id, **body)
        return Response(shapes.member_dict(changed))

    @route("remove_member", {204: None}, [NOT_ORGANISER])
    def delete(self, request: Request, club_id: str, member: str) -> Response:
        """Leave the club or, as an organiser, remove a member. Games under way go on."""
        user = signed_in(request)
        membership.remove(user, club_id, user.pk if member == "me" else member)
        return Response(status=204)


class SentInvitations(APIView):
    @route(
        "list_club_invitations",
        page_of(SentClubInvitationDict),
        [NOT_ORGANISER],
        parameters=[PageQuery],
    )
    def get(self, request: Request, club_id: str) -> Response:
        """A club's open invitations, newest first."""
        club = reading.as_organiser(signed_in(request), club_id).club
        sent = club.open_invitations().select_related("user", "inviter")
        page = newest_first(sent, "created_at", **read_query(request, PageQuery))
        return Response(page.of(shapes.sent_dicts(page.items)))

    @route(
        "invite_to_club",
        {201: SentClubInvitationDict},
        [NOT_ORGANISER, UNVERIFIED, ALREADY_MEMBER, CLUB_FULL, BLOCKED],
        parameters=[KEY_PARAMETER],
        request=NewInvitation,
    )
    def post(self, request: Request, club_id: str) -> Response:
        """Invite someone by name, id or address."""
        user, body = signed_in(request), read_body(request, NewInvitation)
        invitation = once(
            request,
            body,
            lambda: invitations.invite(user, club_id, Invitee(**body)),
            lambda made: made.pk,
            lambda pk: get_object_or_404(ClubInvitation, pk=pk),
        )
        return Response(shapes.sent_dicts([invitation])[0], 201)


class SentInvitation(APIView):
    @route("revoke_club_invitation", {204: None}, [NOT_ORGANISER])
    def delete(self, request: Request, club_id: str, invitation_id: str) -> Response:
        """Revoke an invitation. Repeating it succeeds."""
        invitations.revoke(signed_in(request), club_id, invitation_id)
        return Response(status=204)


class MyInvitations(APIView):
    @route("list_my_club_invitations", page_of(ClubInvitationDict), parameters=[PageQuery])
    def get(self, request: Request) -> Response:
        """The invitations to clubs that wait for my answer, newest first."""
        own = reading.invitations_for(signed_in(request)).select_related("user")
        page = newest_first(own, "created_at", **read_query(request, PageQuery))
        return Response(page.of([shapes.invitation_dict(each) for each in page.items]))


class MyInvitation(APIView):
    @route("decline_club_invitation", {204: None})
    def delete(self, request: Request, invitation_id: str) -> Response:
        """Decline an invitation to a club. Repeating it succeeds."""
        invitations.decline(invitations.own(signed_in(request), invitation_id))
        return Response(status=204)


class Acceptance(APIView):
    @route("accept_club_invitation", ClubDict, [INVITATION_CLOSED, TOO_MANY_CLUBS], request=None)
    def post(self, request: Request, invitation_id: str) -> Response:
        """Join the club of an invitation. Repeating it succeeds."""
        user = signed_in(request)
        read_body(request, Input)
        member = invitations.accept(user, invitations.own(user, invitation_id))
        return _club(request, member.club_id)


def confirm_invitation(request: Request, body: dict[str, Any], token: str) -> LinkDict:
    """For `POST /links/confirmation`."""
    found = links.live_invitation(token)
    if body.get("decline"):
        visitor = signed_in(request) if request.user.is_authenticated else None
        invitations.decline(found.invitation, visitor)
        return links.of_invitation(found)
    user, credentials = joined_by_link(
        request,
        body,
        found.user,
        lambda visitor: links.join(found, visitor, body.get("username", "")),
        lambda: None if links.join(found, None) else links.join_as_newcomer(found, body),
    )
    link = links.of_invitation(replace(found, user=user))
    if credentials:
        link["token"] = credentials
    return link
