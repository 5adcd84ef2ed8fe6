from django.urls import URLPattern, URLResolver, include, path

from games.api import games, history, invitations, links, moves, seats, stream

one_game = [
    path("queue", moves.Queue.as_view(), name="queue"),
    path("events", history.Events.as_view(), name="events"),
    path("text", games.GameAsText.as_view(), name="game_text"),
    path("export", history.Export.as_view(), name="export"),
    path("rematch", games.Rematch.as_view(), name="rematch"),
    path("seats", seats.Seats.as_view(), name="seats"),
    path("seats/me", seats.MySeat.as_view(), name="my_seat"),
    path("seats/<id:seat>", seats.OtherSeat.as_view(), name="other_seat"),
    path("bots", seats.Bots.as_view(), name="bots"),
    path("start", seats.Start.as_view(), name="start"),
    path("resignation", seats.Resignation.as_view(), name="resignation"),
    path("invite-code", invitations.InviteCode.as_view(), name="invite_code"),
    path("invitations", invitations.SentInvitations.as_view(), name="sent_invitations"),
    path(
        "invitations/<id:invitation_id>",
        invitations.SentInvitation.as_view(),
        name="sent_invitation",
    ),
]

urlpatterns: list[URLPattern | URLResolver] = [
    # First, and in no include, since most requests are for it.
    path("games/<id:game_id>/moves/<number:step>", moves.Moves.as_view(), name="moves"),
    path("games", games.Games.as_view(), name="games"),
    path("games/<id:game_id>", games.OneGame.as_view(), name="game"),
    path("games/<id:game_id>/", include(one_game)),
    path("lobby", games.Lobby.as_view(), name="lobby"),
    path("invites/<id:code>", invitations.InviteLink.as_view(), name="invite_link"),
    path("invitations", invitations.MyInvitations.as_view(), name="my_invitations"),
    path(
        "invitations/<id:invitation_id>", invitations.MyInvitation.as_view(), name="my_invitation"
    ),
    path(
        "invitations/<id:invitation_id>/acceptance",
        invitations.Acceptance.as_view(),
        name="acceptance",
    ),
    path("links/lookup", links.Lookup.as_view(), name="link_lookup"),
    path("links/confirmation", links.Confirmation.as_view(), name="link_confirmation"),
    path("me/summary", games.MySummary.as_view(), name="my_summary"),
    path("me/record", games.MyRecord.as_view(), name="my_record"),
    path("stream", stream.Stream.as_view(), name="stream"),
    path("rules", games.Rulebook.as_view(), name="rulebook"),
]
