from django.urls import path

from accounts.web import languages, sessions

urlpatterns = [
    path("sign-up", sessions.sign_up_page),
    path("sign-in", sessions.sign_in_page),
    path("sign-out", sessions.sign_out_page),
    path("language", languages.choose_language),
]
