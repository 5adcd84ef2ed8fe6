from django.urls import path

from accounts.api import sessions

urlpatterns = [
    path("accounts", sessions.Accounts.as_view()),
    path("tokens", sessions.Tokens.as_view()),
]
