"""The first laptop's side: offering a link, and finding out that it has been replaced."""

import json
from contextlib import suppress

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.crypto import constant_time_compare

from sevenmarks.standby.calls import NoAnswer, call, proof
from sevenmarks.web import pairing
from sevenmarks.web.pairing import Role
from tournaments.actions.standing_by import record_standby, sheets_since
from tournaments.keys import new_code
from tournaments.models import Tournament

SHEETS_AT_ONCE = 40


def offer_a_link() -> None:
    if not pairing.current().code:
        pairing.change(role=Role.LEADING, code=new_code() + new_code(), peer="")


def do_without() -> None:
    had_one = pairing.current().peer
    pairing.change(role=Role.ALONE, code="", peer="")
    if had_one:
        record_standby("")


def ask_whether_replaced() -> None:
    """If so, it takes no more scores, and offers the other laptop the sheets that its copy lacked."""
    state = pairing.current()
    with suppress(NoAnswer, ValueError, LookupError, TypeError):
        said = json.loads(call(state.peer, state.code, "epoch"))
        if said["epoch"] <= state.epoch or not constant_time_compare(said["proof"], proof(state.code, "answer")):
            return
        if state.role == Role.LEADING:
            # The sheets wait for the next call, by when any that was being stored is in.
            pairing.change(role=Role.REPLACED, has_offered=False)
            return
        sheets = sheets_since(said["revisions"])
        for start in range(0, len(sheets), SHEETS_AT_ONCE):
            batch = json.dumps(sheets[start : start + SHEETS_AT_ONCE], cls=DjangoJSONEncoder)
            call(state.peer, state.code, "sheets", batch.encode())
        too_new = Tournament.objects.exclude(uuid__in=said["revisions"]).values_list("uuid", flat=True)
        pairing.change(has_offered=True, left_behind=list(map(str, too_new)))
