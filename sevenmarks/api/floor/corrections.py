"""Putting things right: steps taken back, swaps, rulings, reseeding and earlier sheets."""

from functools import partial
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.sides import BySide
from sevenmarks.api.access import actor_of, directed_match, directed_tournament, entry_in, helped_match, stage_in
from sevenmarks.api.previews import carry_out, or_consequences, previewable, with_seeding
from sevenmarks.api.scores.matches import match_reply
from sevenmarks.api.setup.tournaments import as_it_stands
from sevenmarks.api.shapes.sheets import LARGEST_SMALL_NUMBER, seeding_field
from sevenmarks.api.shapes.tournaments import TournamentSerializer
from sevenmarks.showing.shapes.base import Items, Line, Shape
from sevenmarks.showing.shapes.matches import MatchSerializer
from sevenmarks.showing.shapes.notation import choice
from tournaments.actions.checking import check_score
from tournaments.actions.reseeding import Reseeding, reseed
from tournaments.actions.resolving import Later
from tournaments.actions.rulings import rule_on_tie, set_leaving, take_back_ruling
from tournaments.actions.sheets import restore_sheet
from tournaments.actions.swapping import swap_teams
from tournaments.actions.taking_back import take_back
from tournaments.limits import MOST_ENTRIES
from tournaments.models.results import LONGEST_REASON


def _entry_numbers(help_text: str, least: int = 0, most: int = MOST_ENTRIES) -> serializers.ListField:
    number = serializers.IntegerField(min_value=1, max_value=MOST_ENTRIES)
    return Items(number, most, min_length=least, help_text=help_text)


class Reasoned(Shape):
    reason = Line(max_length=LONGEST_REASON, default="", allow_blank=True)


class CorrectionSerializer(Reasoned):
    later = choice(Later, default=None, allow_null=True, help_text="What to do with later matches that have begun.")

    def validate_later(self, later: str | None) -> Later | None:
        return Later(later) if later else None


class RestorationSerializer(CorrectionSerializer):
    based_on = serializers.UUIDField(default=None, allow_null=True, help_text="The sheet in force, as last seen.")
    seeding = seeding_field()


class TakeBackSerializer(Shape):
    stage = serializers.SlugField(default=None, allow_null=True, help_text="Take back this stage's step alone.")


class SwapSerializer(Reasoned):
    replay = serializers.BooleanField(default=False, help_text="Replay later matches that began with other teams.")
    entries = _entry_numbers("The two that change places.", least=2, most=2)
    clear_scores = serializers.BooleanField(default=False, help_text="Otherwise scores stay with their tables.")


class RulingSerializer(Reasoned):
    order = _entry_numbers("Best first. Level entries that are left out follow, and stay level.", least=1)
    seeding = seeding_field()


class LeavingSerializer(Shape):
    entries = _entry_numbers("All those that go home unless they make the top cut.")


class ReseedSerializer(Reasoned):
    how = choice(Reseeding, help_text="Swap only the entries that cross a cut, seed all again, or keep the seeding.")
    replay = serializers.BooleanField(default=False, help_text="Replay the matches that have begun with other teams.")


class PaperScoreSerializer(Shape):
    a = serializers.IntegerField(min_value=0, max_value=LARGEST_SMALL_NUMBER)
    b = serializers.IntegerField(min_value=0, max_value=LARGEST_SMALL_NUMBER)


class TakeBackView(APIView):
    @previewable("take_back", TakeBackSerializer, or_consequences(TournamentSerializer))
    def post(self, request: Request, slug: str) -> Response:
        """Undo the last start of a round, draw or cut. 409 `play_begun` once it has a score."""
        tournament, key = directed_tournament(request, slug), TakeBackSerializer.read(request.data)["stage"]
        action = partial(take_back, tournament, actor_of(request), stage=stage_in(tournament, key) if key else None)
        return carry_out(request, tournament, action, lambda _: as_it_stands(tournament))


class SwapView(APIView):
    @previewable("swap_entries", SwapSerializer, or_consequences(TournamentSerializer))
    def post(self, request: Request, slug: str, key: str, number: int) -> Response:
        """Exchange two entries' places in a round."""
        tournament = directed_tournament(request, slug)
        given = SwapSerializer.read(request.data)
        in_round = stage_in(tournament, key).rounds.filter(number=number).first()
        if in_round is None:
            raise NotFound(f"There is no round {number}.")
        one, other = (entry_in(tournament, each) for each in given.pop("entries"))
        action = partial(swap_teams, in_round, one, other, actor_of(request), **given)
        return carry_out(request, tournament, action, lambda _: as_it_stands(tournament))


class RulingView(APIView):
    @previewable("rule_on_tie", RulingSerializer, or_consequences(TournamentSerializer))
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Settle a tie that results cannot, as after a played hand or a drawn domino."""
        tournament, given = directed_tournament(request, slug), RulingSerializer.read(request.data)
        stage, seeding = stage_in(tournament, key), given.pop("seeding")
        action = with_seeding(request, stage, seeding, partial(rule_on_tie, stage, actor=actor_of(request), **given))
        return carry_out(request, tournament, action, lambda _: as_it_stands(tournament))


class TakeBackRulingView(APIView):
    @extend_schema(operation_id="take_back_ruling", responses={200: TournamentSerializer})
    def delete(self, request: Request, slug: str, key: str, number: int) -> Response:
        """Take back the latest ruling that this entry had a part in."""
        tournament = directed_tournament(request, slug)
        take_back_ruling(stage_in(tournament, key), entry_in(tournament, number).number, actor_of(request))
        return as_it_stands(tournament)


class LeavingView(APIView):
    @extend_schema(operation_id="set_leaving", request=LeavingSerializer, responses=TournamentSerializer)
    def put(self, request: Request, slug: str, key: str) -> Response:
        """Say which entries skip the consolation. They keep their ranks in this stage."""
        tournament = directed_tournament(request, slug)
        set_leaving(stage_in(tournament, key), LeavingSerializer.read(request.data)["entries"], actor_of(request))
        return as_it_stands(tournament)


class ReseedView(APIView):
    @previewable("reseed", ReseedSerializer, or_consequences(TournamentSerializer))
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Answer a correction that has changed this closed stage's standings."""
        tournament, given = directed_tournament(request, slug), ReseedSerializer.read(request.data)
        action = partial(reseed, stage_in(tournament, key), Reseeding(given.pop("how")), actor_of(request), **given)
        return carry_out(request, tournament, action, lambda _: as_it_stands(tournament))


class RestoreView(APIView):
    @previewable("restore_sheet", RestorationSerializer, or_consequences(MatchSerializer))
    def post(self, request: Request, match_id: UUID, sheet_id: UUID) -> Response:
        """Put an earlier, held or conflicting sheet in force."""
        match = directed_match(request, match_id)
        sheet = match.sheets.filter(pk=sheet_id).first()
        if sheet is None:
            raise NotFound("This match has no such sheet.")
        given = RestorationSerializer.read(request.data)
        seeding = given.pop("seeding")
        action = with_seeding(request, match.stage, seeding, partial(restore_sheet, sheet, actor_of(request), **given))
        return carry_out(request, match.tournament, action, lambda _: match_reply(match))


class CheckView(APIView):
    @extend_schema(operation_id="check_score", request=PaperScoreSerializer, responses=MatchSerializer)
    def post(self, request: Request, match_id: UUID, number: int) -> Response:
        """Compare a game with its paper. 409 `scores_differ` if they are not the same."""
        match = helped_match(request, match_id)
        check_score(match, number, BySide(**PaperScoreSerializer.read(request.data)), actor_of(request))
        return match_reply(match)
