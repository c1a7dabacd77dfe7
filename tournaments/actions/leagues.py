"""A league's reminders, and its players' own choices."""

from datetime import timedelta
from uuid import uuid5
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone

from players.people import Person
from tournaments.actions.acting import Reach, acting
from tournaments.actions.enrolling import note_given
from tournaments.actors import Actor
from tournaments.models import Job, Member, Progress, Round, Slot, Task, TournamentStatus
from tournaments.turns import writing

NOTICE = timedelta(days=2)


def choose_for_player(
    member: Member, *, wants_reminders: bool, shares_contact: bool, phone: str = "", email: str = ""
) -> None:
    """A phone or e-mail is for this event alone, until a director takes it into the roster."""
    with acting(member.entry.tournament_id, Actor(entry=member.entry)) as act:
        chosen = {"wants_reminders": wants_reminders, "shares_contact": shares_contact}
        if phone or email:
            note_given(act, [member.player], [Person(member.player.full_name, phone=phone, email=email)])
        if Member.objects.filter(pk=member.pk).exclude(**chosen).update(**chosen) or phone or email:
            act.reach = Reach.OWN_MATCHES
            said = f"reminders {'on' if wants_reminders else 'off'}, "
            said += f"and {'new ' * bool(phone or email)}contact details {'shown' if shares_contact else 'hidden'}"
            act.record("choice", f"{member.player.name} has {said}", entry=member.entry)


def queue_reminders() -> None:
    """A job's id follows from its match and its player, so none is queued twice, on any number of nodes."""
    dated = Round.objects.filter(
        stage__options__has_key="days_a_round",
        stage__tournament__status=TournamentStatus.PLAYING,
        started_at__isnull=False,
    )
    for each in dated.filter(stage__tournament__is_practice=False).select_related("stage__tournament"):
        today = timezone.localdate(timezone=ZoneInfo(each.stage.tournament.time_zone))
        if each.due_on and each.due_on - NOTICE <= today <= each.due_on:
            _queue_for(each)


def _queue_for(in_round: Round) -> None:
    tournament = in_round.stage.tournament
    unplayed = Slot.objects.filter(match__round=in_round, match__progress=Progress.UNSCORED)
    matches = dict(unplayed.values_list("entry", "match"))
    has_an_address = ~Q(player__email="") | Q(player__in=tournament.given_details.exclude(email="").values("player"))
    members = Member.objects.filter(has_an_address, entry__in=unplayed.values("entry"), wants_reminders=True)
    jobs = {
        uuid5(matches[entry], str(uuid)): Job(entry_id=entry, player_id=player, content={"match": str(matches[entry])})
        for entry, player, uuid in members.values_list("entry", "player", "player__uuid")
        if entry in matches
    }
    for queued in Job.objects.filter(pk__in=jobs).values_list("pk", flat=True):
        del jobs[queued]
    for pk, job in jobs.items():
        job.pk, job.task, job.tournament = pk, Task.REMINDER, tournament
    if jobs:
        with writing():
            Job.objects.bulk_create(jobs.values(), ignore_conflicts=True)
