from django.urls import path

from accounts.push.api import Push

urlpatterns = [path("tokens/current/push", Push.as_view())]
