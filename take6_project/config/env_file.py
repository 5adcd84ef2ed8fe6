"""The `.env` file, as editors and shells really save it."""

import codecs
import io
import os
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def load() -> None:
    """Add the file's values to the environment, where a value that is already there wins."""
    named = os.environ.get("TAKE6_ENV_FILE", "").strip()
    path = Path(named or ".env")
    # A virtual environment is sometimes called .env too.
    if not named and not path.is_file():
        return
    try:
        values = parse(path.read_bytes(), str(path))
    except OSError as error:
        name = "TAKE6_ENV_FILE" if named else ".env"
        raise ImproperlyConfigured(f"{name}: cannot read {path}: {error.strerror}.") from None
    for name, value in values.items():
        if value and not os.environ.get(name, "").strip():
            os.environ[name] = value


def parse(raw: bytes, source: str) -> dict[str, str]:
    """Nothing is expanded: a `$` in a secret key or a password stays."""
    values = {}
    for line in parse_stream(io.StringIO(_decode(raw), newline=None)):
        if line.error or (line.key and line.value is None) or "\0" in line.original.string:
            text = line.original.string
            number = line.original.line + text.removesuffix(text.lstrip()).count("\n")
            raise ImproperlyConfigured(f"{source}, line {number}: expected NAME=value.")
        if line.key:
            values[line.key] = line.value or ""
    return values


def _decode(raw: bytes) -> str:
    try:
        text = raw.decode("utf-16" if raw.startswith(UTF16_MARKS) else "utf-8")
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")
    return text.replace("\ufeff", "").replace("\u200b", "")
