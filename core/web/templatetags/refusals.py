"""The words of a refusal for the top of a page, where no field stands beside them."""

from django import template
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from core.problems import FieldError
from core.web.pages import Refusal, typed_list

register = template.Library()

LONGEST_QUOTE = 20


@register.filter
def explained(refusal: Refusal) -> str:
    said = [_with_its_value(error, refusal) for error in refusal.problem.errors]
    return " ".join(dict.fromkeys(said or refusal.details))


def _with_its_value(error: FieldError, refusal: Refusal) -> str:
    typed = _typed(error.pointer, refusal) if _is_about_a_number(error) else ""
    if not typed:
        return error.detail
    quoted = _("“%(label)s”") % {"label": Truncator(typed).chars(LONGEST_QUOTE)}
    return f"{quoted}: {error.detail}"


def _is_about_a_number(error: FieldError) -> bool:
    """Only numbers are quoted, since other text may be a password."""
    is_out_of_range = error.code in ("min_value", "max_value", "max_string_length")
    return is_out_of_range or error.detail == _("This must be a whole number.")


def _typed(pointer: str, refusal: Refusal) -> str:
    """What stood in a field, or at one place of a list that was typed into a field."""
    parent, _slash, name = pointer.rpartition("/")
    if not name.isdecimal():
        return str(refusal.values.get(name, ""))
    typed = refusal.values.get(parent.rpartition("/")[2], "")
    return dict(enumerate(typed_list(typed))).get(int(name), "")
