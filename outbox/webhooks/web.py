"""The page of an account's hooks, which a group's page is made from too."""

from collections.abc import Callable
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from core.problems import INVALID
from core.web.pages import Refusal, act_or_show, chosen_id, page, posted
from outbox.kinds import Person
from outbox.webhooks import actions
from outbox.webhooks.models import Format, Webhook
from outbox.webhooks.owners import Owner
from outbox.webhooks.shapes import NewWebhook

# On a page, most people come with the address of a chat.
OFFERED = (Format.DISCORD, Format.SLACK, Format.STANDARD)


@page
@login_required
def webhooks_page(request: HttpRequest) -> HttpResponse:
    frame = {"back": reverse("settings"), "back_label": _("Settings"), "about": _about()}
    return hooks_page(request, Owner(cast(Person, request.user).id), frame)


def settings_section(user: Person) -> str:
    context = {"hooks": Owner(user.id).hooks(), "about": _about(), "page": reverse("webhooks")}
    return render_to_string("webhooks/section.html", {"summary": context})


def _about() -> str:
    return _("Get your notices in Discord, in Slack or in a program of your own.")


def hooks_page(
    request: HttpRequest,
    owner: Owner,
    frame: dict[str, Any],
    add: Callable[..., Webhook] = actions.add,
) -> HttpResponse:
    """`frame` has the sentence `about`, and the link `back` with its `back_label`."""
    user = cast(Person, request.user)

    def act() -> HttpResponse:
        match request.POST.get("do"):
            case "add":
                fields = NewWebhook.read(posted(request, "url", "format"))
                url = actions.checked_url(user, fields["url"])
                # The page with the secret is the answer to a form, so a reload sends that again.
                if owner.hooks().filter(url=url, format=fields["format"]).exists():
                    messages.info(request, _("That webhook has been added already."))
                    return redirect(request.path)
                hook = add(user, owner, url, fields["format"])
                if hook.format == Format.STANDARD:
                    # Not after a redirect, which would need the secret in a cookie or the session.
                    return show(None, hook.secret)
                messages.success(request, _("The webhook is added. Send a test to try it."))
            case "test":
                actions.send_test(user, owner.hook(chosen_id(request)))
                messages.success(request, _("A test is on its way. Reload to see how it went."))
            case "remove":
                actions.remove(owner.hooks().filter(pk=chosen_id(request)))
                messages.success(request, _("The webhook is removed."))
            case _:
                raise INVALID(_("This page has no such form. Reload it and try again."))
        return redirect(request.path)

    def show(refusal: Refusal | None, secret: str = "") -> HttpResponse:
        hooks = owner.hooks().prefetch_related("deliveries")
        context = {
            "refusal": refusal,
            "secret": secret,
            "hooks": hooks,
            "has_room": len(hooks) < actions.MOST_HOOKS,
            "formats": [(each, each.label) for each in OFFERED],
        }
        response = render(request, "webhooks/page.html", frame | context)
        add_never_cache_headers(response)
        return response

    return act_or_show(request, act, show)
