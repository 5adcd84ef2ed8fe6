"""A model's list, its page, and the confirmation of its actions. There is no form to edit it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin import SimpleListFilter
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from core.api.inputs import tidy
from core.staff import log, search
from core.staff.actions import CHANGED, Action, Look
from core.staff.display import page_url, words
from core.staff.tickets import Ticket

MAX_SEARCH_LENGTH = 300
MOST_LOG_ENTRIES = 50

MOST_SELECTED = 500
MOST_NAMED = 20

CHANGED_IN_A_LIST = "It has changed since you were asked to confirm."


class StaffAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    title: str
    page_template: str
    offers: Sequence[type[Action[Any]]] = ()

    list_per_page = 50
    # Each would count the whole table again.
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    search_fields = ["pk"]  # only brings up the search box

    def matching(self, term: str) -> Q:
        raise NotImplementedError

    def page_context(self, request: HttpRequest, target: Any) -> dict[str, Any]:
        return {}

    def complete(self, rows: Iterable[Any]) -> None:
        """Read what the rows of one page of the list need, for all of them at once."""

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        self.complete(listing.result_list)
        return listing

    def get_urls(self) -> list[URLPattern]:
        guarded, name = self.admin_site.admin_view, f"{self.opts.app_label}_{self.opts.model_name}"
        return [
            path("", guarded(self.list_page), name=f"{name}_changelist"),
            path("<slug:object_id>/change/", guarded(self.page), name=f"{name}_change"),
            path("<slug:object_id>/<slug:action>/", guarded(self.confirm), name=f"{name}_action"),
        ]

    def has_module_permission(self, request: HttpRequest) -> bool:
        """Some lists are opened by another app's permission."""
        return self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any column, and ?secret__startswith= would spell a secret out."""
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = search.bare(" ".join(tidy(search_term).split()))
        if len(term) > MAX_SEARCH_LENGTH:
            messages.error(request, f"A search may have at most {MAX_SEARCH_LENGTH} characters.")
            return queryset.none(), False
        return queryset.filter(self.matching(term)) if term else queryset, False

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {
            kind.name: (kind, kind.name, kind.label)
            for kind in self.offers
            if kind.is_offered_in_lists and kind.is_open_to(request.user)
        }

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        chosen = self.get_actions(request).get(request.POST.get("action", ""))
        targets = _selected(request, queryset) if chosen else []
        is_confirmed = "confirmed" in request.POST
        gone = len(request.POST.get("seen", "").split()) - len(targets) if chosen else 0
        if gone > 0:
            messages.warning(request, f"Left out {gone} that no longer exist{'s' * (gone == 1)}.")
        elif not targets:
            messages.warning(request, f"Choose an action, and 1 to {MOST_SELECTED} rows.")
        if not (chosen and targets):
            return None
        action = chosen[0](targets[0], request.user, request.POST if is_confirmed else None)
        if not action.is_valid():
            rows = [chosen[0](each, request.user) for each in targets]
            asking = {"action": action, "targets": targets, "rows": rows}
            return self._render(request, "staff/confirm.html", **asking)
        _carry_out_for_each(request, chosen[0], targets)
        return redirect(request.get_full_path())

    def list_page(self, request: HttpRequest) -> HttpResponse:
        if "confirmed" in request.POST and self.has_view_permission(request):
            # The confirmation named its rows, which may have left the list's filter by now.
            answer = self.response_action(request, self.get_queryset(request))
            return answer or redirect(request.get_full_path())
        return self.changelist_view(request, {"title": self.title})

    def page(self, request: HttpRequest, object_id: str) -> HttpResponse:
        target = self._target(request, object_id)
        if target is None:
            return self._gone(request)
        if request.method == "POST":
            raise PermissionDenied
        open_to_me = (kind for kind in self.offers if kind.is_open_to(request.user))
        actions = (kind(target, request.user) for kind in open_to_me)
        return self._render(
            request,
            self.page_template,
            target=target,
            actions=[action for action in actions if not action.objection()],
            log=log.with_accounts(log.entries_about(target)[:MOST_LOG_ENTRIES]),
            **self.page_context(request, target),
        )

    def confirm(self, request: HttpRequest, object_id: str, action: str) -> HttpResponse:
        target = self._target(request, object_id)
        if target is None:
            # The first of two taps may have deleted it.
            entry = Ticket(request.user, action, object_id, request.POST).used_for()
            if entry is None:
                return self._gone(request)
            messages.success(request, entry.change_message)
            return redirect(self.list_url())
        kind = next((kind for kind in self.offers if kind.name == action), None)
        if kind is None:
            raise Http404
        if page := self.ask_or_act(request, kind, target):
            return page
        is_listed = self.get_queryset(request).filter(pk=target.pk).exists()
        return redirect(page_url(target) if is_listed else self.list_url())

    def ask_or_act(
        self, request: HttpRequest, kind: type[Action[Any]], target: Any
    ) -> HttpResponse | None:
        """The page to show, or None once a message says how it went."""
        if not kind.is_open_to(request.user):
            raise PermissionDenied
        form = kind(target, request.user, request.POST if request.method == "POST" else None)
        if form.carry_out():
            if isinstance(form, Look):
                return self._render(request, form.template, target=form.target, **form.revealed())
            messages.success(request, log.with_names(form.done))
        elif objection := form.objection():
            messages.error(request, objection)
        else:
            return self._render(request, "staff/confirm.html", action=form)
        return None

    def list_url(self) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")

    def _target(self, request: HttpRequest, object_id: str) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return self.get_object(request, object_id)

    def _gone(self, request: HttpRequest) -> HttpResponse:
        """The log and old messages link to rows that have gone since."""
        context = {"kind": self.opts.verbose_name, "list_url": self.list_url()}
        response = self._render(request, "staff/gone.html", **context)
        response.status_code = 404
        return response

    def _render(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        return TemplateResponse(request, template, self.admin_site.each_context(request) | context)


def _selected(request: HttpRequest, listed: QuerySet[Any]) -> list[Model]:
    """Nothing if they are too many, since acting on some of them would look like success."""
    if request.POST.get("select_across") != "1":
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        try:
            listed = listed.filter(pk__in=[pk for pk in ticked if pk.isalnum() and len(pk) <= 12])
        except ValueError:
            return []
    rows = list(listed[: MOST_SELECTED + 1])
    return rows if len(rows) <= MOST_SELECTED else []


def _carry_out_for_each(
    request: HttpRequest, kind: type[Action[Any]], targets: list[Model]
) -> None:
    """Each has its own transaction and log entry, and a refusal does not stop the others."""
    refused = defaultdict(list)
    for target in targets:
        action = kind(target, request.user, request.POST)
        if not action.carry_out():
            reason = " ".join(map(str, action.non_field_errors()))
            refused[CHANGED_IN_A_LIST if reason == CHANGED else reason].append(kind.name_of(target))
    if done := len(targets) - sum(map(len, refused.values())):
        messages.success(request, f"{kind.label}: done for {done} of {len(targets)}.")
    for reason, names in refused.items():
        more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        messages.warning(request, f"Left out {', '.join(names[:MOST_NAMED])}{more}: {reason}")


def one_of(name: str, answers: Callable[[], dict[str, Q]]) -> type[SimpleListFilter]:
    """`answers` is called for each request, since a condition may name the present time."""

    class Filter(SimpleListFilter):
        title = parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(answer, words(answer)) for answer in answers()]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            chosen = (self.value() or "").strip().lower()
            return queryset.filter(answers().get(chosen, Q(pk__in=[]))) if chosen else queryset

    return Filter


def by_column(name: str, values: Iterable[str]) -> type[SimpleListFilter]:
    return one_of(name, lambda: {value: Q(**{name: value}) for value in values})
