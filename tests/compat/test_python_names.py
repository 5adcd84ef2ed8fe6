import importlib
import json
import subprocess
import sys
from functools import reduce

import pytest
from django.conf import settings

from core.aliases import MOVED
from tests.compat.python_names import arguments, frozen_at, registered
from tests.compat.releases import for_each_release
from tests.services.site import ROOT

TASKS = {
    *("games.follow_account", "games.move_automatically", "games.poll_mailbox"),
    *("games.resolve_step", "games.tend", "outbox.deliver"),
    *("take6.prune", "take6.settle_account", "take6.sweep"),
}
NOTICES = {
    *("address_change", "address_changed", "answer", "game_over", "invitation", "moved_for_you"),
    *("password_changed", "reminder", "reset_password", "verify_email", "your_turn"),
}
# That release has no file of them.
FIRST_REGISTERED = {"tasks": TASKS, "notices": NOTICES}


def takes_the_same(old, new):
    """Arguments may be added at the end, with a default."""
    by_place = [name for name in old if name[0] != ":" and name[:2] != "**"]
    added = [name for name in new if name not in old]
    is_optional = all(name.endswith("=") or name[0] == "*" for name in added)
    return new[: len(by_place)] == by_place and set(old) <= set(new) and is_optional


@for_each_release
def test_every_released_name_is_there_with_its_arguments(release):
    broken = []
    for module, names in json.loads(frozen_at(release.version).read_text()).items():
        for name, old in names.items():
            found = reduce(getattr, name.split("."), importlib.import_module(module))
            if not takes_the_same(old, arguments(found)):
                broken.append(f"{module}.{name}")
    assert broken == []


@pytest.mark.parametrize("new", [["a"], ["b=", "a"], ["a", "b"], ["a", "b=", "c"], ["x", "b="]])
def test_a_change_of_arguments_is_noticed(new):
    assert takes_the_same(["a", "b="], ["a", "b=", "c="])
    assert not takes_the_same(["a", "b="], new)


def test_an_old_name_is_the_very_same_object():
    from games import views
    from games.presentation import views as moved

    assert views is moved
    assert not [name for name in MOVED if (ROOT / f"{name.replace('.', '/')}.py").exists()]


def test_the_rules_need_no_django_under_their_old_names_either():
    code = "import sys, games.rules.record, games.rules.lasting; sys.exit('django' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@for_each_release
def test_the_names_in_queues_notices_and_sessions_stay(release):
    old = FIRST_REGISTERED if release.version == "0.1.0" else release.read("registered")
    now = registered()
    assert [name for kind in old for name in old[kind] if name not in now[kind]] == []
    assert "accounts.backends.SignInBackend" in settings.AUTHENTICATION_BACKENDS
