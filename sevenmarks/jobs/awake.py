"""Keeping a laptop from going to sleep while an event is in play."""

import time
from contextlib import closing, suppress
from datetime import timedelta
from typing import NoReturn

from django.db import DatabaseError, connection
from django.utils import timezone

from sevenmarks.web import pairing
from sevenmarks.web.laptop import CANNOT_STAY_AWAKE
from sevenmarks.web.notes import write_note
from sevenmarks.web.pairing import Role
from tournaments.models import Tournament, TournamentStatus

SECONDS_BETWEEN_LOOKS = 20
# A league is in play for weeks, and an event may never be finished.
QUIET_FOR = timedelta(hours=3)


def keep_awake_during_play() -> NoReturn:
    while True:
        time.sleep(SECONDS_BETWEEN_LOOKS)
        if is_in_play():
            stay_awake()


def stay_awake() -> None:
    """Until play is over."""
    from wakepy import keep

    with keep.running(on_fail="pass") as mode:
        with suppress(OSError):
            write_note(CANNOT_STAY_AWAKE, "" if mode.active else "yes")
        while is_in_play():
            time.sleep(SECONDS_BETWEEN_LOOKS)


def is_in_play() -> bool:
    if pairing.stored().role == Role.FOLLOWING:
        return True
    unfinished = Tournament.objects.exclude(status=TournamentStatus.FINISHED)
    with suppress(DatabaseError), closing(connection):
        return unfinished.filter(changes__at__gt=timezone.now() - QUIET_FOR).exists()
    return False
