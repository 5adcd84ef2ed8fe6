"""Cards, heads and a game's words, for templates."""

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.presentation import absence, pace, words
from games.presentation.names import name_of
from games.presentation.shapes import View
from games.rules.cards import heads as heads_of

register = template.Library()

register.filter("game_title", words.title)
register.filter("player_name", name_of)
register.filter("rules_text", words.rules_text)
register.filter("duration", words.duration)
register.filter("time_left", words.time_left)
register.filter("waiting_for", words.waiting_for)
register.filter("time_text", words.time_text)
register.filter("rows_text", pace.rows_text)
register.filter("length_text", pace.length_text)
register.filter("has_resigned", absence.has_resigned)


@register.filter
def result(view: View) -> str:
    return words.result(view["winners"], view["players"])


@register.simple_tag
def card(number: int) -> str:
    weight = heads_of(number)
    label = _("%(card)s, %(heads)s") % {"card": number, "heads": words.heads_text(weight)}
    markup = '<span class="card weight-{}" role="img" aria-label="{}"><b>{}</b><i></i></span>'
    return format_html(markup, weight, label, number)


@register.simple_tag
def heads(count: int) -> str:
    markup = '<span class="heads" role="img" aria-label="{}">{}<span class="bull"></span></span>'
    return format_html(markup, words.heads_text(count), count)
