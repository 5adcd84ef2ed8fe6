"""Marking every hundredth place of the leaderboard, so that nobody counts all those above them."""

from django.db import transaction

from community.ratings import reading
from community.ratings.models import Milestone

PLACES_APART = 100


def renew() -> None:
    """One pass over the leaderboard, which holds no lock."""
    skills = reading.placed().order_by("-mu").values_list("mu", flat=True)
    milestones, previous, next_at = [], None, PLACES_APART
    for above, mu in enumerate(skills.iterator()):
        if above >= next_at and mu != previous:  # never among equals
            milestones.append(Milestone(mu=mu, above=above))
            next_at = above + PLACES_APART
        previous = mu
    with transaction.atomic():
        Milestone.objects.all().delete()
        # Two passes may overlap.
        Milestone.objects.bulk_create(milestones, ignore_conflicts=True)
