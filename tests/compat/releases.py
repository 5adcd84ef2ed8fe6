"""The frozen releases: a folder of JSON files for each."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.services.site import ROOT

FOLDER = Path(__file__).parent / "releases"


@dataclass(frozen=True)
class Release:
    version: str

    @property
    def folder(self):
        return FOLDER / self.version

    def read(self, name):
        return json.loads((self.folder / f"{name}.json").read_bytes())

    def write(self, name, value):
        """One line for each entry of the outer list or object."""
        if isinstance(value, list):
            text = "[\n{}\n]\n".format(",\n".join(map(_compact, value)))
        else:
            entries = (f"{_compact(key)}: {_compact(each)}" for key, each in value.items())
            text = "{{\n{}\n}}\n".format(",\n".join(entries))
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / f"{name}.json").write_text(text)


def _compact(value):
    return json.dumps(value, separators=(",", ":"))


def releases():
    return [Release(folder.name) for folder in sorted(FOLDER.glob("[0-9]*"))]


for_each_release = pytest.mark.parametrize("release", releases(), ids=lambda each: each.version)


def digest(path):
    """The same in a checkout with Windows line ends."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def edited(digests, root=ROOT):
    """Those of these files that have changed or gone."""
    return [
        name
        for name, frozen in digests.items()
        if not (root / name).exists() or digest(root / name) != frozen
    ]


def as_far_as(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_far_as(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new
