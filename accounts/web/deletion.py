"""The page that an app store links to. It explains itself before it asks for a sign-in."""

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.actions.deletion import delete_account
from accounts.inputs import Deletion
from accounts.web.languages import remember_language
from accounts.web.pages import form_page
from core.problems import INVALID
from core.web.forms import posted
from core.web.pages import page


@page
def deletion_page(request: HttpRequest) -> HttpResponse:
    def submit() -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        # An account without a password would otherwise be gone with one slip of a finger.
        if "understood" not in request.POST:
            raise INVALID.at("/understood", _("Tick the box to delete the account."), "required")
        delete_account(request.user, **Deletion.read(posted(request, "password")))
        auth.logout(request)
        messages.success(request, _("Your account is deleted."))
        return remember_language(HttpResponseRedirect("/"), get_language())

    return form_page(request, "deletion", submit, lambda: {"next": request.path})
