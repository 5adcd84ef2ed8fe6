"""Spares the garbage collector the objects that live as long as the process."""

import gc

# A request makes a few thousand objects, and frees nearly all of them without the collector.
YOUNG_OBJECTS = 20_000


def settle() -> None:
    """Call it once the code is loaded."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
