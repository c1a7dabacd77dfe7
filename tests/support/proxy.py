"""Caddy as deploy/ sets it up, but on loopback and plain http, with the nodes named by their ports."""

import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.workers import is_listening, wait_until

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"


@contextmanager
def caddy(folder, port, nodes, patience="5s"):
    """Its log is `caddy.log`."""
    to_nodes = " ".join(["to", *(f"127.0.0.1:{each}" for each in nodes)])
    local = re.sub(r"dynamic a web 8042 \{.*?\}", to_nodes, CADDYFILE.read_text(), flags=re.DOTALL)
    local = local.replace("lb_try_duration 5s", f"lb_try_duration {patience}")
    (folder / "Caddyfile").write_text(local.replace("\n{\n", "\n{\n\tadmin off\n\tdefault_bind 127.0.0.1\n", 1))
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DOMAIN": f"http://127.0.0.1:{port}"}
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen(["caddy", "run"], cwd=folder, env=environment, stderr=log) as process,
    ):
        try:
            wait_until(lambda: is_listening(port))
            yield process
        finally:
            process.terminate()
