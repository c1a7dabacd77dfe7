import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from tournaments.turns import in_turn, writing

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite takes turns.")


def take_a_turn(taken):
    with in_turn():
        taken.set()


def test_another_request_has_the_turn_while_a_write_is_committed_and_not_before(transactional_db):
    taken, seen = threading.Event(), []
    with ThreadPoolExecutor() as other, in_turn(), writing():
        other.submit(take_a_turn, taken)
        with writing():
            pass
        seen.append(taken.wait(0.05))
        transaction.on_commit(lambda: seen.append(taken.wait(30)))
    assert seen == [False, True]


def test_a_write_that_fails_leaves_the_turn_free(transactional_db):
    with pytest.raises(ZeroDivisionError), in_turn(), writing():
        divmod(1, 0)
    taken = threading.Event()
    threading.Thread(target=take_a_turn, args=[taken], daemon=True).start()
    assert taken.wait(30)
