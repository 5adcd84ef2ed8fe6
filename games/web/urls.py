from django.urls import path

from games.web import game, guide, home, invitation, new_game, one_tap, replay

urlpatterns = [
    path("", home.front_page, name="home"),
    path("lobby", home.lobby_page, name="lobby"),
    path("how-to-play", guide.guide_page, name="guide"),
    path("games/new", new_game.new_game_page, name="new_game"),
    path("games/<id:game_id>", game.game_page, name="game"),
    path("games/<id:game_id>/replay", replay.replay_page, name="replay"),
    path("games/<id:game_id>/export", replay.export_file, name="export_game"),
    path("invites/<id:code>", invitation.invite_page, name="invite"),
    path("invitations/<id:token>", invitation.invitation_page, name="invitation"),
    path("m/<id:token>/<str:choice>", one_tap.one_tap_page, name="move_link"),
    path("m/<path:token>", one_tap.dead_link_page, name="dead_move_link"),
]
