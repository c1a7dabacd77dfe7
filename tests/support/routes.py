"""Who may use each route. A route that is not listed here fails `test_every_route.py`.

The event and the season are private, and any secret in an address is a wrong one. An API route has its method.
"""

STRANGER, TEAM, VOLUNTEER, OTHER_CLUB, OWNER = "stranger", "team", "volunteer", "another club’s director", "owner"
SHORT_FOR = {
    "T/": "api/v1/tournaments/<slug>/",
    "M/": "api/v1/matches/<match_id>/",
    "A/": "api/v1/",
    "D/": "desk/<slug>/",
    "E/": "e/<slug>/",
}

ANYONE = """
    / healthz kitchen/ code/ phone-worker.js phone.webmanifest learn/ learn/practice/ players/ desk/sign-in/
    judge/ judge/auction/ judge/trick/ judge/renege/ desk/sign-out/ desk/sign-in/forgotten/ help/ help/<name>/
    GET:A/schema/ POST:A/score/ GET:A/presets/ POST:A/plans/try/ GET:A/tournaments/ GET:A/seasons/ GET:A/careers/
    POST:A/judge/auction/ POST:A/judge/trick/ POST:A/judge/renege/ POST:A/practice-hand/
"""
ANY_ACCOUNT = "desk/ desk/blank/ desk/club/seasons/ POST:A/documents/ POST:A/invitations/<key>/accept/"
ANY_CLUB = """
    desk/new/ desk/new/read-back/ desk/import/ desk/club/roster/ desk/club/roster/duplicates/
    desk/club/ratings/ desk/club/seasons/new/ desk/club/roster/differences/
    GET:A/roster/differences/ POST:A/roster/differences/
    POST:A/tournaments/ POST:A/tournaments/import/ GET:A/roster/ GET:A/roster/duplicates/ POST:A/seasons/
"""
# Open to anyone where the event is public.
ITS_FOLLOWERS = """
    E/ E/standings/ E/standings/<key>/ E/games/ E/games/<key>/<number>/ E/matches/<match_id>/ E/teams/<number>/
    E/teams/<number>/statistics/ E/statistics/ E/rules/ E/projector/ E/judge/ E/judge/auction/ E/judge/trick/
    E/judge/renege/
"""
ITS_FOLLOWERS_AND_TEAMS = """
    GET:T/ GET:T/plan/ GET:T/entries/ GET:T/entries/<number>/ GET:T/matches/ GET:T/stages/<key>/standings/ GET:M/
    GET:T/statistics/ GET:T/entries/<number>/statistics/ GET:M/games/<number>/statistics/
"""
# For anyone, where the event is public or its director has opened sign-up.
SIGNING_UP = "E/sign-up/ GET:T/sign-up/ POST:T/sign-ups/"
ITS_TEAMS = "GET:A/phone/"
ITS_SCORERS = "POST:M/games/<number>/sheets/ POST:M/flags/"
ITS_DESK = """
    D/ D/calls/ D/search/ D/standings/ D/standings/<key>/ D/standings/<key>/spreadsheet/ D/games/
    D/games/<key>/<number>/
    D/scores/ D/scores/slip/ D/scores/check/ D/scores/check/slip/ D/scores/cards/
    D/teams/ D/teams/<number>/ D/teams/<number>/card/ D/teams/<number>/check-in/
    D/matches/<match_id>/ D/matches/<match_id>/games/<number>/<kind>/ D/matches/<match_id>/games/<number>/read-back/
    GET:T/floor/ POST:T/entries/<number>/check-in/ GET:M/sheets/ POST:M/games/<number>/check/
    D/door/ D/door/suggestions/ D/door/<number>/ POST:T/door/ GET:T/door/suggestions/ POST:T/door/<number>/
"""
ITS_DIRECTORS = """
    E/projector/codes/
    D/move-on/ D/finish/ D/one-more-round/<key>/ D/timetable/ D/timetable/drop-break/
    POST:T/finish/ POST:T/one-more-round/ POST:T/breaks/ DELETE:T/breaks/<break_id>/
    D/draw/ D/step/ D/step-back/ D/accept/ D/clock/ D/calling/ D/announce/ D/history/ D/download/ D/phones/
    D/checklist/ D/cut/<key>/ D/cut/<key>/ties/ D/cut/<key>/ties/take-back/ D/cut/<key>/reseed/
    D/matches/<match_id>/sheets/<sheet_id>/restore/ D/matches/<match_id>/flags/<flag_id>/dismiss/
    D/matches/<match_id>/move/ D/matches/<match_id>/extra-time/ D/matches/<match_id>/swap/
    D/teams/enter/ D/teams/upload/ D/teams/<number>/money/ D/teams/<number>/withdraw/ D/teams/<number>/reinstate/
    D/teams/<number>/substitute/ D/teams/<number>/fix-table/ D/teams/<number>/replace-key/ D/teams/<number>/history/
    D/teams/<number>/split/ D/teams/partners/ D/teams/partners/upload/ D/teams/partners/pair/ D/teams/partners/draw/
    D/teams/partners/remove/ D/money/ D/money/terms/ D/money/<payment_id>/strike-out/
    D/setup/ D/setup/rules/ D/setup/table/ D/setup/helpers/ D/setup/backups/ D/setup/plan/ D/setup/plan/read-back/
    D/setup/plan/<key>/rules/ D/setup/again/ D/setup/again/forget/
    D/print/ D/print/logo-<version>.png desk/documents/<job_id>/ desk/documents/<job_id>/file/
    D/teams/<number>/money/fee/ D/teams/<number>/alternate/ D/teams/<number>/remove/ D/shorter/<key>/
    D/split-prizes/<key>/ D/games/<key>/<number>/hat/ D/money/other/ D/money/other/<item_id>/strike-out/
    D/money/prizes/<key>/<number>/ D/history/<number>/enter-again/ D/setup/put-away/ D/setup/delete/
    DELETE:T/ DELETE:T/entries/<number>/ PUT:T/entries/<number>/fee/ GET:T/cash-items/ POST:T/cash-items/
    POST:T/cash-items/<item_id>/strike-out/ POST:T/stages/<key>/prizes/<number>/ DELETE:T/stages/<key>/prizes/<number>/
    PUT:T/stages/<key>/rounds/<number>/draw/ POST:T/stages/<key>/alternate/ POST:T/stages/<key>/split-prizes/
    D/share/ D/share/site/ D/tonight/ D/tonight/seat/ D/tonight/again/ D/by-rating/ POST:T/entries/<number>/presence/
    PATCH:T/ POST:T/draw/ POST:T/advance/ POST:T/accept/ GET:T/export/ POST:T/take-back/ POST:T/clock/
    POST:T/extra-time/
    POST:T/calling/ POST:T/announce/ PATCH:T/tables/<number>/ GET:T/history/ GET:T/invitations/ POST:T/invitations/
    GET:T/helpers/ DELETE:T/helpers/<name>/ DELETE:A/invitations/<key>/ PUT:T/plan/ POST:T/copy/ POST:T/save-preset/
    GET:T/singles/ POST:T/singles/ POST:T/singles/import/ POST:T/singles/pair/ POST:T/singles/draw/
    DELETE:T/singles/<single_id>/ POST:T/entries/ POST:T/entries/import/ PUT:T/entries/<number>/
    POST:T/entries/<number>/withdraw/ POST:T/entries/<number>/reinstate/ POST:T/entries/<number>/substitute/
    POST:T/entries/<number>/fix-table/ POST:T/entries/<number>/replace-key/ POST:T/entries/<number>/split/
    POST:T/entries/<number>/payments/ GET:T/money/ GET:T/money/terms/ PUT:T/money/terms/ GET:T/payments/
    POST:T/payments/<payment_id>/strike-out/ POST:T/stages/<key>/cut-size/ POST:T/stages/<key>/ruling/
    DELETE:T/stages/<key>/ruling/<number>/
    PUT:T/stages/<key>/leaving/ POST:T/stages/<key>/reseed/ POST:T/stages/<key>/rounds/<number>/swap/
    POST:M/sheets/<sheet_id>/restore/ POST:M/move/ POST:M/extra-time/ POST:M/flags/<flag_id>/dismiss/
    POST:T/documents/ GET:T/stationery/ PATCH:T/stationery/ POST:T/stationery/logo/ DELETE:T/stationery/logo/
    GET:A/documents/<job_id>/ GET:A/documents/<job_id>/file/ POST:T/seed-by-season/
    D/teams/upload/preview/ D/spreadsheets/ D/spreadsheets/<kind>/ POST:T/entries/import/preview/
    GET:T/spreadsheets/<kind>/ D/sign-ups/ D/sign-ups/approve/ D/sign-ups/email/ D/sign-ups/<sign_up_id>/approve/
    D/sign-ups/<sign_up_id>/decline/ PATCH:T/sign-up/ GET:T/sign-ups/ POST:T/sign-ups/approve/
    POST:T/sign-ups/<sign_up_id>/decline/ DELETE:T/sign-ups/<sign_up_id>/decline/ GET:T/emails/ POST:T/emails/
"""
ITS_CLUB = """
    desk/club/roster/<pk>/ desk/club/roster/<pk>/erase/ desk/club/roster/<pk>/and/<other_pk>/
    desk/club/seasons/<season_id>/ desk/club/seasons/<season_id>/change/ desk/club/seasons/<season_id>/remove/
    desk/club/seasons/<season_id>/print/ desk/club/seasons/<season_id>/seed/<slug>/
    GET:A/roster/<player_id>/ PUT:A/roster/<player_id>/ POST:A/roster/<player_id>/erase/
    POST:A/roster/<player_id>/merge/ DELETE:A/roster/<player_id>/merge/ PUT:A/roster/<player_id>/initials/
    desk/club/roster/<pk>/initials/ desk/club/roster/<pk>/unmerge/
    POST:A/roster/<player_id>/tell-apart/ DELETE:A/presets/<key>/ GET:A/seasons/<season_id>/
    PATCH:A/seasons/<season_id>/ desk/club/seasons/<season_id>/paper/ GET:A/seasons/<season_id>/paper-events/
    POST:A/seasons/<season_id>/paper-events/ DELETE:A/seasons/<season_id>/paper-events/<event_id>/
    DELETE:A/seasons/<season_id>/ GET:A/seasons/<season_id>/standings/ POST:A/seasons/<season_id>/documents/
"""
# For the server's administrator, for whoever has the secret, or only where there is something public to show.
NONE_OF_THEM = """
    desk/host/ desk/host/backup/ desk/standby/ D/setup/standby/ standby/copy/ standby/epoch/ standby/sheets/
    desk/first/<secret>/ desk/demo/<secret>/ desk/password/<number>/<secret>/ desk/join/<key>/ D/phones/<secret>/
    t/<key>/ m/<key>/ E/sign-up/<sign_up_id>/ GET:A/sign-ups/<sign_up_id>/ DELETE:A/sign-ups/<sign_up_id>/
    t/<key>/league/ t/<key>/calendar.ics clubs/<club_id>/
    seasons/<season_id>/ players/<player_id>/ players/<player_id>/partners/ players/<player_id>/opponents/
    players/<player_id>/statistics/ GET:A/careers/<player_id>/ GET:A/careers/<player_id>/statistics/
"""


def spelt_out(routes):
    for route in routes.split():
        method, _, path = route.rpartition(":")
        yield method, SHORT_FOR.get(path[:2], path[:2]).lstrip("/") + path[2:]


EVERYONE = {STRANGER, TEAM, VOLUNTEER, OTHER_CLUB, OWNER}
OPEN_WHEN_PUBLIC = set(spelt_out(ITS_FOLLOWERS + ITS_FOLLOWERS_AND_TEAMS + SIGNING_UP))
RULES = {
    route: allowed
    for routes, allowed in (
        (ANYONE, EVERYONE),
        (ANY_ACCOUNT, {VOLUNTEER, OTHER_CLUB, OWNER}),
        (ANY_CLUB, {OTHER_CLUB, OWNER}),
        (ITS_FOLLOWERS, {VOLUNTEER, OWNER}),
        (ITS_FOLLOWERS_AND_TEAMS, {TEAM, VOLUNTEER, OWNER}),
        (ITS_TEAMS, {TEAM}),
        (ITS_SCORERS, {TEAM, VOLUNTEER, OWNER}),
        (ITS_DESK, {VOLUNTEER, OWNER}),
        (ITS_DIRECTORS, {OWNER}),
        (ITS_CLUB, {OWNER}),
        (SIGNING_UP, set()),
        (NONE_OF_THEM, set()),
    )
    for route in spelt_out(routes)
}
