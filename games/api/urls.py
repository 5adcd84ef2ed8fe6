from django.urls import include, path

from games.api import games, invitations, moves, rules, seats, stream

one_game = [
    path("moves/<number:step>", moves.Moves.as_view()),
    path("queue", moves.Queue.as_view()),
    path("events", games.Events.as_view()),
    path("export", games.Export.as_view()),
    path("rematch", games.Rematch.as_view()),
    path("seats", seats.Seats.as_view()),
    path("seats/me", seats.MySeat.as_view()),
    path("seats/<id:seat>", seats.OtherSeat.as_view()),
    path("bots", seats.Bots.as_view()),
    path("start", seats.Start.as_view()),
    path("resignation", seats.Resignation.as_view()),
    path("invitations", invitations.SentInvitations.as_view()),
    path("invitations/<id:invitation_id>", invitations.SentInvitation.as_view()),
]

urlpatterns = [
    path("games", games.Games.as_view()),
    path("games/<id:game_id>", games.OneGame.as_view()),
    path("games/<id:game_id>/", include(one_game)),
    path("lobby", games.Lobby.as_view()),
    path("invites/<id:code>", invitations.InviteLink.as_view()),
    path("invitations", invitations.MyInvitations.as_view()),
    path("invitations/<id:invitation_id>", invitations.MyInvitation.as_view()),
    path("invitations/<id:invitation_id>/acceptance", invitations.Acceptance.as_view()),
    path("stream", stream.Stream.as_view()),
    path("rules", rules.Rulebook.as_view()),
]
