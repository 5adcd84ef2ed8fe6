"""Released modules that have moved, under their old names. See docs/compatibility.md."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each old module, and the modules that now hold its names.
MOVED = {
    "accounts.actions.passwordless": ["accounts.actions.sign_up"],
    "accounts.actions.strength": ["accounts.actions.passwords"],
    "games.actions.absence": ["games.actions.resignation", "games.actions.account_changes"],
    "games.actions.failures": ["games.actions.changing"],
    "games.actions.locked": ["games.tables.table"],
    "games.actions.schedule": ["games.actions.changing", "games.actions.clock"],
    "games.actions.tending": ["games.actions.sweep"],
    "games.exports": ["games.tables.exports"],
    "games.models.row": ["games.models.game"],
    "games.models.seat": ["games.models.game"],
    "games.rules.events": ["games.rules.state"],
    "games.rules.lasting": ["games.rules.placement"],
    "games.rules.record": ["games.rules.export_format"],
    "games.rules.record_shape": ["games.rules.export_shape"],
    "games.store": ["games.tables.store"],
    "games.views": ["games.presentation.views"],
    "outbox.layout": ["outbox.mail.layout"],
    # Not public themselves, but the released functions take and return their classes.
    "games.table": ["games.tables.table"],
    "outbox.recipients": ["outbox.kinds"],
}


class _OldNames(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        homes = [import_module(home) for home in MOVED[module.__name__]]
        if len(homes) == 1:
            # The very module, so that patching a name in it works under either path.
            sys.modules[module.__name__] = homes[0]
        for home in homes:
            vars(module).update({name: v for name, v in vars(home).items() if name[0] != "_"})


sys.meta_path.append(_OldNames())
