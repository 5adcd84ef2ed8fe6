"""Bring the catalogues in line with the source, and compile them. Needs GNU gettext."""

import subprocess
from pathlib import Path

import django
from django.core.management import call_command

NOT_SOURCE = ["tests", "benchmarks", "drill", "docs", "data", "examples", "tools"]


def main() -> None:
    django.setup()
    options = {"no_location": True, "no_obsolete": True, "no_wrap": True}
    call_command("makemessages", all=True, ignore=NOT_SOURCE, **options)
    for source in Path("take6_project/locale").rglob("*.po"):
        # With its date, a catalogue would change on every run.
        lines = source.read_text().splitlines(keepends=True)
        source.write_text("".join(line for line in lines if "POT-Creation-Date" not in line))
        compiled = source.with_suffix(".mo")
        subprocess.run(["msgfmt", "--check-format", "-o", compiled, source], check=True)


if __name__ == "__main__":
    main()
