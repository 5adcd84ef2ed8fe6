"""How well typed replies are read: python -m benchmarks.replies [FILE...] [--misses]

Each line of a file is {"language", "hand", "text", "expect"}, where `expect` is the card that was
meant, or null.
"""

import argparse
import json
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from games.mail.reading import Context, Intent, Move, Plan, Proposal, new_text, understand

DEFAULT_FILE = Path(__file__).with_suffix(".jsonl")
ROWS = (1, 2, 3, 4)
TODAY = date(2026, 12, 25)


@dataclass(frozen=True)
class Result:
    language: str
    text: str
    expected: int | None
    intent: Intent
    played: int | None
    proposed: int | None
    seconds: float

    @property
    def is_wrong(self) -> bool:
        return self.played not in (None, self.expected)


def read(line: str) -> Result:
    reply = json.loads(line)
    hand = tuple(reply["hand"])
    context = Context("choose_card", hand, ROWS, today=TODAY, language=reply["language"])
    started = time.perf_counter()
    intent = understand(new_text(reply["text"]), context)
    seconds = time.perf_counter() - started
    played = _card(intent, hand)
    proposed = _card(intent.request, hand) if isinstance(intent, Proposal) else None
    return Result(
        context.language, reply["text"], reply["expect"], intent, played, proposed, seconds
    )


def _card(intent: Intent, hand: Sequence[int]) -> int | None:
    """The card that leaves the hand. The game refuses any that is not in it."""
    if isinstance(intent, Plan):
        intent = Move(card=intent.cards[0])
    return intent.card if isinstance(intent, Move) and intent.card in hand else None


def summary(name: str, results: Sequence[Result]) -> str:
    clear = [result for result in results if result.expected is not None]
    played = sum(result.played == result.expected for result in clear)
    proposed = sum(result.proposed == result.expected for result in clear)
    wrong = sum(result.is_wrong for result in results)
    times = [result.seconds * 1000 for result in results]
    return (
        f"{name:4} played {_rate(played, len(clear))}, "
        f"played or proposed {_rate(played + proposed, len(clear))}, "
        f"wrong card {_rate(wrong, len(results))}, "
        f"median {statistics.median(times):.1f} ms, largest {max(times):.1f} ms"
    )


def _rate(count: int, total: int) -> str:
    return f"{count}/{total} ({count / (total or 1):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures how well typed replies are read.")
    parser.add_argument("files", nargs="*", type=Path, default=[DEFAULT_FILE], metavar="FILE")
    parser.add_argument("--misses", action="store_true", help="list what was not read as meant")
    arguments = parser.parse_args()
    lines = [line for path in arguments.files for line in path.read_text("utf-8").split("\n")]
    understand("42")  # the first reply of a process builds the word tables
    results = [read(line) for line in lines if line.strip()]
    if not results:
        parser.error("the files hold no replies")
    for result in results:
        if arguments.misses and result.played != result.expected:
            kind = "WRONG" if result.is_wrong else "missed"
            print(f"{kind} {result.expected}: {result.text!r} -> {result.intent}")
    for language in sorted({result.language for result in results}):
        print(summary(language, [result for result in results if result.language == language]))
    print(summary("all", results))


if __name__ == "__main__":
    main()
