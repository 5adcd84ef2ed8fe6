from celery import shared_task

from take6_project import sweep


@shared_task(name="take6.sweep")
def run_sweep() -> None:
    sweep.sweep()


@shared_task(name="take6.prune")
def run_pruning() -> None:
    sweep.prune()
