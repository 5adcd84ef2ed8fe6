"""The `take6` command."""

import os
import sys
from importlib import import_module

# These need no settings and no database, so they work anywhere and create no data folder.
STANDALONE = {"arena": "games.arena", "verify": "games.verify"}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command in STANDALONE:
        sys.exit(import_module(STANDALONE[command]).main(sys.argv[2:]))

    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "take6_project.settings")
    execute_from_command_line(sys.argv)
