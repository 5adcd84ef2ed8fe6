"""An account's hooks in its export, erasure and merge. A group's hooks hold nothing personal."""

from typing import Annotated, TypedDict

from outbox.kinds import Person
from outbox.webhooks import actions
from outbox.webhooks.owners import Owner
from outbox.webhooks.shapes import WebhookDict, webhook_dict


class WebhookData(TypedDict):
    webhooks: Annotated[list[WebhookDict], "Without their URLs and secrets, like all credentials."]


def export(user: Person) -> WebhookData:
    return {"webhooks": [webhook_dict(hook) for hook in Owner(user.id).hooks()]}


def erase(user: Person) -> None:
    actions.remove(Owner(user.id).hooks())


def merge(absorbed: Person, heir: Person) -> None:
    """The heir gets them all, even past the limit, but no chat is told everything twice."""
    theirs = Owner(absorbed.id).hooks()
    same = theirs.filter(url__in=Owner(heir.id).hooks().filter(off_reason="").values("url"))
    actions.remove(same.exclude(format="standard"))
    theirs.update(user=heir.id)
