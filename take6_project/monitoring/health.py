"""What load balancers and uptime monitors ask."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache


@never_cache
def alive(request: HttpRequest) -> JsonResponse:
    """The process answers. It asks no other service, since a restart would not mend one."""
    return JsonResponse({"status": "ok"})
