import os
import subprocess
import sysconfig
from pathlib import Path

import pytest

from tests.support.events import Event, rounds
from tests.support.server import Server

CONFIGURATION = """
[parameters]
"path.slug" = "{slug}"
"path.match_id" = "{match}"
"path.key" = "qualifying"
"path.number" = 1
"""


@pytest.mark.long_run
def test_requests_made_from_our_own_schema_cause_no_server_error(tmp_path):
    with Server(tmp_path) as server:
        event = Event(server.organiser(), stages=rounds(2, cut=4)).advance()
        (tmp_path / "schemathesis.toml").write_text(CONFIGURATION.format(slug=event.slug, match=event.ready()[0]["id"]))
        command = [
            Path(sysconfig.get_path("scripts"), "schemathesis"),
            *("run", f"http://127.0.0.1:{server.port}/api/v1/schema/?format=json"),
            *("--header", f"Authorization: {event.api.authorization}"),
            *("--checks", "not_a_server_error", "--phases", os.environ.get("PHASES", "fuzzing")),
            *("--max-examples", os.environ.get("EXAMPLES", "5"), "--seed", "42", "--suppress-health-check", "all"),
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=3000)
    assert done.returncode == 0, done.stdout[-6000:] + server.output[-6000:]
