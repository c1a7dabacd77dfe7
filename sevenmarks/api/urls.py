from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from sevenmarks.api import (
    attendance,
    corrections,
    entries,
    helpers,
    history,
    matches,
    pace,
    score,
    standings,
    tournaments,
)

app_name = "api"

in_tournament = [
    path("", tournaments.TournamentView.as_view()),
    path("draw/", tournaments.DrawView.as_view()),
    path("advance/", tournaments.AdvanceView.as_view()),
    path("accept/", tournaments.AcceptView.as_view()),
    path("take-back/", corrections.TakeBackView.as_view()),
    path("floor/", pace.FloorView.as_view()),
    path("clock/", pace.ClockView.as_view()),
    path("extra-time/", pace.ExtraTimeView.as_view()),
    path("calling/", pace.CallingView.as_view()),
    path("announce/", pace.AnnounceView.as_view()),
    path("tables/<int:number>/", pace.TableView.as_view()),
    path("history/", history.HistoryView.as_view()),
    path("invitations/", helpers.InvitationsView.as_view()),
    path("helpers/", helpers.HelpersView.as_view()),
    path("helpers/<str:name>/", helpers.HelperView.as_view()),
    path("entries/", entries.EntriesView.as_view()),
    path("entries/import/", entries.EntryImportView.as_view()),
    path("entries/<int:number>/", entries.EntryView.as_view()),
    path("entries/<int:number>/withdraw/", attendance.WithdrawView.as_view()),
    path("entries/<int:number>/reinstate/", attendance.ReinstateView.as_view()),
    path("entries/<int:number>/check-in/", attendance.CheckInView.as_view()),
    path("entries/<int:number>/substitute/", attendance.SubstituteView.as_view()),
    path("entries/<int:number>/fix-table/", attendance.FixedTableView.as_view()),
    path("entries/<int:number>/replace-key/", entries.ReplaceKeyView.as_view()),
    path("matches/", matches.MatchesView.as_view()),
    path("stages/<slug:key>/standings/", standings.StandingsView.as_view(), name="standings"),
    path("stages/<slug:key>/ruling/", corrections.RulingView.as_view()),
    path("stages/<slug:key>/leaving/", corrections.LeavingView.as_view()),
    path("stages/<slug:key>/reseed/", corrections.ReseedView.as_view()),
    path("stages/<slug:key>/rounds/<int:number>/swap/", corrections.SwapView.as_view()),
]
in_match = [
    path("", matches.MatchDetailView.as_view()),
    path("games/<int:number>/sheets/", matches.SheetsView.as_view()),
    path("games/<int:number>/check/", corrections.CheckView.as_view()),
    path("sheets/", history.StoredSheetsView.as_view()),
    path("sheets/<uuid:sheet_id>/restore/", corrections.RestoreView.as_view()),
    path("move/", pace.MoveView.as_view()),
    path("extra-time/", pace.MatchExtraTimeView.as_view()),
    path("flags/", matches.FlagsView.as_view()),
    path("flags/<uuid:flag_id>/dismiss/", matches.DismissFlagView.as_view()),
]
urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("score/", score.ScoreView.as_view()),
    path("tournaments/", tournaments.TournamentsView.as_view()),
    path("tournaments/<slug:slug>/", include(in_tournament)),
    path("invitations/<slug:key>/", helpers.InvitationView.as_view()),
    path("invitations/<slug:key>/accept/", helpers.JoinView.as_view()),
    path("matches/<uuid:match_id>/", include(in_match)),
    path("", include("sevenmarks.api.documents")),
    path("", include("sevenmarks.api.phone")),
]
