"""An error says what is wrong in plain words, and offers a next step."""

import pytest
from django.utils import translation

from core.api.inputs import Flag, Input, Many, Text, WholeNumber
from core.problems import Problem
from tests.games.helpers import open_game
from tests.web.tab import Tab


@pytest.mark.parametrize("ending", [".", "/", ").", ",", "%3E"])
def test_a_link_copied_with_its_punctuation_still_leads_there(people, ending):
    game = f"/games/{open_game(people[0])}"
    tab = Tab(people[0]).open(game + ending)
    assert (tab.status, tab.path) == (200, game)


def test_a_missing_page_keeps_the_navigation(people):
    tab = Tab(people[0]).open("/nowhere")
    assert (tab.status, "Go to my games" in tab.text) == (404, True)
    assert {"/lobby", "/settings"} < set(tab.page.links)
    assert "/sign-in" in Tab().open("/nowhere").page.links


def test_a_stale_form_links_to_its_page_if_it_has_one(db):
    tab = Tab().open("/sign-in?next=/lobby")
    form, language = tab.form(""), tab.form("/language")
    tab.client.cookies.clear()
    assert "/sign-in?next=/lobby" in tab.send(form).page.links
    assert "/language" not in tab.send(language).page.links


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "more than 1 requests in a minute. Try again in 60 seconds."), ("es", "60 segundos")],
)
def test_a_flood_says_what_was_limited_and_for_how_long(settings, language, words):
    settings.TAKE6_RATE_LIMITS, settings.TAKE6_REQUESTS_PER_MINUTE = True, 1
    tab = Tab(**{"Accept-Language": language}).open("/nowhere").open("/lobby")
    assert (tab.status, "/lobby" in tab.page.links) == (429, True)
    assert words in tab.text


class Sample(Input):
    number = WholeNumber(2, 9, required=False)
    text = Text(max_length=3, required=False)
    flag = Flag(required=False)
    many = Many(child=WholeNumber(), max_length=2, required=False)


@pytest.mark.parametrize(
    ("sent", "code", "english", "spanish"),
    [
        ({"number": "x"}, "invalid", "must be a whole number", "un número entero"),
        ({"number": 1}, "min_value", "must be 2 or more", "2 o más"),
        ({"number": 10}, "max_value", "must be 9 or less", "9 o menos"),
        ({"number": None}, "null", "needs a value", "falta un valor"),
        ({"text": " "}, "blank", "cannot be left empty", "quedar vacío"),
        ({"text": "long"}, "max_length", "at most 3 characters", "como mucho 3 caracteres"),
        ({"flag": "x"}, "invalid", "true or false", "true o false"),
        ({"many": "1,2,3"}, "max_length", "at most 2 entries", "como mucho 2 elementos"),
    ],
)
def test_a_field_is_refused_in_plain_words_under_its_code(sent, code, english, spanish):
    for language, words in (("en", english), ("es", spanish)):
        with translation.override(language), pytest.raises(Problem) as refused:
            Sample.read(sent)
        [error] = refused.value.errors
        assert error.code == code
        assert words in error.detail
