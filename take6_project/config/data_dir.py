"""The data folder, and the secret key that is generated once."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from take6_project.config import env

SECRET_KEY_FILE = "secret_key"
SERVED_URL_FILE = "served_url"


def prepare(folder: Path) -> None:
    """Only its owner may enter it: it holds every hand, and mail with sign-in links."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise env.wrong("TAKE6_DATA_DIR", f"cannot be made at {folder}: {error.strerror}") from None
    if not os.access(folder, os.W_OK | os.X_OK):
        raise env.wrong("TAKE6_DATA_DIR", f"is not writable: {folder}")


def secret_key(path: Path, setting: str) -> str:
    """The key in this file, which is generated if it is missing. `setting` gets the blame."""
    try:
        if not path.exists():
            _generate(path)
        key = path.read_text("utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise env.wrong(setting, f"cannot hold the secret key {path}: {error.strerror}") from None
    if not key:
        raise env.wrong(setting, f"has an empty secret key: {path}")
    return key


def _generate(path: Path) -> None:
    # Written whole under another name (mode 600) and then linked, which never replaces a file:
    # processes that start together all end up with the first one's key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(48) + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)


def remember_served_url(folder: Path, url: str) -> None:
    """So that commands run beside the server put the same address in their mail."""
    with suppress(OSError):
        (folder / SERVED_URL_FILE).write_text(url)


def last_served_url(folder: Path) -> str:
    with suppress(OSError, ValueError):
        return env.origin((folder / SERVED_URL_FILE).read_text())
    return "http://127.0.0.1:8000"
