"""Sign-ups whose people are entered some other way before they are answered."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from players.models import Player
from players.names import fold
from tournaments.actions.acting import Act
from tournaments.actions.enrolling import note_given
from tournaments.models import Applicant, SignUp, SignUpStatus
from tournaments.queries.sign_ups import sign_ups_of, team_of


def overtake(act: Act, groups: Sequence[Sequence[Player]]) -> None:
    """`groups` are the teams, or the singles, just entered. Such a sign-up no longer holds a place in the queue."""
    pending: dict[frozenset[str], list[SignUp]] = defaultdict(list)
    for each in sign_ups_of(act.tournament).filter(status=SignUpStatus.PENDING):
        pending[frozenset(fold(person.name) for person in each.applicants.all())].append(each)
    for group in groups if pending else ():
        named = {player.folded_name: player for player in group}
        for names in {frozenset(named), *(frozenset([name]) for name in named)}:
            # Of two with the same names, only the director can say which this was.
            if len(pending[names]) == 1:
                _settle(act, pending[names].pop(), named)


def _settle(act: Act, sign_up: SignUp, named: dict[str, Player]) -> None:
    people = team_of(sign_up).players
    players = [named[fold(person.name)] for person in people]
    known = set(act.tournament.given_details.filter(player__in=players).values_list("player", flat=True))
    for position, (player, person) in enumerate(zip(players, people, strict=True)):
        if player.pk not in known:
            note_given(act, [player], [replace(person, name=player.full_name)])
        Applicant.objects.filter(sign_up=sign_up, position=position).update(player=player, phone="", email="")
    SignUp.objects.filter(pk=sign_up.pk).update(status=SignUpStatus.APPROVED, is_overtaken=True)
