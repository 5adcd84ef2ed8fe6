"""The `take6` command."""

import os
import re
import signal
import sys
from importlib import import_module

# These need no settings and no database, so they work anywhere and create no data folder.
STANDALONE = {"arena": "games.arena", "verify": "games.verify"}
# As SQLite and PostgreSQL say it.
MISSING_TABLE = re.compile(r"no such (table|column)|(relation|column) .* does not exist")


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command in STANDALONE:
        if hasattr(signal, "SIGPIPE"):  # end quietly under `| head`, as other filters do
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        sys.exit(import_module(STANDALONE[command]).main(sys.argv[2:]))

    from django.core.management import execute_from_command_line
    from django.db import OperationalError, ProgrammingError

    from take6_project.config.startup import load_settings

    load_settings()
    try:
        execute_from_command_line(sys.argv)
    except (OperationalError, ProgrammingError) as error:
        reason = str(error).strip().partition("\n")[0]
        lacks_tables = MISSING_TABLE.search(reason)
        if "--traceback" in sys.argv or not (lacks_tables or isinstance(error, OperationalError)):
            raise
        setting = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "TAKE6_DATA_DIR"
        advice = ". Run take6 migrate first." if lacks_tables else ""
        sys.exit(f"take6: the database of {setting} cannot be used: {reason}{advice}")
