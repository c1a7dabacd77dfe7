"""Erasing a player's phone and e-mail, and keeping them erased when an older copy is opened."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone

from players.models import Erasure, Player
from players.names import fold
from tournaments.models import Applicant, GivenDetails, Job, JobStatus, Tournament
from tournaments.turns import writing

BLANK = {"phone": "", "email": ""}


def erase_contact_details(player: Player) -> None:
    """Also from events, from whoever was merged into them, and from sign-ups. No e-mail that was queued is sent."""
    with writing():
        for each in Player.with_merged.filter(Q(pk=player.pk) | Q(merged_into=player)):
            erase_as_before(
                Erasure(club_id=each.club_id, player_uuid=each.uuid, folded_name=each.folded_name, at=timezone.now())
            )
        player.refresh_from_db()


def erase_as_before(erasure: Erasure) -> None:
    """In a database that does not know of it yet."""
    with writing():
        erasure.save()
        players = Player.with_merged.filter(club_id=erasure.club_id, uuid=erasure.player_uuid)
        applicants = Applicant.objects.filter(sign_up__tournament__club_id=erasure.club_id)
        for known in (players, GivenDetails.objects.filter(player__in=players)):
            for phone, email in known.values_list("phone", "email"):
                applicants.filter(Q(email__iexact=email) & ~Q(email="") | Q(phone=phone) & ~Q(phone="")).update(**BLANK)
        Job.objects.filter(player__in=players, status=JobStatus.QUEUED).delete()
        players.update(**BLANK)
        _erase_what_was_given([erasure], Tournament.objects.filter(club_id=erasure.club_id))


def keep_erased(tournament: Tournament) -> None:
    """In an event that has just been opened from a file."""
    _erase_what_was_given(Erasure.objects.filter(club_id=tournament.club_id), [tournament])


def _erase_what_was_given(erasures: Iterable[Erasure], events: Iterable[Tournament]) -> None:
    reachable = Applicant.objects.filter(sign_up__tournament__in=events).exclude(**BLANK)
    applicants = [(pk, fold(name), at) for pk, name, at in reachable.values_list("pk", "name", "sign_up__received_at")]
    for each in erasures:
        given = GivenDetails.objects.filter(tournament__in=events, given_at__lte=each.at)
        given.filter(player__uuid=each.player_uuid).update(**BLANK)
        if theirs := [pk for pk, name, at in applicants if name == each.folded_name and at <= each.at]:
            Applicant.objects.filter(pk__in=theirs).update(**BLANK)
