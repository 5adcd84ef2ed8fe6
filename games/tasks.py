from celery import shared_task

from games.actions import account_changes, automatic, resolution, sweep
from games.mail.incoming import polling


@shared_task(name="games.resolve_step")
def resolve_step(game_id: str, step: int) -> None:
    resolution.resolve_step(game_id, step)


@shared_task(name="games.move_automatically")
def move_automatically(game_id: str) -> None:
    automatic.move_automatically(game_id)


@shared_task(name="games.tend")
def tend(game_id: str) -> None:
    sweep.tend(game_id)


@shared_task(name="games.follow_account")
def follow_account(user_id: str) -> None:
    account_changes.follow_account(user_id)


@shared_task(name=polling.POLL)
def poll_mailbox() -> None:
    polling.poll()


@shared_task(name=account_changes.SETTLE)
def settle_account(user_id: str) -> None:
    account_changes.settle(user_id)
