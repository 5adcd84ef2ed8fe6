"""Runs the benchmarks, and prints each figure beside its target. Linux only."""

import argparse
import asyncio
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import (
    floods,
    memory,
    moves,
    reading,
    replay,
    resolution,
    scale,
    site,
    streams,
)
from benchmarks.findings import Finding, at_least, at_most

Options = argparse.Namespace
MOST_GROWTH = 1.05


def run_reading(folder: Path, options: Options) -> Iterator[Finding]:
    with site.production(folder) as stack:
        tokens = site.inside(stack.web, "accounts", reading.READERS)
        rates = asyncio.run(reading.measure(stack.web.port, tokens, 1 if options.tiny else 10))
    yield Finding(", ".join(f"{kind}: {rate:.0f} reads/s" for kind, rate in rates.items()))
    yield at_least("The view by the plain one", rates["view"] / rates["plain"], 1.5)
    yield at_least("A 304 by the plain view", rates["304"] / rates["plain"], 3)


def run_scale(folder: Path, options: Options) -> Iterator[Finding]:
    counts = (50, 100) if options.tiny else (1000, 100_000)
    with site.production(folder / "small") as small, site.production(folder / "large") as large:
        for stack, count in zip((small, large), counts, strict=True):
            asyncio.run(scale.fill(stack, count))
        size = site.ask(large, "SELECT pg_database_size(current_database())")
        yield Finding(f"{counts[1]} games take {size / 1e6:.0f} MB")
        few, many = asyncio.run(scale.measure([small, large], 1 if options.tiny else 10))
    for name in few:
        label = f"{name}: {few[name]:.2f} ms with {counts[0]} games, then {many[name]:.2f}; ratio"
        yield at_most(label, many[name] / few[name], 1.2)


def run_memory(folder: Path, options: Options) -> Iterator[Finding]:
    with site.embedded(folder) as server:
        resident = asyncio.run(memory.measure(server, 40 if options.tiny else 1000))
    yield Finding(", ".join(f"{games} games: {mb:.0f} MB" for games, mb in resident.items()))
    samples = list(resident.values())
    yield at_most("Most MB", max(samples), 250)
    yield at_most("The last sample by the second", samples[-1] / samples[1], MOST_GROWTH)


PARTS: dict[str, Callable[[Path, Options], Iterator[Finding]]] = {
    "moves": moves.run,
    "reading": run_reading,
    "resolution": resolution.run,
    "scale": run_scale,
    "memory": run_memory,
    "streams": streams.run,
    "replay": replay.run,
    "storm": floods.run_storm,
    "deadlines": floods.run_deadlines,
    "mail": floods.run_mail,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--peer", metavar="COMMAND", help="another server's benchmark of moves")
    parser.add_argument("--tiny", action="store_true", help="only show that the parts run")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part named {min(unknown)}")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the services end too
    findings = []
    for name in options.parts or PARTS:
        print(name, flush=True)
        with tempfile.TemporaryDirectory(prefix="take6-benchmark-") as folder:
            for finding in PARTS[name](Path(folder), options):
                print(f"  {finding}", flush=True)
                findings.append(finding)
    if not options.tiny and any(finding.is_met is False for finding in findings):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
