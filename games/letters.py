"""The kinds of notice that games post."""

from django.utils.translation import gettext_lazy as _

from outbox.kinds import Kind, register

for name, label in {
    "invitation": _("Someone invites me"),
    "your_turn": _("It is my turn"),
    "reminder": _("My time is running out"),
    "moved_for_you": _("A move was made for me"),
    "game_over": _("A game has ended"),
}.items():
    register(Kind(name, lambda notice, to: None, label=label))
