"""Who has asked to play. The waiting list is not stored: it is whoever the cap leaves out, in order of asking."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.db.models import Q, QuerySet

from players.names import fold
from players.people import NewTeam, Person
from tournaments.models import Entry, Member, SignUp, SignUpPage, SignUpStatus, Tournament
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.teams import is_drawn, members_playing


@dataclass(frozen=True)
class Request:
    """A sign-up that is not decided. `waiting` is its place on the waiting list, and `query` a doubt about a name."""

    sign_up: SignUp
    team: NewTeam
    is_single: bool
    waiting: int | None
    query: str

    @property
    def name(self) -> str:
        return self.team.shown_name


@dataclass(frozen=True)
class Queue:
    requests: list[Request]
    # In entries; None with no cap.
    places_left: int | None

    @property
    def clear(self) -> list[Request]:
        """Those that have a place, and raise no doubt."""
        return [each for each in self.requests if not each.waiting and not each.query]

    def request_of(self, sign_up: SignUp) -> Request | None:
        return next((each for each in self.requests if each.sign_up == sign_up), None)


def sign_up_page_of(tournament: Tournament) -> SignUpPage:
    return SignUpPage.objects.filter(tournament=tournament).first() or SignUpPage()


def why_closed(tournament: Tournament, page: SignUpPage, now: datetime) -> str:
    """Blank while sign-ups are taken."""
    if not page.is_open:
        return "This tournament is not taking sign-ups here."
    if page.closes_at and now >= page.closes_at:
        return "Sign-up has closed."
    return "Sign-up has closed: the draw is made." if tournament.stages.exclude(drawn_at=None).exists() else ""


def sign_ups_of(tournament: Tournament) -> QuerySet[SignUp]:
    return tournament.sign_ups.prefetch_related("applicants").select_related("entry")


def team_of(sign_up: SignUp) -> NewTeam:
    people = (Person(each.name, each.hometown, each.phone, each.email) for each in sign_up.applicants.all())
    return NewTeam(tuple(people), sign_up.team_name)


def queue_of(tournament: Tournament) -> Queue:
    """The cap is counted in players, so that two singles take one team's place. Nobody is passed over."""
    size, cap = players_in_an_entry(tournament), sign_up_page_of(tournament).cap
    playing = list(members_playing(tournament).values_list("player__folded_name", "entry__number"))
    alone = list(tournament.singles.values_list("player__folded_name", flat=True))
    seen = {name: f"is already in {tournament.noun} {number}" for name, number in playing}
    seats = (cap or 0) * size - len(playing) - len(alone)
    requests, waiting = [], 0
    for sign_up in sign_ups_of(tournament).filter(status=SignUpStatus.PENDING):
        team = team_of(sign_up)
        is_single = len(team.players) < size
        known = seen | dict.fromkeys(alone, "is already waiting for a partner") if is_single else seen
        query = " ".join(f"{each.name} {known[fold(each.name)]}." for each in team.players if fold(each.name) in known)
        for person in team.players:
            seen.setdefault(fold(person.name), "is on an earlier sign-up too")
        # A partner taken from among the singles has a seat already.
        needed = sum(fold(person.name) not in alone for person in team.players)
        seats -= needed
        waits = bool(cap and needed and seats < 0)
        waiting += waits
        requests.append(Request(sign_up, team, is_single, waiting if waits else None, query))
    return Queue(requests, max(0, seats // size) if cap else None)


def wanting_partners(tournament: Tournament) -> list[str]:
    """For the public page: only those who asked there, as they typed their own names, or by initials."""
    waiting = sign_ups_of(tournament).filter(status=SignUpStatus.APPROVED)
    waiting = waiting.filter(player__in=tournament.singles.values("player"))
    names = {}
    for sign_up in waiting.select_related("player"):
        player = sign_up.player
        names[player] = player.name if player and player.is_shown_by_initials else team_of(sign_up).players[0].name
    return list(names.values())


class Where(StrEnum):
    WAITING = "waiting"
    UNANSWERED = "unanswered"
    ENTERED = "entered"
    IN_THE_HAT = "in_the_hat"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"
    DECLINED = "declined"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Progress:
    """Where the sender of a sign-up, its first player, is now. Every page and reply about it says this."""

    where: Where
    waiting: int | None = None
    entry: Entry | None = None
    may_have_link: bool = False
    can_cancel: bool = False


def progress_of(sign_up: SignUp) -> Progress:
    tournament = sign_up.tournament
    if request := sign_up.status == SignUpStatus.PENDING and queue_of(tournament).request_of(sign_up):
        return Progress(Where.WAITING if request.waiting else Where.UNANSWERED, request.waiting, can_cancel=True)
    sender, is_theirs = players_of(sign_up)[:1], not sign_up.is_overtaken
    entries = tournament.entries.filter(Q(pk=sign_up.entry_id) | Q(members__player__in=sender))
    is_approved = sign_up.status == SignUpStatus.APPROVED
    can_cancel = is_theirs and not is_drawn(tournament)
    playing = entries.filter(withdrawn_in=None)
    # One that was cancelled is in again only if the director has reinstated its own team.
    if entry := playing.filter(Q(pk=sign_up.entry_id)).first() or (playing.first() if is_approved else None):
        return Progress(Where.ENTERED, None, entry, is_theirs, can_cancel and not entry.checked_in_at)
    if not is_approved:
        return Progress(Where(sign_up.status))
    if tournament.singles.filter(player__in=sender).exists():
        return Progress(Where.IN_THE_HAT, can_cancel=can_cancel)
    entry = entries.order_by("withdrawn_in").last()
    return Progress(Where.WITHDRAWN, entry=entry) if entry else Progress(Where.REMOVED)


def players_of(sign_up: SignUp) -> list[int]:
    """Who its people turned out to be."""
    found = [each.player_id for each in sign_up.applicants.all() if each.player_id]
    return (
        found
        or [pk for pk in [sign_up.player_id] if pk]
        or list(Member.objects.filter(entry=sign_up.entry_id).values_list("player", flat=True))
    )
