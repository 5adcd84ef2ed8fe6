from django.urls import path

from accounts.web import deletion, languages, resets, sessions, verification

urlpatterns = [
    path("sign-up", sessions.sign_up_page),
    path("sign-in", sessions.sign_in_page),
    path("sign-out", sessions.sign_out_page),
    path("language", languages.choose_language),
    path("verify-email/<path:key>", verification.verify_page),
    path("reset-password", resets.request_page),
    path("reset-password/<path:key>", resets.reset_page),
    path("delete-account", deletion.deletion_page),
]
