"""Chromium at the sizes that people use."""

import os
import shutil

from axe_playwright_python.sync_playwright import Axe

from tests.support.server import HALL_HOST

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
DESK = {"viewport": {"width": 1366, "height": 768}}
HALL = {"viewport": {"width": 1920, "height": 1080}}


def launch(playwright, *arguments):
    return playwright.chromium.launch(
        executable_path=os.environ.get("SEVENMARKS_CHROMIUM") or shutil.which("chromium"),
        args=[
            f"--host-resolver-rules=MAP {HALL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
            "--disable-quic",
            *arguments,
        ],
    )


def accessibility_faults(page):
    violations = Axe().run(page).response["violations"]
    return [(violation["id"], node["html"][:120]) for violation in violations for node in violation["nodes"]]
