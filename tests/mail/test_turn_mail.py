import random
import re
from datetime import time, timedelta

import pytest
from django.core import mail
from django.utils.html import strip_tags

from accounts.actions.settings import update_profile
from community.talk.mail.sayings import split
from games.actions import moves, resignation, seat_settings, staff
from games.actions.changing import changing
from games.links import tokens
from games.mail.reading import Context, Unclear, parse, understand
from games.presentation import forecasts
from games.rules.moves import Move
from games.rules.state import Phase
from outbox import delivery, digests
from outbox.models import Notice
from tests.accounts.helpers import api_for, make_user
from tests.games.helpers import (
    awaited,
    make_users,
    move,
    pass_time,
    play_until,
    start_game,
    view,
)
from tests.mail.letters import html_of, last_to, move_links, reply_token, sent_to
from tests.outbox.fcm import fcm_server

ASKED = {phase: Context(phase, rows=(1, 2, 3, 4, 5), options=9) for phase in Phase}


def play(game, *cards):
    for user, card in zip(game[1:], cards, strict=True):
        move(game[0], user, card=card)


def sweep(clock, **duration):
    pass_time(clock, **duration)
    delivery.queue_due()


def test_a_turn_mail_is_enough_to_decide(game):
    _game_id, ana, _ben = game
    play(game, 25, 15)
    sent = last_to(ana)
    for part in (sent.body, strip_tags(html_of(sent))):
        for fact in (
            "Your turn: play a card",
            "Sunday 28 March, 18:00 (UTC)",
            "ben put the 15 in row 1.",
            "too low",
            "Fewest heads wins",
        ):
            assert fact in part
    lines = [" ".join(line.split()) for line in sent.body.splitlines()]
    assert "Row 1: 12 14 15** _ _ (4 heads)" in lines
    assert "3 too low: takes a row" in lines
    assert "40*** row 3 is full: takes 10 heads" in lines
    assert "ana (you): 0" in lines


def test_no_mail_shows_another_hand_or_loads_anything(game):
    _game_id, ana, _ben = game
    play(game, 25, 15)
    words = re.sub(r"http\S+|<[^>]*>", " ", last_to(ana).body + html_of(last_to(ana)))
    assert not {"16", "61", "62", "63"} & set(re.findall(r"\d+", words))
    assert not re.search(r"<img|src=|url\(|<link", html_of(last_to(ana)))


def test_the_news_start_at_the_players_own_last_move(game):
    game_id, ana, ben = game
    play(game, 25, 15)
    play(game, 3, 16)
    asked = last_to(ana).body
    assert "Your 3 fits in no row" in asked
    assert "2. Take row 2: 5 heads" in asked
    assert "Turn 1:" not in asked
    move(game_id, ana, row=2)
    assert "Turn 2: ana 3, ben 16." in last_to(ben).body
    assert "Turn 2:" not in last_to(ana).body
    assert "ana could not place the 3 and took row 2: 5 heads." in last_to(ana).body


def test_a_game_is_one_thread_with_one_subject(game):
    game_id, ana, _ben = game
    play_until(game_id, lambda seen: seen["round"] == 2)
    staff.cancel(game_id)
    assert len(sent_to(ana)) > 3
    assert {sent.subject for sent in sent_to(ana)} == {"Take 6: Sunday"}
    assert len({sent.extra_headers["References"] for sent in sent_to(ana)}) == 1
    assert "The game was cancelled" in last_to(ana).body


def test_a_games_name_stays_text(db):
    users = make_users(2)
    start_game(users, name="<b>{{ x }} & %(y)s")
    assert "&lt;b&gt;{{ x }} &amp; %(y)s" in html_of(last_to(users[0]))
    assert last_to(users[0]).subject == "Take 6: <b>{{ x }} & %(y)s"


def test_a_turn_mail_delayed_until_after_the_move_is_dropped(game, clock, settings):
    game_id, ana, ben = game
    settings.TAKE6_MAIL_DELAY_SECONDS = 60
    play(game, 25, 15)
    move(game_id, ana, card=77)
    sweep(clock, seconds=61)
    assert (len(sent_to(ana)), len(sent_to(ben))) == (0, 1)


def test_brisk_steps_store_no_turn_mail_until_one_lasts(game, clock, settings):
    game_id, ana, ben = game
    settings.TAKE6_MAIL_DELAY_SECONDS = 60
    stored = Notice.objects.filter(kind="your_turn", channel="mail", params__step__gt=1)
    play_until(game_id, lambda seen: seen["step"] > 2 and seen["phase"] == "choose_card")
    sweep(clock, seconds=59)
    assert not stored.exists()
    for _ in range(2):
        sweep(clock, seconds=2)
        assert (len(sent_to(ana)), len(sent_to(ben)), stored.count()) == (1, 1, 2)


def test_an_owed_turn_mail_that_comes_after_the_deadline_costs_no_turn(game, clock, settings):
    game_id, ana, _ben = game
    settings.TAKE6_MAIL_DELAY_SECONDS = 60
    play(game, 25, 15)
    before = view(game_id)
    sweep(clock, seconds=before["step_seconds"] + 1)
    assert (view(game_id)["step"], len(sent_to(ana))) == (before["step"], 1)


def test_a_turn_mail_sent_again_is_not_owed_as_well(game, clock, settings):
    game_id, ana, ben = game
    settings.TAKE6_MAIL_DELAY_SECONDS = 60
    play(game, 25, 15)
    with changing(game_id) as table:
        table.notify(table.seat(1), "your_turn", step=table.game.step)
    sweep(clock, seconds=61)
    assert (len(sent_to(ana)), len(sent_to(ben))) == (1, 1)


def test_two_games_that_need_a_player_within_a_minute_are_both_announced(db, clock, settings):
    settings.TAKE6_MAIL_DELAY_SECONDS = 60
    users = make_users(2)
    start_game(users, name="One")
    start_game(users, name="Two")
    sweep(clock, seconds=61)
    assert [sent.subject for sent in sent_to(users[0])] == ["Take 6: One", "Take 6: Two"]


def test_a_pause_within_the_delay_brings_one_turn_mail(game, clock, settings):
    game_id, ana, _ben = game
    settings.TAKE6_MAIL_DELAY_SECONDS = 60
    play(game, 25, 15)
    staff.pause(game_id)
    staff.resume(game_id)
    sweep(clock, seconds=61)
    assert ["Your turn" in sent.body for sent in sent_to(ana)] == [False, True]


def test_each_player_reads_the_deadline_on_their_own_clock_across_its_change(db, clock):
    madrid = make_user("eva", time_zone="Europe/Madrid", language="es")
    new_york = make_user("joe", time_zone="America/New_York")
    start_game([madrid, new_york])
    assert "domingo 28 de marzo, 20:00 (Europa/Madrid)" in last_to(madrid).body
    assert "Sunday 28 March, 14:00 (America/New York)" in last_to(new_york).body


def test_a_reminder_goes_once_and_only_to_who_has_not_moved(game, clock):
    game_id, ana, ben = game
    move(game_id, ben, card=15)
    sweep(clock, hours=37)
    assert "Time is running out" in last_to(ana).body
    assert sent_to(ben) == []
    staff.extend_deadline(game_id, timedelta(hours=10))
    sweep(clock, hours=12)
    assert ["Time is running out" in sent.body for sent in sent_to(ana)] == [True, False]


def test_a_move_made_for_a_player_is_named_and_so_is_the_way_back(game, clock):
    game_id, ana, ben = game
    while not view(game_id, ana)["you"]["autopilot"]:
        mail.outbox.clear()
        move(game_id, ben, **view(game_id, ben)["you"]["options"][-1], cheapest=True)
        hand = view(game_id, ana)["you"]["hand"]
        sweep(clock, hours=49)
        [played] = set(hand) - set(view(game_id, ana)["you"]["hand"])
        [told] = [sent for sent in sent_to(ana) if "We moved for you" in sent.body]
        assert f"The move we made: Card {played}." in told.body
    assert "Reply “resume”" in told.body


def test_muted_and_resigned_players_hear_nothing(game):
    game_id, ana, ben = game
    seat_settings.change_settings(ana, game_id, muted=True)
    resignation.resign(ben, game_id)
    move(game_id, ana, card=25)
    staff.cancel(game_id)
    assert not mail.outbox


def test_the_last_mail_ranks_the_players_and_offers_a_rematch(db):
    users = make_users(2)
    game_id = start_game(users, rules={"target": 1})
    end = play_until(game_id)
    winner, loser = sorted(end["players"], key=lambda player: player["rank"])
    sent = last_to(users[winner["seat"] - 1])
    assert "you won!" in sent.body
    assert f"2. {loser['name']} (lost): {loser['score']}" in sent.body
    assert "Reply “rematch”" in sent.body


def test_without_a_reply_address_no_mail_asks_for_a_reply(game, settings):
    settings.TAKE6_REPLY_ADDRESS = ""
    play(game, 25, 15)
    sent = last_to(game[1])
    assert not sent.reply_to
    assert "reply" not in (sent.body + html_of(sent)).lower()
    assert len(move_links(sent.body)) == 4


def test_the_stored_copy_has_no_token(game):
    play(game, 25, 15)
    sent, stored = last_to(game[1]), Notice.objects.filter(user=game[1]).latest("pk").text
    assert "/m/[hidden]/card-40" in stored
    assert reply_token(sent) not in stored
    assert move_links(sent.body)[0][0] not in stored


@pytest.mark.parametrize("preset", ["logic", "professional", "anniversary"])
def test_every_phase_can_be_played_from_its_links_and_explains_itself(db, preset):
    users = [make_user("ana"), make_user("ben", language="es")]
    game_id, rng = start_game(users, rules={"preset": preset, "rounds": 1}), random.Random(2)
    while waiting := awaited(game_id):
        seen, sent = view(game_id, waiting[0]), last_to(waiting[0])
        offered = [tokens.decode_move(choice) for _token, choice in move_links(html_of(sent))]
        assert offered == [Move(**option) for option in seen["you"]["options"]]
        assert move_links(sent.body) == move_links(html_of(sent))
        for example in re.findall("[“«](.+?)[”»]", re.sub(r"(?m)^  .*", "", sent.body)):
            is_unclear = isinstance(understand(example, ASKED[seen["phase"]]), Unclear)
            assert split(example)[0] or not is_unclear, example
        moves.play(waiting[0], game_id, seen["step"], rng.choice(offered))
    assert view(game_id)["status"] == "finished"
    assert not Notice.objects.filter(status="pending").exists()


@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_a_reply_that_quotes_the_whole_mail_unmarked_is_still_read(game, subtype):
    play(game, 25, 15)
    sent = last_to(game[1])
    body = f"40\n\n{sent.body}" if subtype == "plain" else f"<p>40</p>{html_of(sent)}"
    raw = f"From: ana@example.org\nContent-Type: text/{subtype}; charset=utf-8\n\n{body}"
    assert understand(parse(raw.encode()).text) == Move(card=40)


def test_a_push_names_the_game_and_no_card(game, settings, tmp_path, clock):
    game_id, ana, ben = game
    api_for(ana).put("/api/v1/tokens/current/push", {"token": "phone"})
    move(game_id, ana, card=25)
    clock.shift(timedelta(minutes=6))
    with fcm_server(settings, tmp_path) as google:
        move(game_id, ben, card=15)
    [push] = google.sent
    assert push["notification"] == {"title": "Take 6: Sunday", "body": "Your turn: play a card"}
    version = str(view(game_id)["version"])
    assert push["data"].pop("waiting_games") == game_id
    assert push["data"].pop("badge") == "1"
    assert push["data"] == {"kind": "your_turn", "game_id": game_id, "version": version}
    assert push["android"]["notification"]["tag"] == game_id
    assert 172_790 < int(push["android"]["ttl"].removesuffix("s")) <= 172_800


def test_a_player_at_the_table_is_pushed_only_once_they_stop_moving(
    game, settings, tmp_path, clock
):
    game_id, ana, _ben = game
    phone = api_for(ana)
    phone.put("/api/v1/tokens/current/push", {"token": "phone"})
    with fcm_server(settings, tmp_path) as google:
        for cards in ((25, 15), (55, 16), (77, 61)):
            play(game, *cards)
            clock.shift(timedelta(seconds=40))
            delivery.queue_due()
        assert google.sent == []
        phone.get(f"/api/v1/games/{game_id}")  # looking is no move
        clock.shift(timedelta(seconds=21))
        delivery.queue_due()
    assert [push["data"]["version"] for push in google.sent] == [str(view(game_id)["version"])]


@pytest.mark.parametrize("is_digest", [False, True])
def test_each_special_comes_with_its_outcome(db, clock, is_digest):
    game_id = start_game(make_users(2), rules={"preset": "anniversary"}, secret="c0ffee5eed")
    play_until(game_id, lambda seen: seen["phase"] == "choose_special")
    asked = awaited(game_id)[0]
    if is_digest:
        update_profile(asked, {"digest_at": time(20)})
        pass_time(clock, hours=3)
        digests.post_due()
        delivery.queue_due()
    sent = last_to(asked)
    outcomes = [forecasts.outcome(each) for each in view(game_id, asked)["you"]["forecasts"]]

    assert ("your games" in sent.subject) == is_digest
    assert re.search(r"^  1\. Use no special – Your card .* \d+ heads?", sent.body, re.MULTILINE)
    listed = re.findall(r"^  (\d+)\. .* – (.*)$", sent.body, re.MULTILINE)
    assert listed == [(str(number), said) for number, said in enumerate(outcomes, 1)]
    assert re.findall(r"Your card (?:takes|goes in|fits)[^<]*", html_of(sent)) == outcomes


@pytest.mark.parametrize(
    ("language", "sayings"),
    [
        ("en", ("moved the deadline", "paused the game", "added time", "resumed the game")),
        ("es", ("Un administrador", "pausa", "añadió tiempo", "reanudó")),
    ],
)
def test_news_of_the_clock_is_said_once(game, language, sayings):
    game_id, ana, _ben = game
    update_profile(ana, {"language": language})

    def extend(game_id):
        staff.extend_deadline(game_id, timedelta(days=1))

    for act, said in zip((extend, staff.pause, extend, staff.resume), sayings, strict=True):
        act(game_id)
        for part in (last_to(ana).body, html_of(last_to(ana))):
            assert len(re.findall(f"(?=[AU]n administra)[^.<]*{said}", part)) == 1
