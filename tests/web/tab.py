"""A browser without scripts: it reads a page's forms, and can send only what they offer."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.test import Client

from accounts.models import User


@dataclass
class Form:
    target: str
    values: list = field(default_factory=list)  # what is sent if nothing is touched
    offers: dict = field(default_factory=dict)  # the values of radios, selects and buttons
    free: set = field(default_factory=set)  # the names of what can be typed in or ticked

    @property
    def name(self):
        return dict(self.values).get("do", self.target)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self.links, self.words, self.cards, self.select = [], [], [], [], None
        self.feed(html)

    def handle_data(self, data):
        self.words.append(data)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append(Form(given.get("action", "")))
        elif tag == "a":
            self.links.append(given["href"])
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option":
            is_first = self.select not in self.forms[-1].offers
            self._offer(self.select, given["value"], is_first or "selected" in given)
        elif tag in ("input", "button") and "name" in given and "disabled" not in given:
            self._control(given.get("type", tag), given)
        elif given.get("class", "").startswith("card ") and "aria-label" in given:
            self.cards.append(int(given["aria-label"].partition(",")[0]))

    def _control(self, kind, given):
        form, name = self.forms[-1], given["name"]
        if kind in ("radio", "button"):
            return self._offer(name, given["value"], "checked" in given)
        if kind != "hidden":
            form.free.add(name)
        if kind != "checkbox" or "checked" in given:
            form.values.append((name, given.get("value", "on" if kind == "checkbox" else "")))
        return None

    def _offer(self, name, value, is_chosen):
        form = self.forms[-1]
        form.offers.setdefault(name, []).append(value)
        if is_chosen:
            form.values = [pair for pair in form.values if pair[0] != name] + [(name, value)]


class Tab:
    def __init__(self, user=None, **headers):
        self.client = Client(enforce_csrf_checks=True, headers={"Accept": "text/html", **headers})
        if user:
            self.client.force_login(User.objects.get(pk=user.pk))

    def open(self, path, **headers):
        return self._show(path, self.client.get(path, follow=True, headers=headers))

    def has_form(self, name):
        return any(form.name == name for form in self.page.forms)

    def form(self, name):
        [form, *_others] = [form for form in self.page.forms if form.name == name]
        return form

    def submit(self, form_name, /, **choices):
        """None unticks a box."""
        forms = [form for form in self.page.forms if form.name == form_name]
        fitting = [form for form in forms if all(_allows(form, *c) for c in choices.items())]
        assert fitting, f"The page does not offer {form_name} with {choices}: {forms}"
        return self.send(fitting[0], **choices)

    def send(self, form, /, **changes):
        """Unlike `submit`, this sends whatever it is given."""
        data = {}
        for name, value in form.values:
            data.setdefault(name, []).append(value)
        data = {name: value for name, value in (data | changes).items() if value is not None}
        path = form.target or self.path
        return self._show(path, self.client.post(path, data, follow=True))

    def _show(self, path, response):
        self.path = response.redirect_chain[-1][0] if response.redirect_chain else path
        self.response, self.status = response, response.status_code
        self.html = response.content.decode()
        self.page = Page(self.html)
        self.text = " ".join("".join(self.page.words).split())
        return self

    @property
    def steady_html(self):
        """Without what differs from one request to the next."""
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", self.html)


def _allows(form, name, value):
    return name in form.free or str(value) in form.offers.get(name, ())
