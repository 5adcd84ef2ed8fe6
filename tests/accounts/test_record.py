from games.actions.resignation import resign
from games.personal_data import RecordDict
from tests.accounts.helpers import api_for, make_user
from tests.games.helpers import open_game, play_until, start_game

SHORT = {"preset": "toma6", "rounds": 1}


def record(api):
    return api.get("/api/v1/me/record").json()


def test_a_newcomer_has_a_record_of_zeros(api):
    assert record(api) == dict.fromkeys(RecordDict.__annotations__, 0)


def test_games_and_wins_are_counted_with_and_without_bots(ana, api):
    bo = make_user("bo")
    given_up = start_game([ana, bo], rules=SHORT)
    resign(bo, given_up)
    play_until(given_up)
    beat_the_bot = int(1 in play_until(start_game([ana], bots=["random"], rules=SHORT))["winners"])
    start_game([ana, bo])
    open_game(ana)

    assert record(api) == {
        "games": 2,
        "wins": 1 + beat_the_bot,
        "games_with_people": 1,
        "wins_with_people": 1,
        "resignations": 0,
        "running": 1,
    }
    of_bo = record(api_for(bo))
    assert (of_bo["games"], of_bo["wins"], of_bo["resignations"]) == (1, 0, 1)
