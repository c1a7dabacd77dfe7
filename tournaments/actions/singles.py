"""Players who come without a partner: paired at the desk, or drawn from a hat."""

from collections.abc import Sequence

from django.db.models import RestrictedError

from players import roster
from players.models import Player
from players.names import fold
from players.people import ListedPlayer, NewTeam, Person
from tournaments.actions.acting import Act, acting
from tournaments.actions.entries import enter_teams
from tournaments.actions.money import share_out
from tournaments.actions.naming import tell_entries_apart
from tournaments.actions.waiting import add_waiting
from tournaments.actors import Actor
from tournaments.formats.hat import draw_from_hat, draw_from_pots
from tournaments.formats.planning import chance
from tournaments.formats.wording import counted
from tournaments.models import Entry, Member, Single, Tournament
from tournaments.queries.teams import players_in
from tournaments.refusals import BadInput, Conflict


def add_single(tournament: Tournament, person: Person, actor: Actor, *, pot: int = 1) -> Single:
    with acting(tournament.pk, actor) as act:
        (single,) = add_waiting(act, [ListedPlayer(person, pot)])
        act.record("single", f"{person.name} is waiting for a partner")
    return single


def import_singles(tournament: Tournament, listed: Sequence[ListedPlayer], actor: Actor) -> list[Single]:
    """All or nothing. A name that is already waiting or in a team is skipped."""
    with acting(tournament.pk, actor) as act:
        here = set(Player.objects.filter(pk__in=players_in(tournament)).values_list("folded_name", flat=True))
        fresh = {name: each for each in listed if (name := fold(each.person.name)) not in here}
        singles = add_waiting(act, list(fresh.values()))
        if singles:
            act.record("single", f"Put {counted(len(singles), 'player')} from a list in the hat")
    return singles


def remove_single(single: Single, actor: Actor) -> None:
    with acting(single.tournament_id, actor) as act:
        if Single.objects.filter(pk=single.pk).delete()[0]:
            act.record("single", f"{single.player.name} is no longer waiting for a partner")


def pair_singles(one: Single, other: Single, actor: Actor) -> Entry:
    with acting(one.tournament_id, actor) as act:
        if one == other:
            raise BadInput("same_player", "Choose two different players.")
        if act.tournament.singles.filter(pk__in=[one.pk, other.pk]).count() < 2:
            raise Conflict("not_waiting", "One of those two is no longer waiting for a partner.")
        (entry,) = _make_teams(act, [(one, other)])
        act.record("partners", f"Paired {one.player.name} and {other.player.name} as team {entry.number}")
    return entry


def draw_partners(tournament: Tournament, actor: Actor, *, from_pots: bool = False) -> list[Entry]:
    """Whoever is left over goes on waiting. The same players in the hat give the same teams, from the event's seed."""
    with acting(tournament.pk, actor) as act:
        singles = list(act.tournament.singles.select_related("player").order_by("player__folded_name", "pk"))
        random = chance(act.tournament.stages.all()[0].seed, "hat")
        pots = [[single for single in singles if single.pot == pot] for pot in (1, 2)]
        pairs = draw_from_pots(pots[0], pots[1], random) if from_pots else draw_from_hat(singles, random)
        if not pairs:
            needed = "a player in each pot" if from_pots else "two players in the hat"
            raise Conflict("too_few_players", f"It takes {needed} to draw a team.")
        entries = _make_teams(act, pairs)
        act.record("partners", f"Drew {counted(len(entries), 'team')} from {'two pots' if from_pots else 'the hat'}")
    return entries


def split_team(entry: Entry, actor: Actor) -> None:
    """Before the draw, both partners can go back to waiting, each with their share of what was paid."""
    with acting(entry.tournament_id, actor) as act:
        break_up(act, entry)
        act.record("partners", f"Split team {entry.number}, {entry.shown_name}")


def break_up(act: Act, entry: Entry) -> None:
    """A team with a history or a payment stays, as withdrawn."""
    members = list(Member.objects.filter(entry=entry, entry__withdrawn_in=None).select_related("player"))
    if len(members) < 2 or entry.entrants.exists() or entry.seats.exists() or entry.slots.exists():
        raise Conflict(
            "already_drawn", f"Only a team that is waiting for the draw can be split, not {entry.shown_name}."
        )
    players = [member.player for member in members]
    add_waiting(act, [ListedPlayer(roster.person_of(each), n) for n, each in enumerate(players, 1)], players)
    share_out(entry, *players)
    row = Entry.objects.filter(pk=entry.pk)
    try:
        row.delete()
    except RestrictedError:
        row.update(withdrawn_in=act.revision)
    tell_entries_apart(act)


def _make_teams(act: Act, pairs: Sequence[tuple[Single, Single]]) -> list[Entry]:
    singles = [single for pair in pairs for single in pair]
    Single.objects.filter(pk__in=[single.pk for single in singles]).delete()
    teams = [NewTeam(tuple(roster.person_of(single.player) for single in pair)) for pair in pairs]
    return enter_teams(act, teams, are_here=False, players=[single.player for single in singles])
