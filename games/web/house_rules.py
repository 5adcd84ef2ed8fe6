"""House rules laid over a preset, as the new-game form means them."""

from typing import Any

from django.utils.translation import gettext as _

from core.problems import INVALID
from games.presentation import rulebook
from games.presentation.words import OPTION_VALUES, listed
from games.rules.options import DEFAULT_PRESET, NEEDS, PRESETS


def completed(chosen: dict[str, Any]) -> dict[str, Any]:
    """Add what the chosen options need, but never by undoing what sets the preset apart."""
    usual = PRESETS[DEFAULT_PRESET].as_dict()
    preset = PRESETS[chosen.get("preset", DEFAULT_PRESET)].as_dict()
    meant = {name: value for name, value in preset.items() if value != usual[name]} | chosen
    implied: dict[str, Any] = {"rounds": None} if "target" in chosen else {}
    for (option, value), needs in NEEDS.items():
        if meant.get(option) == value:
            _refuse_clashes(option, needs, meant, chosen)
            implied |= needs
    return implied | chosen


def brought_along(option: str) -> str:
    """A sentence on what else an option changes. Empty if nothing."""
    for (name, value), needs in NEEDS.items():
        if name == option:
            values = {"rule": _quoted({name: value}), "others": _quoted(needs)}
            return _("%(rule)s goes with %(others)s.") % values
    return ""


def _refuse_clashes(
    option: str, needs: dict[str, str], meant: dict[str, Any], chosen: dict[str, Any]
) -> None:
    clashes = {name: meant[name] for name in needs if meant.get(name, needs[name]) != needs[name]}
    if not clashes:
        return
    said = _("%(rule)s cannot be combined with %(others)s.") % {
        "rule": _quoted({option: meant[option]}),
        "others": _quoted(clashes),
    }
    if {option, *clashes} <= chosen.keys():
        advice = _("Change one of these house rules.")
    else:
        advice = _(
            "That would undo the rules “%(preset)s”. Choose other rules, or drop the house rule."
        ) % {"preset": rulebook.PRESETS[meant["preset"]][0]}
    blamed = next(name for name in (*clashes, option) if name in chosen)
    raise INVALID.at(f"/rules/{blamed}", f"{said} {advice}", "unplayable")


def _quoted(options: dict[str, Any]) -> str:
    labels = (OPTION_VALUES[name][value] for name, value in options.items())
    return listed(_("“%(label)s”") % {"label": label} for label in labels)
