from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from sevenmarks.api import entries, matches, score, standings, tournaments

app_name = "api"

in_tournament = [
    path("", tournaments.TournamentView.as_view()),
    path("draw/", tournaments.DrawView.as_view()),
    path("advance/", tournaments.AdvanceView.as_view()),
    path("accept/", tournaments.AcceptView.as_view()),
    path("entries/", entries.EntriesView.as_view()),
    path("entries/import/", entries.EntryImportView.as_view()),
    path("entries/<int:number>/", entries.EntryView.as_view()),
    path("entries/<int:number>/withdraw/", entries.WithdrawView.as_view()),
    path("entries/<int:number>/reinstate/", entries.ReinstateView.as_view()),
    path("entries/<int:number>/replace-key/", entries.ReplaceKeyView.as_view()),
    path("matches/", matches.MatchesView.as_view()),
    path("stages/<slug:key>/standings/", standings.StandingsView.as_view(), name="standings"),
]
in_match = [
    path("", matches.MatchDetailView.as_view()),
    path("games/<int:number>/sheets/", matches.SheetsView.as_view()),
    path("flags/", matches.FlagsView.as_view()),
    path("flags/<uuid:flag_id>/dismiss/", matches.DismissFlagView.as_view()),
]
urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("score/", score.ScoreView.as_view()),
    path("tournaments/", tournaments.TournamentsView.as_view()),
    path("tournaments/<slug:slug>/", include(in_tournament)),
    path("matches/<uuid:match_id>/", include(in_match)),
    path("", include("sevenmarks.api.documents")),
    path("", include("sevenmarks.api.phone")),
]
