"""What makes a phone's page an installable app, where it is served over https."""

import json

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import Resolver404, resolve
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from sevenmarks.phone.files import modules

APP_NAMES = {"phone:team": "Seven Marks", "phone:match": "Seven Marks", "phone:kitchen": "Kitchen 42"}
LOOK = ("base.css", "phone/phone.css", "icon.svg", "phone/atkinson-400.woff2", "phone/atkinson-700.woff2")
IVORY = "#f6f1e4"


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker can look after only the pages at or below its own address."""
    names = sorted({*LOOK, *modules("event.js"), *modules("kitchen.js")})
    files = json.dumps([static(name) for name in names])
    script = f"self.FILES = {files};\nimportScripts({json.dumps(static('phone/worker.js'))});\n"
    return HttpResponse(script, content_type="text/javascript")


@require_safe
@cache_control(private=True, no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    page = request.GET.get("page", "")
    try:
        name = APP_NAMES[resolve(page).view_name]
    except (Resolver404, KeyError):
        raise Http404 from None
    icons = [
        {"src": static(f"phone/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"} for size in (192, 512)
    ]
    app = {"name": name, "start_url": page, "scope": page, "display": "standalone", "icons": icons}
    look = {"background_color": IVORY, "theme_color": IVORY}
    return JsonResponse({**app, **look}, content_type="application/manifest+json")
