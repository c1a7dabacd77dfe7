"""The page where a pile of paper is entered by keyboard alone, or checked afterwards."""

from django.http import Http404, HttpResponse

from sevenmarks.web.access import DeskRequest, helping
from sevenmarks.web.live import Context, live_page
from tournaments.models import Location, Round, Tournament
from tournaments.queries.matches import match_views
from tournaments.queries.slips import still_out, unchecked


@helping
def scores(request: DeskRequest, tournament: Tournament, checking: bool = False) -> HttpResponse:
    def context() -> Context:
        wanting = unchecked(tournament) if checking else still_out(tournament)
        rounds = list(Round.objects.filter(pk__in=wanting.values("round")).select_related("stage").order_by("pk"))
        chosen = chosen_round(request, tournament)
        listed = (
            wanting.filter(round=chosen)
            if chosen
            else wanting
            if checking
            else wanting.exclude(location=Location.WAITING)
        )
        return {
            "checking": checking,
            "rounds": rounds if chosen in (None, *rounds) else [chosen, *rounds],
            "chosen": chosen,
            "is_league": any(each.stage.is_any_order for each in rounds),
            "matches": sorted(
                match_views(listed.order_by("table__number", "called_at")), key=lambda it: not it.is_owed
            ),
        }

    return live_page(request, "desk/scores/pile.html", tournament.revision, context)


def chosen_round(request: DeskRequest, tournament: Tournament) -> Round | None:
    key, _, number = request.GET.get("round", "").rpartition(".")
    if not key:
        return None
    rounds = Round.objects.filter(stage__tournament=tournament, stage__key=key).select_related("stage")
    chosen = next((each for each in rounds if str(each.number) == number), None)
    if chosen is None:
        raise Http404
    return chosen
