import re
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.support.proxy import caddy
from tests.support.server import free_port

ROOT = Path(__file__).parents[2]
KEY = "k3y" * 7


def test_compose_passes_on_every_mail_setting():
    settings, compose = (
        set(re.findall(r"SEVENMARKS_SMTP_\w+", (ROOT / name).read_text()))
        for name in ("sevenmarks/settings.py", "deploy/compose.yaml")
    )
    assert (len(settings), compose) == (6, settings)


@pytest.mark.caddy
def test_caddy_logs_a_node_that_is_down_without_the_key(tmp_path):
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    with caddy(tmp_path, port, nodes=[free_port()], patience="0s"), pytest.raises(HTTPError, match="502"):
        urlopen(Request(f"{address}/t/{KEY}/", headers={"Referer": f"{address}/m/{KEY}/"}))
    log = (tmp_path / "caddy.log").read_text()
    assert ("connection refused" in log, KEY in log) == (True, False)
