"""The real settings, with one more route: the view that ours is compared with."""

from take6_project.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.plain_view"
