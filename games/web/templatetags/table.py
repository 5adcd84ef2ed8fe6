"""Cards, heads and a game's words, for templates."""

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games import narration, phrases
from games.rules.cards import heads as heads_of
from games.views import View
from games.web import wording

register = template.Library()

register.filter("game_title", wording.title)
register.filter("rules_text", wording.rules_text)
register.filter("duration", wording.duration)
register.filter("time_left", wording.time_left)
register.filter("waiting_for", wording.waiting_for)
register.filter("time_text", phrases.time_text)


@register.filter
def result(view: View) -> str:
    return narration.result(view["winners"], view)


@register.simple_tag
def card(number: int) -> str:
    weight = heads_of(number)
    label = _("%(card)s, %(heads)s") % {"card": number, "heads": phrases.heads_text(weight)}
    markup = '<span class="card weight-{}" role="img" aria-label="{}"><b>{}</b><i></i></span>'
    return format_html(markup, weight, label, number)


@register.simple_tag
def heads(count: int) -> str:
    markup = '<span class="heads" role="img" aria-label="{}">{}<span class="bull"></span></span>'
    return format_html(markup, phrases.heads_text(count), count)
