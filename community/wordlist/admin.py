"""The word list's one page in the admin."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from community.wordlist import spelling
from community.wordlist.models import WordList, listed_word_in
from core.api.inputs import tidy
from core.staff.actions import CHANGED_TEXT, Action
from core.staff.pages import StaffAdmin

MOST_ENTRIES = 5000
LONGEST_ENTRY = 60
LONGEST_TRIAL = 500


class Entries(forms.CharField):
    """Typed or pasted on lines or between commas, and stored one to a line."""

    def __init__(self, label: str, help_text: str, rows: int) -> None:
        widget = forms.Textarea({"rows": rows, "autocapitalize": "none", "spellcheck": "false"})
        super().__init__(label=label, help_text=help_text, required=False, widget=widget)

    def clean(self, value: Any) -> str:
        typed = re.split(r"[\r\n,;]", super().clean(value))
        entries = sorted({" ".join(tidy(each).lower().split()) for each in typed} - {""})
        if len(entries) > MOST_ENTRIES:
            raise forms.ValidationError(f"A list may have at most {MOST_ENTRIES:,} entries.")
        for entry in entries:
            if len(entry) > LONGEST_ENTRY:
                raise forms.ValidationError(f"“{entry[:20]}…” is over {LONGEST_ENTRY} characters.")
            if not spelling.words_of(spelling.plain(entry)):
                raise forms.ValidationError(f"“{entry}” has no letter.")
            if "*" in entry:
                raise forms.ValidationError(f"“{entry}”: there are no wildcards. List each form.")
        return "\n".join(entries)


class Edit(Action[WordList]):
    name, label = "edit", "Change the list"
    permissions = ("wordlist.change_wordlist",)
    explanation = "It applies to new names and messages at once. Those that exist stay."
    if_changed = CHANGED_TEXT

    refused = Entries("Refused", "A word or phrase on each line. List plurals too.", 12)
    allowed = Entries("Allowed all the same", "Innocent uses, such as a person’s full name.", 4)

    def prepare(self) -> None:
        self.initial = {"refused": self.target.refused, "allowed": self.target.allowed}

    def state(self) -> str:
        return f"{self.target.refused}|{self.target.allowed}"

    def summary(self) -> str:
        refused, allowed = (len(self.cleaned_data[name].splitlines()) for name in self.initial)
        return f"Changed the word list: {refused} refused, {allowed} allowed."

    def perform(self) -> None:
        WordList.objects.update(**{name: self.cleaned_data[name] for name in self.initial})


class WordListAdmin(StaffAdmin):
    page_template = "wordlist/page.html"
    offers = [Edit]

    def list_page(self, request: HttpRequest) -> HttpResponse:
        WordList.objects.get_or_create(pk=WordList.ONLY)
        return self.page(request, str(WordList.ONLY))

    def page_context(self, request: HttpRequest, target: WordList) -> dict[str, Any]:
        trial = request.GET.get("text", "")[:LONGEST_TRIAL]
        return {"trial": trial, "found": listed_word_in(trial)}
