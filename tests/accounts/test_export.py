from accounts.models import User
from accounts.profile import export_fields
from games import personal_data
from games.models import Game
from tests.accounts.helpers import make_user, sign_in
from tests.games.helpers import arrange, move, open_game, play_until, start_game


def export(api):
    return api.get("/api/v1/me/export")


def test_my_data_is_all_there(ana, api, monkeypatch):
    monkeypatch.setattr(personal_data, "GAMES_PER_QUERY", 2)
    bo = make_user("bo")
    games = [start_game([ana, bo]), open_game(ana), open_game(ana)]
    open_game(bo)
    move(games[0], ana)
    sign_in("ana", device="phone")
    api.post("/api/v1/me/blocks", {"username": "bo"})
    api.post("/api/v1/password-resets", {"email": ana.email})

    data = export(api).json()

    assert data.keys() == export_fields().keys()
    assert data["profile"]["email"] == ana.email
    assert [token["device"] for token in data["tokens"]] == ["", "phone"]
    assert [block["username"] for block in data["blocks"]] == ["bo"]
    assert "reset_password" in [notice["kind"] for notice in data["notices"]]
    assert {game["view"]["id"] for game in data["games"]} == set(games)
    (played,) = [game for game in data["games"] if game["moves"]]
    assert played["moves"][0]["card"] == played["view"]["you"]["move"]["card"]


def test_it_holds_no_secret(ana, api):
    bo = make_user("bo")
    play_until(start_game([ana, bo], secret=None, rules={"preset": "toma6", "rounds": 1}))
    start_game([ana, bo], secret=None)
    open_game(ana)

    text = export(api).content.decode()

    mine = User.objects.values_list("password", "mail_key", "session_key", "tokens__digest")
    of_games = Game.objects.values_list("secret", "invite_code")
    secrets = [*mine.get(pk=ana.pk), *(value for pair in of_games for value in pair), bo.email]
    assert [secret for secret in secrets if secret in text] == []


def test_it_is_the_same_whatever_the_others_hold_and_pick(clock, ana, api):
    bo = make_user("bo")
    game = start_game([ana, bo])

    def games_when_bo_holds(cards):
        arrange(game, [[10], [20], [30], [40]], [[51, 52], cards])
        move(game, bo)
        return export(api).json()["games"]

    assert games_when_bo_holds([61, 62]) == games_when_bo_holds([71, 72])


def test_exports_are_limited(api, limited):
    assert [export(api).status_code for _ in range(11)] == [200] * 10 + [429]
