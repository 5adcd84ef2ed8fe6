"""The requests with which take6.js keeps a page up to date."""

from django.http import HttpRequest

# Why the script asks: the tab is "visible", "hidden" or has "returned", or a "form" was sent.
REASON = "Take6-Refresh"
VERSION = "Take6-Version"


def is_in_background(request: HttpRequest) -> bool:
    """Such an answer must leave the messages for a page that shows them."""
    return request.headers.get(REASON, "form") != "form"


def is_watched(request: HttpRequest) -> bool:
    return request.headers.get(REASON) != "hidden"


def is_arrival(request: HttpRequest) -> bool:
    """The reader has opened the page, or has come back to its tab."""
    return request.headers.get(REASON, "returned") == "returned"


def is_up_to_date(request: HttpRequest, version: str) -> bool:
    return request.method == "GET" and request.headers.get(VERSION) == version
