from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from outbox import unsubscribe


# The token is the proof: a mail provider's one-click POST (RFC 8058) brings no cookie.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe_page(request: HttpRequest, token: str) -> HttpResponse:
    """Scanners open every link, so only a POST changes anything."""
    subscriber = unsubscribe.subscriber(token)
    if subscriber is None:
        raise Http404
    if request.method == "POST":
        subscriber.subscribe("undo" in request.POST)
    context = {"subscriber": subscriber, "changed": request.method == "POST"}
    return render(request, "outbox/unsubscribe.html", context)
