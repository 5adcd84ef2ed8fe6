"""The public functions and classes of the code, with their arguments."""

import importlib
import inspect
import json
import pkgutil
from pathlib import Path

# docs/compatibility.md names the same. Each stands for its submodules too.
PUBLIC = (
    *("games.rules", "games.bots", "games.actions", "games.models"),
    *("games.presentation.views", "games.tables.store", "games.tables.exports"),
    *(
        "accounts.actions",
        "accounts.models",
        "outbox.kinds",
        "outbox.notices",
        "outbox.mail.layout",
    ),
)
PRIVATE = "games.bots.hard."


def frozen_at(version):
    return Path(__file__).parent / "names" / f"{version}.json"


def freeze(version):
    modules = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in public_names().items())
    frozen_at(version).write_text("{\n" + ",\n".join(modules) + "\n}\n")


def public_names():
    """By module and name. A class's own methods and properties follow it, as `Class.method`."""
    return {module.__name__: dict(_names_in(module)) for module in _modules()}


def registered():
    """The names that wait in queues and in the database."""
    from celery import current_app

    from outbox.channels import CHANNELS
    from outbox.kinds import KINDS

    current_app.loader.import_default_modules()
    tasks = [name for name in current_app.tasks if not name.startswith("celery.")]
    return {"tasks": sorted(tasks), "notices": sorted(KINDS), "channels": sorted(CHANNELS)}


def arguments(value):
    """As in a signature, without annotations, and with `=` alone for a default."""
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):  # a property, or a class with a built-in constructor
        return []
    marks = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": ":"}
    return [
        marks.get(each.kind.name, "") + each.name + "=" * (each.default is not each.empty)
        for each in parameters
    ]


def _modules():
    for module in map(importlib.import_module, PUBLIC):
        yield module
        for found in pkgutil.walk_packages(getattr(module, "__path__", []), f"{module.__name__}."):
            if not found.name.startswith(PRIVATE):
                yield importlib.import_module(found.name)


def _names_in(module):
    for name, value in vars(module).items():
        is_own = getattr(value, "__module__", None) == module.__name__
        is_offered = is_own or name in getattr(module, "__all__", ())
        if not name.startswith("_") and is_offered and _is_code(value):
            yield name, arguments(value)
            yield from _members(name, value) if inspect.isclass(value) else ()


def _is_code(value):
    return inspect.isclass(value) or inspect.isfunction(value)


def _members(class_name, owner):
    for name, value in vars(owner).items():
        is_member = inspect.isfunction(value) or isinstance(value, property | staticmethod)
        if is_member and not name.startswith("_"):
            yield f"{class_name}.{name}", arguments(getattr(owner, name))
