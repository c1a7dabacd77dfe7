"""Signing up ahead of time, and the director's answer."""

from collections.abc import Collection, Mapping, Sequence
from uuid import UUID, uuid4

from players.models import Player
from players.people import ListedPlayer, NewTeam
from tournaments.actions.acting import Act, Reach, acting
from tournaments.actions.emails import queue_links
from tournaments.actions.enrolling import enrol
from tournaments.actions.entries import enter_teams
from tournaments.actions.singles import break_up
from tournaments.actions.waiting import add_waiting
from tournaments.actors import Actor
from tournaments.formats.wording import counted
from tournaments.limits import MOST_UNDECIDED
from tournaments.models import Applicant, SignUp, SignUpPage, SignUpStatus, Tournament
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.sign_ups import (
    Request,
    Where,
    players_of,
    progress_of,
    queue_of,
    sign_up_page_of,
    team_of,
    why_closed,
)
from tournaments.queries.teams import players_in, players_in_teams
from tournaments.refusals import BadInput, Conflict

THE_PUBLIC = Actor(label="The sign-up page")


def set_up_sign_up(tournament: Tournament, choices: Mapping[str, object], actor: Actor) -> None:
    """`choices` holds any fields of `SignUpPage`."""
    with acting(tournament.pk, actor) as act:
        page, _ = SignUpPage.objects.update_or_create(tournament=tournament, defaults=choices)
        cap = f", with a cap of {page.cap}" if page.cap else ""
        act.record("sign-up", f"Set the sign-up page to be open{cap}" if page.is_open else "Closed the sign-up page")


def sign_up(tournament: Tournament, team: NewTeam, id: UUID | None = None) -> SignUp:
    """It never looks at the roster, so no answer can give away who is on it. The same `id` again changes nothing."""
    with acting(tournament.pk, THE_PUBLIC) as act:
        if id and (earlier := SignUp.objects.filter(pk=id).first()):
            names = [[person.name for person in each.players] for each in (team_of(earlier), team)]
            if earlier.tournament_id != tournament.pk or names[0] != names[1]:
                raise Conflict("id_reused", "This form has been used for other names. Send it once more.")
            return earlier
        page, size = sign_up_page_of(tournament), players_in_an_entry(tournament)
        if why := why_closed(tournament, page, act.now):
            raise Conflict("sign_up_closed", why)
        if len(team.players) not in ((1, size) if page.takes_singles else (size,)):
            raise BadInput("wrong_players", "Name both partners." if size == 2 else "Each player signs up alone here.")
        if tournament.sign_ups.filter(status=SignUpStatus.PENDING).count() >= MOST_UNDECIDED:
            raise Conflict("too_many_sign_ups", "Too many sign-ups are waiting for an answer. Ask the director.")
        made = SignUp.objects.create(
            id=id or uuid4(), tournament=tournament, revision=act.revision, received_at=act.now, team_name=team.name
        )
        Applicant.objects.bulk_create(
            Applicant(sign_up=made, position=n, name=it.name, hometown=it.hometown, phone=it.phone, email=it.email)
            for n, it in enumerate(team.players)
        )
        act.reach = Reach.OWN_MATCHES
        act.record("sign-up", f"{team.shown_name} signed up")
    return made


def approve(tournament: Tournament, ids: Collection[UUID] | None, actor: Actor, *, link_address: str = "") -> int:
    """With no `ids`, all that have a place and raise no doubt. Links are e-mailed if given an `link_address` site."""
    with acting(tournament.pk, actor) as act:
        queue = queue_of(act.tournament)
        chosen = queue.clear if ids is None else [each for each in queue.requests if each.sign_up.pk in ids]
        if not chosen:
            return 0
        singles, teams = ([each for each in chosen if each.is_single is alone] for alone in (True, False))
        players = _enrol(act, teams, players_in_teams(tournament))
        entries = enter_teams(act, [each.team for each in teams], are_here=False, players=players) if teams else []
        for each, entry in zip(teams, entries, strict=True):
            each.sign_up.entry = entry
        players = _enrol(act, singles, players_in(tournament, with_withdrawn=False))
        waiting = add_waiting(act, [ListedPlayer(each.team.players[0]) for each in singles], players)
        for each, single in zip(singles, waiting, strict=True):
            each.sign_up.player = single.player
        _decide([each.sign_up for each in chosen], SignUpStatus.APPROVED)
        if link_address:
            queue_links(act, tournament.entries.filter(pk__in=[entry.pk for entry in entries]), link_address)
        who = f"the sign-up of {chosen[0].name}" if len(chosen) == 1 else counted(len(chosen), "sign-up")
        act.record("sign-up", f"Approved {who}")
    return len(chosen)


def decline(sign_up: SignUp, actor: Actor, *, undo: bool = False) -> None:
    """Those behind it move up. Undone, it has its old place in the queue, and its contact details."""
    statuses = (SignUpStatus.PENDING, SignUpStatus.DECLINED)
    was, wanted = statuses[::-1] if undo else statuses
    with acting(sign_up.tournament_id, actor) as act:
        sign_up.refresh_from_db()
        if sign_up.status == wanted:
            return
        if sign_up.status != was:
            raise Conflict("already_decided", f"This sign-up has already been {sign_up.status}.")
        sign_up.status = wanted
        sign_up.save(update_fields=["status"])
        act.reach = Reach.OWN_MATCHES
        did = "Took back the decline of" if undo else "Declined"
        act.record("sign-up", f"{did} the sign-up of {team_of(sign_up).shown_name}")


def cancel(sign_up: SignUp) -> None:
    """By whoever holds its link, until they check in or the draw is made. A partner found here goes back in the hat."""
    with acting(sign_up.tournament_id, THE_PUBLIC) as act:
        sign_up.refresh_from_db()
        progress = progress_of(sign_up)
        if progress.where is Where.CANCELLED:
            return
        if not progress.can_cancel:
            raise Conflict("already_decided", "This sign-up can no longer be cancelled here. Tell the director.")
        own = players_of(sign_up)
        if entry := progress.entry:
            if entry.members.exclude(player__in=own).exists():
                break_up(act, entry)
            else:
                act.tournament.entries.filter(pk=entry.pk).update(withdrawn_in=act.revision)
        act.tournament.singles.filter(player__in=own).delete()
        sign_up.refresh_from_db()
        _decide([sign_up], SignUpStatus.CANCELLED)
        act.reach = Reach.EVERYONE if own else Reach.OWN_MATCHES
        act.record("sign-up", f"Cancelled the sign-up of {team_of(sign_up).shown_name}")


def _enrol(act: Act, requests: Sequence[Request], already_playing: Collection[int]) -> list[Player]:
    people = [person for each in requests for person in each.team.players]
    players = enrol(act, people, already_playing, is_from_the_public=True)
    applicants = [applicant for each in requests for applicant in each.sign_up.applicants.all()]
    for applicant, player in zip(applicants, players, strict=True):
        applicant.player = player
    Applicant.objects.bulk_update(applicants, ["player"])
    return players


def _decide(sign_ups: list[SignUp], status: SignUpStatus) -> None:
    for each in sign_ups:
        each.status = status
    SignUp.objects.bulk_update(sign_ups, ["status", "entry", "player"])
    Applicant.objects.filter(sign_up__in=sign_ups).update(phone="", email="")
