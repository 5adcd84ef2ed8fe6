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
    footprint,
    memory,
    moves,
    reading,
    replay,
    resolution,
    scale,
    site,
    streams,
)
from benchmarks.findings import Finding, at_least

Options = argparse.Namespace


def run_reading(folder: Path, options: Options) -> Iterator[Finding]:
    with site.production(folder) as stack:
        tokens = site.inside(stack.web, "accounts", reading.READERS)
        rates = asyncio.run(reading.measure(stack.web.port, tokens, 1 if options.tiny else 10))
    yield Finding(", ".join(f"{kind}: {rate:.0f} reads/s" for kind, rate in rates.items()))
    yield at_least("The view by the plain one", rates["view"] / rates["plain"], 1.5)
    yield at_least("A 304 by the plain view", rates["304"] / rates["plain"], 3)


PARTS: dict[str, Callable[[Path, Options], Iterator[Finding]]] = {
    "moves": moves.run,
    "hints": moves.run_with_hints,
    "reading": run_reading,
    "resolution": resolution.run,
    "scale": scale.run,
    "footprint": footprint.run,
    "memory": memory.run,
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
    parser.add_argument("--deals", type=int, default=1, help="timed ones in each round of moves")
    parser.add_argument("--tiny", action="store_true", help="only show that the parts run")
    scale.add_options(parser)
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
