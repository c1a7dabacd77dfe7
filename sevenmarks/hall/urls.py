from django.urls import include, path

from sevenmarks.hall import clubs, manual, projector, seasons, signing_up, statistics, views

app_name = "hall"

in_tournament = [
    path("", views.tables, name="tables"),
    path("standings/", views.standings_page, name="standings"),
    path("standings/<slug:key>/", views.standings_page, name="standings"),
    path("games/", views.games, name="games"),
    path("games/<slug:key>/<int:number>/", views.games, name="games"),
    path("matches/<uuid:match_id>/", views.match, name="match"),
    path("teams/<int:number>/", views.team, name="team"),
    path("teams/<int:number>/statistics/", statistics.team, name="team-statistics"),
    path("statistics/", statistics.event, name="statistics"),
    path("sign-up/", signing_up.sign_up_page, name="sign-up"),
    path("sign-up/<uuid:sign_up_id>/", signing_up.signed_up, name="signed-up"),
    path("rules/", views.rules, name="rules"),
    path("projector/", projector.projector, name="projector"),
    path("projector/codes/", projector.codes, name="codes"),
]
urlpatterns = [
    path("", views.home, name="home"),
    path("help/", manual.page, name="manual"),
    path("help/<slug:name>/", manual.page, name="manual"),
    path("clubs/<int:club_id>/", clubs.club, name="club"),
    path("players/", statistics.players, name="players"),
    path("players/<int:player_id>/", statistics.player, name="player"),
    path("players/<int:player_id>/statistics/", statistics.bidding, name="player-statistics"),
    path("players/<int:player_id>/partners/", statistics.people, {"who": "partners"}, name="partners"),
    path("players/<int:player_id>/opponents/", statistics.people, {"who": "opponents"}, name="opponents"),
    path("seasons/<int:season_id>/", seasons.standings, name="season"),
    path("", include("sevenmarks.hall.judging.urls")),
    path("e/<slug:slug>/", include(in_tournament)),
]
