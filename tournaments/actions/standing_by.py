"""What a standby laptop means for the events: lines of history, and the sheets that only the replaced one held."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from players.models import User
from tournaments.actions.acting import acting
from tournaments.actions.holding_over import Newer, hold_over, newer_sheets
from tournaments.actors import Actor
from tournaments.formats.wording import counted
from tournaments.models import Sheet, Tournament, TournamentStatus

TAKEOVER = "takeover"
SENT: tuple[str, ...] = ("id", "match_id", "sitting", "game_number", "based_on", "content", "confirmed", "reason")
SENT += ("user_id", "side", "device", "received_at")


def record_standby(address: str) -> None:
    """Every open phone then hears of it."""
    for event in Tournament.objects.exclude(status=TournamentStatus.FINISHED).exclude(is_put_away=True):
        with acting(event.pk, Actor()) as act:
            act.record("standby", f"A standby laptop is at {address}" if address else "There is no standby laptop now")


def record_takeover(former_addresses: Collection[str]) -> dict[str, int]:
    """Gives each event's revision in the copy. New cards will print this laptop's address, unless they use a tunnel."""
    revisions = {str(uuid): revision for uuid, revision in Tournament.objects.values_list("uuid", "revision")}
    for event in Tournament.objects.exclude(status=TournamentStatus.FINISHED).exclude(is_put_away=True):
        with acting(event.pk, Actor()) as act:
            if event.hall_address.startswith("http://") and event.hall_address in former_addresses:
                Tournament.objects.filter(pk=event.pk).update(hall_address="", proven_address="")
            last = event.changes.filter(kind="sheet").last()
            paper = f". The last paper score in its copy: {last.summary}" if last else ""
            act.record(TAKEOVER, f"The standby laptop took over{paper}")
    return revisions


def sheets_since(revisions: Mapping[str, int]) -> list[dict[str, Any]]:
    found = []
    for event in Tournament.objects.filter(uuid__in=revisions):
        copied = Sheet.objects.filter(match__tournament=event, revision__lte=revisions[str(event.uuid)])
        if event.revision > revisions[str(event.uuid)]:
            for each in newer_sheets(event, set(copied.values_list("pk", flat=True))):
                sheet = {name: getattr(each.sheet, name) for name in SENT}
                found.append(
                    {"event": event.uuid, "team": each.team, "was_in_force": each.was_in_force, "sheet": sheet}
                )
    return found


def hold_offered_sheets(offered: Sequence[Mapping[str, Any]]) -> None:
    """Those that phones have brought already are left out, so offering them twice changes nothing."""
    by_event = defaultdict(list)
    for each in offered:
        by_event[UUID(each["event"])].append(each)
    for event in Tournament.objects.filter(uuid__in=by_event):
        with acting(event.pk, Actor()) as act:
            newer = [
                Newer(_read(it["sheet"], act.revision), it["team"], it["was_in_force"]) for it in by_event[event.uuid]
            ]
            here = set(Sheet.objects.filter(pk__in=[each.sheet.pk for each in newer]).values_list("pk", flat=True))
            if newer := [each for each in newer if each.sheet.pk not in here]:
                # One that a later sheet here was made from has been overtaken, and needs no decision.
                later = Sheet.objects.filter(match__in=[each.sheet.match_id for each in newer])
                built_on = set(later.values_list("based_on", flat=True))
                newer = [replace(it, was_in_force=it.was_in_force and it.sheet.pk not in built_on) for it in newer]
                unplaced = hold_over(act, newer)
                event.matches.filter(pk__in=[each.sheet.match_id for each in newer]).update(version=act.revision)
                summary = f"Held {counted(len(newer), 'sheet')} that only the replaced laptop had"
                act.record("offered", summary, before={"sheets": unplaced} if unplaced else None)


def _read(sent: Mapping[str, Any], revision: int) -> Sheet:
    sheet = Sheet(revision=revision, **{name: sent[name] for name in SENT})
    sheet.id, sheet.match_id = UUID(sent["id"]), UUID(sent["match_id"])
    sheet.user_id = User.objects.filter(pk=sent["user_id"]).values_list("pk", flat=True).first()
    return sheet
