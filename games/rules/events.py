"""What happened, in plain values that read the same for ever."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Event:
    """Everyone may see `public`; each seat also sees its own entry in `private`."""

    type: str
    public: dict[str, Any]
    private: dict[int, dict[str, Any]] = field(default_factory=dict, repr=False)


def event(type_: str, /, **public: Any) -> Event:
    return Event(type_, public)
