"""A line of a benchmark's output."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    text: str
    is_met: bool | None = None  # None if it has no target

    def __str__(self) -> str:
        return self.text + {None: "", True: "  [met]", False: "  [MISSED]"}[self.is_met]


def at_least(label: str, value: float, target: float) -> Finding:
    return Finding(f"{label}: {value:.2f}, at least {target}", value >= target)


def at_most(label: str, value: float, target: float) -> Finding:
    return Finding(f"{label}: {value:.2f}, at most {target}", value <= target)
