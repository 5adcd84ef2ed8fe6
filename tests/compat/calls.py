"""Playing through the API, with the tokens that a release gave out."""

from games.actions import staff
from tests.games.helpers import view


def call(app, method, route, body=None):
    response = getattr(app, method)(f"/api/v1/{route}", body)
    assert response.status_code < 300, response.content
    return response.json()


def finish(game, apps):
    if view(game)["status"] == "paused":
        staff.resume(game)
    while (seen := view(game))["status"] == "active":
        name = next(player["name"] for player in seen["players"] if player["awaited"])
        call(apps[name], "put", f"games/{game}/moves/{seen['step']}", {"option": 1})
    assert seen["status"] == "finished"
