"""Who has asked to play. The waiting list is not stored: it is whoever the cap leaves out, in order of asking."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from players.names import fold
from players.people import NewTeam, Person
from tournaments.models import Entry, SignUp, SignUpPage, SignUpStatus, Tournament
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.teams import members_playing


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
        seats -= sum(is_single or fold(person.name) not in alone for person in team.players)
        waiting += bool(cap and seats < 0)
        requests.append(Request(sign_up, team, is_single, waiting or None, query))
    return Queue(requests, max(0, seats // size) if cap else None)


def wanting_partners(tournament: Tournament) -> list[str]:
    """For the public page: only those who asked there, as they typed their own names."""
    waiting = sign_ups_of(tournament).filter(player__in=tournament.singles.values("player"))
    return [team_of(sign_up).players[0].name for sign_up in waiting]


def entry_of(sign_up: SignUp) -> Entry | None:
    """For a single, the team that they have since been put in."""
    if sign_up.entry or not sign_up.player_id:
        return sign_up.entry
    member = members_playing(sign_up.tournament).filter(player=sign_up.player_id).select_related("entry").first()
    return member.entry if member else None
