from django.urls import path

from games.web import game, guide, home, invitation, invite_link, new_game, one_tap, replay

urlpatterns = [
    path("", home.front_page),
    path("lobby", home.lobby_page),
    path("how-to-play", guide.guide_page),
    path("games/new", new_game.new_game_page),
    path("games/<id:game_id>", game.game_page),
    path("games/<id:game_id>/replay", replay.replay_page),
    path("games/<id:game_id>/export", replay.export_file),
    path("invites/<id:code>", invite_link.invite_page),
    path("invitations/<id:token>", invitation.invitation_page),
    path("m/<id:token>/<str:choice>", one_tap.one_tap_page),
]
