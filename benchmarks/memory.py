"""The embedded server's memory while people use all that it offers, again and again."""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks import site
from benchmarks.evenings import SETTINGS, Circle
from benchmarks.findings import Finding, at_most
from tests.services.push_service import PushService

MOST_MB = 250
MOST_GROWTH = 1.05
EVENINGS = 20
SAMPLES = 5


def run(folder: Path, options: argparse.Namespace) -> Iterator[Finding]:
    samples, each = (2, 1) if options.tiny else (SAMPLES, EVENINGS // SAMPLES)
    server = site.embedded(folder)
    server.env.update(SETTINGS, TAKE6_SITE_URL=server.url)
    resident, done = {}, Counter[str]()
    with PushService() as listener, server:  # type: ignore[no-untyped-call]
        for _sample in range(samples):
            with Circle(server, listener, done) as circle:
                for _ in range(each):
                    circle.spend_an_evening()
            resident[done["games"]] = site.resident_mb(server)
    yield Finding(", ".join(f"{count} {what}" for what, count in done.items()))
    yield Finding(", ".join(f"{games} games: {mb:.0f} MB" for games, mb in resident.items()))
    sizes = list(resident.values())
    yield at_most("Most MB", max(sizes), MOST_MB)
    yield at_most("The last sample by the second", sizes[-1] / sizes[1], MOST_GROWTH)
