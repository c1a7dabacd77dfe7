import json
from threading import Timer

import pytest
from django.core.management import CommandError
from filelock import FileLock

from sevenmarks.serving.one_copy import claiming, running_address
from sevenmarks.web.notes import write_note

ADDRESS = "http://127.0.0.1:8042"


@pytest.fixture
def other_copy(settings, tmp_path):
    """It holds the data folder, and answers nothing."""
    settings.DATA_FOLDER = tmp_path
    with FileLock(tmp_path / "running.lock", thread_local=False) as lock:
        yield lock


def test_a_start_takes_over_from_a_copy_that_was_still_stopping(other_copy):
    Timer(0.3, other_copy.release).start()
    with claiming(ADDRESS, waits=True) as is_first:
        assert (is_first, running_address()) == (True, ADDRESS)


def test_another_port_is_no_way_to_upgrade_the_database_under_an_older_copy(other_copy):
    write_note("running", json.dumps({"address": ADDRESS, "version": "0.9"}))
    with pytest.raises(CommandError, match=r"Seven Marks 0\.9 is running"), claiming(f"{ADDRESS}0", waits=False):
        pass
