import gc
import os
import sys

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sevenmarks.settings")
django = get_wsgi_application()

from sevenmarks.front import Front  # noqa: E402  (it imports models, which need Django set up)

application = Front(django)

# A thread that comes back from the database would otherwise wait 5 ms for one that is drawing a page.
sys.setswitchinterval(0.001)
# What is loaded by now lasts as long as the process, and the collector need not go over it again and again.
gc.freeze()
# Nor need it run every few hundred objects, which is several times in each request.
gc.set_threshold(10_000)
