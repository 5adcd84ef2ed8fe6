"""What makes the site an app: its manifest, its service worker, and the page for being offline.

All three are the same for everyone who reads one language, so a browser may keep them.
"""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

PAPER = "#f6f1e6"
OFFLINE_FILES = ("web/take6.css", "web/bull.svg", "web/icon.svg")
WORKER = Path(__file__).with_name("service_worker.js")


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    home, language = reverse("home"), _language(request)
    with translation.override(language):
        description = _("An unofficial server for Wolfgang Kramer’s 6 nimmt!")
    icons = [
        {
            "src": static(f"webpush/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for purpose in ("any", "maskable")
        for size in (192, 512)
    ]
    fields = {
        "id": home,
        "name": "Take 6",
        "short_name": "Take 6",
        "description": description,
        "lang": language,
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs it anew when its bytes change, so they name what it keeps by a hash.

    One serves every language, so that signing in or choosing another does not replace it.
    """
    return HttpResponse(_worker_script(), content_type="text/javascript; charset=utf-8")


@require_safe
def offline_page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_html(_language(request)))


@cache
def _worker_script() -> str:
    languages = dict(settings.LANGUAGES)
    kept = hashlib.sha256("".join(map(_offline_html, languages)).encode())
    for name in OFFLINE_FILES:
        kept.update(Path(str(finders.find(name))).read_bytes())
    site = {
        "cache": f"offline-{kept.hexdigest()[:16]}",
        "offline": {each: reverse("offline", query={"language": each}) for each in languages},
        "files": [static(name) for name in OFFLINE_FILES],
        "icon": static("webpush/icon-192.png"),
        "silhouette": static("webpush/silhouette.png"),
    }
    return f"const SITE = {json.dumps(site)};\n\n{WORKER.read_text(encoding='utf-8')}"


def _offline_html(language: str) -> str:
    # Without the request, nothing of an account can get into it.
    with translation.override(language):
        return render_to_string("webpush/offline.html")


def _language(request: HttpRequest) -> str:
    """The page that links here names its own, since a browser may fetch these without cookies."""
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else translation.get_language()
