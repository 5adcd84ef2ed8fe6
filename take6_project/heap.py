"""Keeps a lasting process's memory small, and spares the garbage collector what never goes."""

import ctypes
import gc
import platform

# A request makes a few thousand objects, and frees nearly all of them without the collector.
YOUNG_OBJECTS = 20_000
M_ARENA_MAX = -8  # from glibc's malloc.h


def share_between_threads() -> None:
    """Call it before they start.

    glibc would give each thread an arena, which stays as large as the most that it ever held.
    Our threads take turns at the interpreter, so they seldom wait for each other in a single one.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def settle() -> None:
    """Call it once the code is loaded."""
    gc.collect()  # or what the migrations and checks left would be kept for good
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
