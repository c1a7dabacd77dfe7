"""The page that runs the day, its call list, and the checklist."""

from datetime import datetime, timedelta
from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from scoring.wording import describe_rules
from sevenmarks.backups.folders import trouble
from sevenmarks.printing.outdated import printed_link, to_reprint
from sevenmarks.web import pairing
from sevenmarks.web.access import DeskRequest, directing, helping
from sevenmarks.web.addresses import hall_address, is_proven
from sevenmarks.web.laptop import troubles
from sevenmarks.web.live import Context, live_page
from tournaments.actions.standing_by import TAKEOVER
from tournaments.models import MatchStatus, Progress, SignUpStatus, Stage, Tournament, TournamentStatus
from tournaments.queries.attention import Concern, attention
from tournaments.queries.between_results import lasting
from tournaments.queries.clocks import Clock
from tournaments.queries.door import door_counts
from tournaments.queries.floor import NO_SHOW_AFTER, floor, matches_at_tables, queued_matches, rounds_in_play
from tournaments.queries.forecast import forecast
from tournaments.queries.matches import match_views
from tournaments.queries.money import accounts, purse_of
from tournaments.queries.plans import has_room_for_a_round, planned_stages
from tournaments.queries.steps_back import still_open

SMALL_BRACKET = 32


NEWS_FOR = timedelta(minutes=15)


def _each_minute(tournament: Tournament, now: datetime) -> str:
    """Tables grow late with nothing written."""
    return f"{tournament.revision}-{now:%H%M}{'-copied' * pairing.contact.is_current}"


@helping
def floor_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    now = timezone.now()

    def context() -> Context:
        hall, known = floor(tournament, now), lasting(tournament)
        is_over = tournament.status == TournamentStatus.FINISHED
        items, expected = attention(tournament, hall, known.concerns), forecast(tournament, now, known.basis)
        return {
            "floor": hall,
            "attention": items,
            "unaccepted": next((item.matches for item in items if item.concern is Concern.UNACCEPTED), []),
            "steps": known.steps,
            "early_starts": known.early_starts,
            "out_of_time": {
                tile.match.stage
                for tile in hall.live
                if tile.match and tile.is_late and tile.match.stage.settings.part_clock
            },
            "can_go_on": is_over and _can_go_on(tournament),
            "steps_back": still_open(known.steps_back),
            "forecast": expected,
            "ends_at": expected.ends_at(now),
            "places": known.places,
            "is_timed": any(tile.clock for tile in hall.tiles),
            "bracket_shown": _small_bracket(tournament) if hall.is_roomy else None,
            "accounts": accounts(tournament) if is_over and request.is_director else None,
            "is_copied": pairing.standby_address() and pairing.contact.is_current,
            "takeover": pairing.current().epoch
            and tournament.changes.filter(kind=TAKEOVER, at__gt=now - NEWS_FOR).last(),
            "has_backup_trouble": bool(trouble()),
            "to_reprint": to_reprint(tournament, hall_address(request, tournament)) if request.is_director else "",
            "troubles": troubles(tournament, printed_link(tournament), now) if request.is_director else [],
        } | (_getting_ready(request) if tournament.status == TournamentStatus.OPEN else {})

    return live_page(request, "desk/floor/floor.html", _each_minute(tournament, now), context)


def _can_go_on(tournament: Tournament) -> bool:
    still_in_play = tournament.stages.filter(closed_at=None, ended_at=None)
    return any(has_room_for_a_round(tournament, stage) for stage in still_in_play)


def _getting_ready(request: DeskRequest) -> Context:
    tournament, plan = request.tournament, planned_stages(request.tournament)
    counts = door_counts(tournament)
    return {
        "plan": plan,
        "unanswered": tournament.sign_ups.filter(status=SignUpStatus.PENDING).count() if request.is_director else 0,
        "singles": tournament.singles.count() if request.is_director else 0,
        "is_proven": is_proven(request, tournament),
        "fee": purse_of(tournament).fee_cents,
        "rules": describe_rules(plan[0].stage.rules),
        # Until someone has checked in, nobody is missed.
        "absent": counts.entered - counts.here if counts.here else 0,
    }


def _small_bracket(tournament: Tournament) -> Stage | None:
    """Where the whole event is one bracket that fits under the tables."""
    first, *others = tournament.stages.all()
    return first if first.is_bracket and not others and 0 < first.entrants.count() <= SMALL_BRACKET else None


@helping
def call_list(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    now = timezone.now()

    def context() -> Context:
        called = [match for match in matches_at_tables(tournament) if match.status is MatchStatus.READY]
        newest_first = sorted(called, key=lambda match: match.called_at or now, reverse=True)
        byes = tournament.matches.filter(round__in=rounds_in_play(tournament), progress=Progress.BYE)
        calls = groupby(newest_first, key=lambda match: match.called_at or now)
        return {
            "calls": [(at, Clock(at + NO_SHOW_AFTER), list(matches)) for at, matches in calls],
            "queued": queued_matches(tournament),
            "byes": match_views(byes),
        }

    return live_page(request, "desk/floor/calls.html", tournament.revision, context)


@directing
def checklist(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return render(request, "desk/floor/checklist.html")
