from django.apps import AppConfig


class AccountsWebConfig(AppConfig):
    name = "accounts.web"
    label = "accounts_web"
