import os
import re
import subprocess
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

import pytest

from tests.support.server import free_port
from tests.support.workers import wait_until

ROOT = Path(__file__).parent.parent
KEY = "k3y" * 7


def test_compose_passes_on_every_mail_setting():
    settings, compose = (
        set(re.findall(r"SEVENMARKS_SMTP_\w+", (ROOT / name).read_text()))
        for name in ("sevenmarks/settings.py", "deploy/compose.yaml")
    )
    assert (len(settings), compose) == (6, settings)


@pytest.mark.caddy
def test_caddy_logs_a_node_that_is_down_without_the_key(tmp_path):
    """As it is deployed, but on loopback, and with a closed port for the nodes."""
    port, log = free_port(), tmp_path / "log"
    deployed = (ROOT / "deploy" / "Caddyfile").read_text().replace("lb_try_duration 5s", "")
    local = deployed.replace("dynamic a web 8042", f"to 127.0.0.1:{free_port()}")
    (tmp_path / "Caddyfile").write_text(local.replace("\n{\n", "\n{\n\tadmin off\n\tdefault_bind 127.0.0.1\n", 1))
    address = f"http://127.0.0.1:{port}"
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "DOMAIN": address}

    def status():
        try:
            urlopen(Request(f"{address}/t/{KEY}/", headers={"Referer": f"{address}/m/{KEY}/"}))
        except HTTPError as error:
            return error.code
        except URLError:
            return None

    with log.open("w") as file, subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=environment, stderr=file) as caddy:
        try:
            assert wait_until(status) == 502
        finally:
            caddy.terminate()
    assert ("connection refused" in log.read_text(), KEY in log.read_text()) == (True, False)
