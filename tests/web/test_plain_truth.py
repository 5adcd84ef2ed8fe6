"""The pages say what really happens to a player, and in their words."""

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from games.actions import rematch, seat_settings
from games.models import Game
from tests.accounts.helpers import api_for, make_user
from tests.games.helpers import move, open_game, pass_time, play_until, start_game, url, view
from tests.web.tab import Tab
from tests.web.test_before_the_start import created
from tests.web.test_table import give_specials, seated


def test_against_bots_autopilot_is_said_to_pause_the_game(people):
    tab = Tab(people[0]).open(f"/games/{start_game(people[:1], bots=['random'])}")
    assert "autopilot pauses the game until you come back" in tab.text
    tab.submit("autopilot")
    assert "so the game is paused until you return" in tab.text
    assert "ana went on autopilot." in tab.text
    assert "playing for you" not in tab.text
    home = tab.open("/").text
    assert "The game waits until you return." in home
    assert "Waiting for you" in home
    assert "Waiting for others" not in home


def test_home_says_that_an_inviter_is_a_program(people):
    hal = make_user("Hal", kind="program")
    game_id = start_game([hal, people[0]])
    play_until(game_id)
    rematch.rematch(hal, game_id)
    assert "From Hal (program)" in Tab(people[0]).open("/").text


def test_home_reminds_only_the_player_who_resigned(people):
    tab = Tab(people[0]).open(f"/games/{start_game(people)}").submit("autopilot").submit("resign")
    assert "You have resigned" in tab.open("/").text
    assert "until you return" not in tab.text
    assert "You have resigned" not in Tab(people[1]).open("/").text


def test_home_shows_autopilot_to_its_player_alone(people):
    _game_id, tab = seated(people)
    assert "On autopilot A bot plays for you" in tab.submit("autopilot").open("/").text
    assert "Waiting for you" not in tab.text
    assert "autopilot" not in Tab(people[1]).open("/").text


def test_against_bots_resigning_is_said_to_cancel_the_game(people):
    tab = Tab(people[0]).open(f"/games/{start_game(people[:1], bots=['random'])}")
    assert "resigning cancels it" in tab.text
    assert "rank last" not in tab.text
    tab.submit("resign")
    assert "You have resigned. The game is cancelled, so nobody is ranked." in tab.text
    assert "a bot plays the seat" not in tab.text


def test_with_the_others_on_autopilot_leaving_is_said_to_pause_the_game(people):
    game_id, tab = seated(people)
    assert "paused" not in tab.text
    seat_settings.change_settings(people[1], game_id, autopilot=True)
    tab.open(tab.path)
    assert "autopilot pauses the game" in tab.text
    assert "paused until one of them comes back" in tab.text
    tab.submit("resign")
    assert view(game_id)["status"] == "paused"


def test_a_missed_deadline_stands_by_the_prompt_until_the_next_move(people, settings):
    settings.TAKE6_MAIL_DELAY_SECONDS = 0  # a turn mail that is still unsent holds the deadline
    with time_machine.travel(timezone.now()) as clock:
        game_id, tab = seated(people, hands=[[45, 46, 47, 48], [70, 71, 72, 73]])
        move(game_id, people[1], card=70)
        pass_time(clock, seconds=60 + view(game_id)["step_seconds"])
        said = "Your time ran out, so a move was made for you: Card 4"
        text = tab.open(tab.path).text
        assert text.index("Row 4") < text.index(said) < text.index("Pick a card")
        assert said not in Tab(people[1]).open(tab.path).text
        assert said not in tab.submit("move", card=tab.form("move").offers["card"][0]).text


def test_the_draft_explains_itself(people):
    tab = Tab(people[0]).open(f"/games/{start_game(people[:2], rules={'preset': 'logic'})}")
    assert "The last four cards start the rows. You have 0 of your 10 cards." in tab.text


def test_ways_to_use_a_special_are_grouped_by_outcome_the_cheapest_first(people):
    game_id, tab = seated(people, rules={"preset": "anniversary"})
    give_specials(game_id, "stop", "shift", "fifth_row")
    move(game_id, people[1], card=50)
    tab.submit("move", card=29)
    for said in (
        "Your card goes in row 1, and takes nothing. Row 2 Your card takes row 2: 5 heads. Row 1",
        "Your card goes in row 1, and takes nothing. 27 to row 1",
        "the card that they played. Your card goes in row 5, and takes nothing.",
        "Keep them for later. Your card takes row 2: 5 heads.",
    ):
        assert said in tab.text
    offered = tab.form("move").offers["special"]
    assert len(set(offered)) == len(view(game_id, people[0])["you"]["options"])


def test_the_charts_target_is_labelled(people):
    game_id = start_game(people[:2], rules={"target": 1})
    play_until(game_id)
    assert "The game ends at 1" in Tab(people[0]).open(f"/games/{game_id}").text


@pytest.mark.parametrize(
    ("chosen", "clash"),
    [
        ({"preset": "logic", "specials": "true"}, "“Tight deck”, “Drafted hands”. That would undo"),
        ({"preset": "professional", "specials": "true"}, "“Rows grow at both ends”. That would"),
        ({"preset": "advanced", "specials": "true"}, "“Tight deck”. That would undo the rules"),
        ({"preset": "anniversary", "deal": "draft"}, "“Drafted hands”. That would undo the rules"),
        ({"preset": "logic", "deck": "full"}, "“All 104 cards”. That would undo the rules “Logic”"),
        ({"deal": "draft", "specials": "true"}, "“Drafted hands”. Change one of these"),
    ],
)
def test_a_house_rule_that_would_undo_another_rule_is_refused_in_words(people, chosen, clash):
    tab = created(people[0], **chosen)
    assert (tab.status, Game.objects.count()) == (400, 0)
    assert f"cannot be combined with {clash}" in tab.text
    assert "=" not in tab.text


def test_bots_are_named_in_spanish_but_people_and_the_api_are_not(people):
    namesake = make_user("namesake")
    User.objects.filter(pk=namesake.pk).update(username="Hard bot", language="es")
    namesake.refresh_from_db()
    game_id = open_game(namesake, 5, bots=["hard", "normal"])
    tab = Tab(namesake).open(f"/games/{game_id}")
    for name in ("Hard bot (tú)", "Bot difícil 2", "Bot normal"):
        assert name in tab.text
    tab.submit("remove", player="Hard bot 2")
    seen = api_for(namesake).get(url(game_id), headers={"Accept-Language": "es"}).json()
    assert [player["name"] for player in seen["players"]] == ["Hard bot", "Normal bot"]
