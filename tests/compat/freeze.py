"""`python -m tests.compat.freeze`: keep this version's schema, migrations and data for good."""

import argparse
import importlib
import json
import os
import sys
import tomllib
from pathlib import Path

import django
from django.conf import global_settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import override_settings
from django.test.utils import setup_test_environment

from tests.compat import dump, python_names
from tests.compat.releases import Release, digest
from tests.services.push_service import PushService
from tests.services.site import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.compat.freeze", description=__doc__)
    parser.add_argument("--replace", action="store_true", help="if it is not published yet")
    replace, release = parser.parse_args().replace, Release(PROJECT["project"]["version"])
    if release.folder.exists() and not replace:
        sys.exit(
            f"{release.version} is frozen already. Raise the version in pyproject.toml,"
            " or pass --replace if it is not published yet."
        )
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for name, value in contents().items():
        release.write(name, value)
    python_names.freeze(release.version)
    print(f"Froze {release.version} in {release.folder.relative_to(ROOT)}")


def contents():
    """By file name. It fills the scratch database of the test settings."""
    from take6_project.reference.pages import schema
    from tests.compat import company, site

    call_command("migrate", verbosity=0)
    setup_test_environment()
    hashers = global_settings.PASSWORD_HASHERS
    with override_settings(PASSWORD_HASHERS=hashers, **company.SETTINGS), PushService() as listener:
        outside = site.build(listener)
    return {
        "openapi": json.loads(json.dumps(schema(), default=str)),
        "migrations": {"latest": dump.latest_migrations(), "digests": _migration_digests()},
        "registered": python_names.registered(),
        "rows": dump.dump(),
        "export": outside.pop("export"),
        "outside": outside,
    }


def _migration_digests():
    modules = [each.__module__ for each in MigrationLoader(connection).disk_migrations.values()]
    ours = sorted(name for name in modules if name.partition(".")[0] in PACKAGES)
    paths = [Path(importlib.import_module(name).__file__) for name in ours]
    return {path.relative_to(ROOT).as_posix(): digest(path) for path in paths}


if __name__ == "__main__":
    main()
