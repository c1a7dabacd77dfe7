"""A club's roster: finding, correcting and merging players."""

import re
from contextlib import suppress
from dataclasses import asdict

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from players.models import Player
from players.names import tidy
from players.people import Person
from players.roster import person_of
from sevenmarks.web.access import DeskRequest, own_club
from sevenmarks.web.editing import EditForm
from sevenmarks.web.team_forms import NO_AUTOFILL, person_fields
from tournaments.actions.erasing import erase_contact_details
from tournaments.actions.merging import merge_players, undo_merge
from tournaments.actions.roster import correct_player, settle_differences, show_by_initials, tell_apart
from tournaments.actors import Actor
from tournaments.queries.details import differences_waiting
from tournaments.queries.roster import MOST_PAIRS, likely_duplicates, memberships_of, roster_of
from tournaments.refusals import Refusal

PLAYERS_ON_A_PAGE, MOST_TO_MERGE_WITH = 100, 10


class PlayerForm(EditForm):
    def __init__(self, request: DeskRequest, player: Player) -> None:
        super().__init__(request.POST or None, initial=asdict(person_of(player)))
        self.fields |= person_fields("Name")
        for field in self.fields.values():
            field.widget.attrs |= NO_AUTOFILL


def _player(request: DeskRequest, pk: int) -> Player:
    return get_object_or_404(roster_of(own_club(request).pk), pk=pk)


@never_cache
@login_required
def roster_page(request: DeskRequest) -> HttpResponse:
    typed = tidy(request.GET.get("q", ""))
    page = Paginator(roster_of(own_club(request).pk, typed), PLAYERS_ON_A_PAGE).get_page(request.GET.get("page"))
    waiting = len(differences_waiting(own_club(request).pk))
    return render(request, "desk/club/roster/list.html", {"page": page, "typed": typed, "waiting": waiting})


@never_cache
@login_required
def differences(request: DeskRequest) -> HttpResponse:
    club = own_club(request)
    if request.method != "POST":
        return render(request, "desk/club/roster/differences.html", {"differences": differences_waiting(club.pk)})
    ids = re.findall("[0-9]{1,18}", request.POST.get("accept") or request.POST.get("keep", ""))
    settle_differences(club.pk, list(map(int, ids)), Actor(request.user), accept="accept" in request.POST)
    return redirect(request.path)


@never_cache
@login_required
def duplicates(request: DeskRequest) -> HttpResponse:
    pairs = likely_duplicates(own_club(request).pk)
    return render(request, "desk/club/roster/duplicates.html", {"pairs": pairs, "has_more": len(pairs) == MOST_PAIRS})


@never_cache
@login_required
def player_page(request: DeskRequest, pk: int) -> HttpResponse:
    player = _player(request, pk)
    form = PlayerForm(request, player)
    if form.is_valid():
        correct_player(player, Person(**form.cleaned_data), Actor(request.user))
        messages.success(request, "Saved.")
        return redirect("desk:roster-player", pk)
    typed = tidy(request.GET.get("q", ""))
    others = roster_of(player.club_id, typed).exclude(pk=pk)[:MOST_TO_MERGE_WITH] if typed else []
    context = {"player": player, "form": form, "memberships": memberships_of([pk]), "typed": typed, "others": others}
    context["merged"] = Player.with_merged.filter(merged_into=player).order_by("pk")
    return render(request, "desk/club/roster/player.html", context)


@require_POST
@login_required
def initials(request: DeskRequest, pk: int) -> HttpResponse:
    player = _player(request, pk)
    show_by_initials(player, Actor(request.user), wanted="by_name" not in request.POST)
    messages.success(request, f"Every page now says {player.name}")
    return redirect("desk:roster-player", pk)


@require_POST
@login_required
def unmerge(request: DeskRequest, pk: int) -> HttpResponse:
    gone = get_object_or_404(Player.with_merged, club=own_club(request), pk=pk)
    # A second press finds it done.
    with suppress(Refusal):
        undo_merge(gone, Actor(request.user))
    messages.success(request, f"{gone.full_name} is on the roster again, with their own events.")
    return redirect("desk:roster-player", pk)


@require_POST
@login_required
def erase(request: DeskRequest, pk: int) -> HttpResponse:
    erase_contact_details(_player(request, pk))
    messages.success(request, "The phone number and e-mail address are erased.")
    return redirect("desk:roster-player", pk)


@never_cache
@login_required
def compare(request: DeskRequest, pk: int, other_pk: int) -> HttpResponse:
    """Shows the two side by side, and then takes the answer."""
    if pk == other_pk:
        raise Http404
    one, other = _player(request, pk), _player(request, other_pk)
    if "apart" in request.POST:
        tell_apart(one, other)
        messages.success(request, f"{one.name} and {other.name} are two people. You will not be asked again.")
        return redirect("desk:roster-duplicates")
    if sides := {str(pk): (one, other), str(other_pk): (other, one)}.get(request.POST.get("keep", "")):
        try:
            merge_players(*sides, Actor(request.user))
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return redirect(request.path)
        messages.success(request, f"{sides[0].name} is now on the roster once. You can undo that on their page.")
        return redirect("desk:roster-duplicates")
    both = [(player, memberships_of([player.pk])) for player in (one, other)]
    return render(request, "desk/club/roster/compare.html", {"both": both})
