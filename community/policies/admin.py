"""Replacing the text of the terms, the privacy page or the contact page."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html

from community.policies.models import TITLES, Policy
from core.staff.actions import CHANGED_TEXT, Action
from core.staff.display import moment
from core.staff.pages import StaffAdmin

LONGEST_TEXT = 50_000


class Edit(Action[Policy]):
    name, label = "edit", "Change the text"
    permissions = ("policies.change_policy",)
    explanation = (
        "Your text replaces the built-in page, in the other language too until that has its own. "
        "Empty it to get the built-in page back."
    )
    if_changed = CHANGED_TEXT

    text = forms.CharField(
        required=False,
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 18}),
        help_text="Plain text. An empty line ends a paragraph, “# ” starts a heading and “- ” an "
        "item. Addresses become links. A line “[periods]” lists what is stored and for how long.",
    )

    def prepare(self) -> None:
        self.initial = {"text": self.target.text}

    def state(self) -> str:
        return self.target.text

    def summary(self) -> str:
        return "Changed the text." if self.cleaned_data["text"] else "Restored the built-in text."

    def perform(self) -> None:
        self.target.text, self.target.changed_at = self.cleaned_data["text"], timezone.now()
        self.target.save()


class PolicyAdmin(StaffAdmin):
    title = "Pages"
    page_template = "policies/admin.html"
    offers = [Edit]
    list_display = ["name", "wording", "changed"]
    search_fields = []
    ordering = ["pk"]

    def list_page(self, request: HttpRequest) -> HttpResponse:
        codes = [code for code, _name in settings.LANGUAGES]
        every = [Policy(page=page, language=code) for page in TITLES for code in codes]
        if Policy.objects.count() < len(every):
            Policy.objects.bulk_create(every, ignore_conflicts=True)
        return super().list_page(request)

    def name(self, policy: Policy) -> str:
        return str(policy)

    def wording(self, policy: Policy) -> str:
        return "Your own" if policy.text else "Not replaced"

    def changed(self, policy: Policy) -> str:
        return moment(policy.changed_at)


def contact_warning(staff: object) -> str:
    """Appeals and requests about data go to that address, and the reader of moves drops them."""
    address = settings.TAKE6_CONTACT_ADDRESS
    if address.lower() != settings.TAKE6_REPLY_ADDRESS.lower():
        return ""
    return format_html(
        '<p class="callout warning">Players are told to write to {}, which a program reads for '
        "moves. Set TAKE6_CONTACT_ADDRESS to an address that a person reads.</p>",
        address,
    )
