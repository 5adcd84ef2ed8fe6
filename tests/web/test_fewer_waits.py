from games.models import Game
from tests.games.helpers import move, open_game, view
from tests.web.tab import Tab
from tests.web.test_table import own, seated

STOPS = "When a planned card fits nowhere, the game stops until you choose a row."


def test_the_estimate_follows_the_form_without_making_a_game(people):
    tab = Tab(people[0]).open("/games/new")
    assert "weeks, if the game moves on once a day." in tab.text
    tab.submit("/games/new", name="Sunday", rounds=1, ask_rows="false", estimate="true")
    assert "Length: About 9 days, if the game moves on once a day." in tab.text
    tab.submit("/games/new", people=0, bots=2, estimate="true")
    assert "About 9 moves, as fast as you like" in tab.text
    tab.submit("/games/new", bots=0, estimate="true")
    assert "Length: Choose from 1 to 9 opponents" in tab.text
    assert not Game.objects.exists()
    tab.submit("/games/new", people=1)
    game = Game.objects.get()
    assert (game.name, game.ask_rows, game.allow_vacation) == ("Sunday", False, True)


def test_the_invite_link_and_the_waiting_room_state_rows_and_length(people):
    game = Game.objects.get(pk=open_game(people[0], 3, ask_rows=False, rules={"rounds": 1}))
    for tab in Tab().open(f"/invites/{game.invite_code}"), Tab(people[0]).open(f"/games/{game.pk}"):
        assert "takes the row named with it, or else the cheapest." in tab.text
        assert "About 9 days" in tab.text


def test_a_game_that_never_asks_offers_no_question(people):
    rows = [[10, 14], [20, 31], [60], [90]]
    rules = {"preset": "professional"}
    _game_id, tab = seated(people, rows, [[12, 17, 18], [95, 96, 97]], rules=rules, ask_rows=False)
    assert "The 17 is as close to row 1 as to row 2: the cheaper gets it." in tab.text
    _game_id, tab = seated(people, ask_rows=False)
    assert tab.form("move").offers["take"] == ["cheapest", "1", "2", "3", "4"]
    assert "auto_row" not in tab.html
    assert STOPS not in tab.submit("plan", cards="7").text


def test_a_plan_warns_of_a_low_card_and_its_question_says_why(people):
    game_id, tab = seated(people)
    tab.submit("plan", cards="7, 45")
    assert f"Your plan is saved.As the table stands, the 7 fits nowhere. {STOPS}" in tab.text
    move(game_id, people[1], card=50)
    assert "This card came from your plan" in tab.open(tab.path).text


def test_a_plan_can_take_the_cheapest_row_even_for_its_first_card(people):
    game_id, tab = seated(people)
    move(game_id, people[1], card=50)
    tab.submit("plan", cards="7", auto_row="on")
    assert (view(game_id)["turn"], own(game_id, people[0])["auto_row"]) == (2, True)
    assert STOPS not in tab.text
