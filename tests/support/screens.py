"""Chromium at the sizes that people use."""

import os
import shutil

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.server import HALL_HOST

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
DESK = {"viewport": {"width": 1366, "height": 768}}
HALL = {"viewport": {"width": 1920, "height": 1080}}
AXE_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`))"""


def launch(playwright, *arguments):
    on_path = shutil.which("chromium") or shutil.which("chromium-headless-shell")
    return playwright.chromium.launch(
        executable_path=os.environ.get("SEVENMARKS_CHROMIUM") or on_path,
        args=[
            f"--host-resolver-rules=MAP {HALL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
            "--disable-quic",
            *arguments,
        ],
    )


def accessibility_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(AXE_FAULTS)
