"""Install uv into a folder, even with a Python that comes without pip and venv."""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

PIP_WHEEL = "pip-25.2-py3-none-any.whl"
PIP_SHA256 = "6d67a2b4e7f14d8b31b8b52648866fa717f45a1eb70e83002f4331d07e953717"


def download_pip(folder: Path) -> Path:
    """pip can run from its own wheel, without being installed."""
    index = os.environ.get("PIP_INDEX_URL", "https://pypi.org/simple").rstrip("/") + "/pip/"
    with urlopen(index, timeout=60) as page:
        link = re.search(rf'href="([^"]*{re.escape(PIP_WHEEL)})', page.read().decode())
    if not link:
        sys.exit(f"{index} does not offer {PIP_WHEEL}. Install pip or uv, and try again.")
    with urlopen(urljoin(index, link[1]), timeout=60) as download:
        wheel = download.read()
    if hashlib.sha256(wheel).hexdigest() != PIP_SHA256:
        sys.exit(f"The download of {PIP_WHEEL} is damaged. Try again.")
    (folder / PIP_WHEEL).write_bytes(wheel)
    return folder / PIP_WHEEL / "pip"


def install_uv(target: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        pip = ["-m", "pip"] if find_spec("pip") else [str(download_pip(Path(scratch)))]
        options = ["--quiet", "--disable-pip-version-check", "--no-user", "--upgrade"]
        return subprocess.call(
            [sys.executable, *pip, "install", *options, "--target", target, "uv"]
        )


if __name__ == "__main__":
    try:
        sys.exit(install_uv(sys.argv[1]))
    except OSError as error:
        sys.exit(f"Could not download uv: {error}. Install it by hand, and try again.")
