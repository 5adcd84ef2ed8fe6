from celery import shared_task

from outbox import delivery
from outbox.notices import DELIVER


@shared_task(name=DELIVER)
def deliver() -> None:
    delivery.deliver()
