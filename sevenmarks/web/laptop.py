"""What is wrong with the computer that the hall depends on, and what to do about it."""

import shutil
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.db.models import Min

from sevenmarks.web import pairing
from sevenmarks.web.addresses import is_lost
from sevenmarks.web.notes import read_note
from tournaments.models import Sheet, Tournament, TournamentStatus

CANNOT_STAY_AWAKE = "cannot-stay-awake"
LOW_BATTERY_PERCENT = 30
LOW_DISK_BYTES = 500 * 10**6
# A hand has been played by the first. By the second, the hall is evidently scoring on paper.
PHONES_EXPECTED = timedelta(minutes=6), timedelta(minutes=40)


class Trouble(NamedTuple):
    words: str
    is_about_phones: bool = False


def troubles(tournament: Tournament, printed_link: str, now: datetime) -> list[Trouble]:
    """Most urgent first. `printed_link` is any that a card or a score sheet carries."""
    if settings.PUBLIC_URL or tournament.status == TournamentStatus.FINISHED:
        return []
    return [*_of_power(), *_of_disk(), *_of_standby(), *_of_network(tournament, printed_link, now)]


def _of_power() -> Iterator[Trouble]:
    try:
        battery = psutil.sensors_battery()
    except OSError:
        # Some virtual machines have nowhere to ask.
        return
    if battery and battery.power_plugged is False and battery.percent <= LOW_BATTERY_PERCENT:
        yield Trouble(f"The laptop’s battery is down to {battery.percent:.0f}%. Plug it in now.")
    if battery and read_note(CANNOT_STAY_AWAKE):
        yield Trouble("Seven Marks cannot keep this laptop awake. Turn off sleep in its power settings.")


def _of_standby() -> Iterator[Trouble]:
    if (address := pairing.standby_address()) and not pairing.contact.is_current:
        advice = "Check that it is on and on this Wi-Fi, or do without it in Set-up, under Backups."
        yield Trouble(f"The standby laptop at {address} is not keeping up. {advice}")


def _of_disk() -> Iterator[Trouble]:
    if (free := shutil.disk_usage(settings.DATA_FOLDER).free) < LOW_DISK_BYTES:
        advice = "Delete some large files and empty the bin, or scores will soon not be saved."
        yield Trouble(f"This computer’s disk has only {free // 10**6} MB left. {advice}")


def _of_network(tournament: Tournament, printed_link: str, now: datetime) -> Iterator[Trouble]:
    if lost := next(filter(is_lost, (tournament.hall_address, printed_link)), None):
        first = "save the new address and " * (lost == tournament.hall_address)
        advice = f"Join the same Wi-Fi as before, or {first}print the cards again."
        where = urlsplit(lost).hostname
        yield Trouble(
            f"This computer’s address has changed, so QR codes for {where} no longer reach it. {advice}", True
        )
    elif printed_link and not tournament.proven_address and _has_no_phone_scored(tournament, now):
        advice = "If tables are trying, allow Python through the firewall, and put phones on this computer’s Wi-Fi."
        yield Trouble(f"No phone has got through yet. {advice}", True)


def _has_no_phone_scored(tournament: Tournament, now: datetime) -> bool:
    started = tournament.stages.aggregate(first=Min("started_at"))["first"]
    is_due = started and PHONES_EXPECTED[0] <= now - started <= PHONES_EXPECTED[1]
    return bool(is_due) and not Sheet.objects.filter(match__tournament=tournament, user=None).exists()
