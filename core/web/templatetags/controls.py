"""Labelled form controls that keep what was typed, and say what was wrong with it."""

from typing import Any

from django import template
from django.template import Context

register = template.Library()


@register.inclusion_tag("web/field.html", takes_context=True)
def field(context: Context, name: str, label: str, **options: Any) -> dict[str, Any]:
    """An input, or a select if there are `choices`. `of` names its form, on a page with several."""
    control = {"type": "text", "value": "", "of": "", "name": name, "label": label} | options
    control["id"] = f"{control['of'] or 'field'}-{name}"
    refusal = context.get("refusal")
    # A page that shows its one form again without a refusal passes what was sent as `typed`.
    typed = context.get("typed")
    if refusal and refusal.form == control["of"]:
        control["errors"] = refusal.errors_of(name)
        typed = refusal.values
    if typed is not None:
        if control["type"] == "checkbox":
            control["value"] = name in typed
        elif control["type"] != "password":
            control["value"] = typed.get(name, "")
    if "choices" in control:
        chosen = str(control["value"])
        control["choices"] = [(str(v), text, str(v) == chosen) for v, text in control["choices"]]
    return control


@register.inclusion_tag("web/action.html", takes_context=True)
def action(context: Context, do: str) -> dict[str, Any]:
    """The hidden fields of one form among several."""
    return {"do": do, "csrf_token": context.get("csrf_token")}
