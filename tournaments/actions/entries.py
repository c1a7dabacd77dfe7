"""Entering teams."""

from collections.abc import Collection, Sequence

from django.db.models import Max

from players import roster
from players.models import Player
from players.names import team_name
from players.people import ListedPlayer, ListedTeam, NewTeam
from scoring.money import dollars
from tournaments.actions.acting import Act, acting
from tournaments.actions.enrolling import enrol
from tournaments.actions.late_changes import join_first_stage
from tournaments.actions.money import add_payment, bring_shares
from tournaments.actions.naming import tell_entries_apart
from tournaments.actions.overtaking import overtake
from tournaments.actions.waiting import add_waiting
from tournaments.actors import Actor
from tournaments.formats.wording import counted
from tournaments.keys import new_code, new_key
from tournaments.limits import MOST_ENTRIES
from tournaments.models import Entry, Member, NumberedCard, PaidBy, Tournament
from tournaments.queries.lists import Outcome, paid_ahead, sift
from tournaments.queries.money import purse_of
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.teams import entered_partnerships, members_playing, name_in_full, partnership, players_in_teams
from tournaments.refusals import BadInput, Conflict


def add_entry(tournament: Tournament, team: NewTeam, actor: Actor, *, allow_namesakes: bool = True) -> Entry:
    with acting(tournament.pk, actor) as act:
        if not allow_namesakes and (number := entered_partnerships(tournament).get(partnership(team))):
            raise Conflict("already_entered", f"These two players are already entered, as team {number}.")
        (entry,) = enter_teams(act, [team], are_here=True)
        act.record("enter", f"Entered {name_in_full(entry)}", entry=entry)
    return entry


def import_entries(tournament: Tournament, teams: Sequence[NewTeam], actor: Actor) -> list[Entry]:
    return import_list(tournament, [ListedTeam(row, team) for row, team in enumerate(teams, 1)], actor)


def import_list(
    tournament: Tournament,
    listed: Sequence[ListedTeam],
    actor: Actor,
    *,
    different_rows: Collection[int] = (),
    paid_by: PaidBy | None = None,
) -> list[Entry]:
    """All or nothing. Teams that are already entered are skipped, so the same list twice enters nobody twice.

    With `paid_by`, the fees that the list marks as paid are recorded too, also for entered teams that have none.
    """
    with acting(tournament.pk, actor) as act:
        lines = sift(tournament, listed, different_rows)
        fresh = [line for line in lines if line.is_new]
        entries = enter_teams(act, [line.team for line in fresh], are_here=False) if fresh else []
        paid, entered = paid_ahead(lines, purse_of(tournament).fee_cents if paid_by else 0), iter(entries)
        for line, cents in zip(lines, paid, strict=True):
            if (entry := next(entered) if line.is_new else line.unpaid) and paid_by and cents:
                add_payment(act, entry, cents, line.method or paid_by, "Paid ahead")
        alone = [ListedPlayer(line.team.players[0]) for line in lines if line.outcome is Outcome.SINGLE]
        singles = add_waiting(act, alone)
        if entries or singles:
            fees = f", with {dollars(sum(paid))} paid ahead" * any(paid)
            hat = f", and {counted(len(singles), 'player')} with no partner" * bool(singles)
            act.record("import", f"Entered {counted(len(entries), act.tournament.noun)} from a list{fees}{hat}")
        elif any(paid):
            act.record("import", f"Recorded {dollars(sum(paid))} paid ahead, from a list")
    return entries


def replace_key(entry: Entry, actor: Actor) -> None:
    """For a lost card: its link and short code stop working."""
    with acting(entry.tournament_id, actor) as act:
        entry.key, (entry.code,) = new_key(), unused_codes(1)
        entry.save(update_fields=["key", "code"])
        act.record("replace-key", f"Gave a new link and code to {name_in_full(entry)}", entry=entry)


def enter_teams(
    act: Act,
    teams: Sequence[NewTeam],
    *,
    are_here: bool,
    players: Sequence[Player] | None = None,
    cards: Sequence[NumberedCard] | None = None,
) -> list[Entry]:
    """A team entered by hand is standing at the desk; one from a list has still to check in.

    `players` are their rows on the roster, in order, where those are already known. Teams take the `cards` that
    were numbered in advance, by default the lowest, with the key and code printed on each.
    """
    tournament = act.tournament
    check_players(act, teams)
    cards = list(tournament.numbered_cards.all()[: len(teams)] if cards is None else cards)
    cards += _fresh_cards(tournament, cards, len(teams))
    people = [person for team in teams for person in team.players]
    enrolled = iter(players or enrol(act, people, players_in_teams(tournament)))
    partners = [[next(enrolled) for _ in team.players] for team in teams]
    entries = Entry.objects.bulk_create(
        Entry(
            tournament=tournament,
            number=card.number,
            name=team.name or team_name(player.name for player in own),
            has_own_name=bool(team.name),
            seed=team.seed,
            key=card.key,
            code=card.code,
            checked_in_at=act.now if are_here else None,
        )
        for team, own, card in zip(teams, partners, cards, strict=True)
    )
    tournament.numbered_cards.filter(number__in=tournament.entries.values("number")).delete()
    Member.objects.bulk_create(
        Member(entry=entry, player=player, position=position)
        for entry, own in zip(entries, partners, strict=True)
        for position, player in enumerate(own)
    )
    bring_shares(act)
    if not players:
        overtake(act, partners)
    tell_entries_apart(act, *entries)
    # Whoever was waiting for a partner has now found one.
    tournament.singles.filter(player__in=members_playing(tournament).values("player")).delete()
    join_first_stage(act, entries)
    return entries


def _fresh_cards(tournament: Tournament, printed: Sequence[NumberedCard], wanted: int) -> list[NumberedCard]:
    """Never stored: a number, key and code for each team that finds no printed card."""
    last = max([tournament.entries.aggregate(last=Max("number"))["last"] or 0, *(card.number for card in printed)])
    if last + wanted - len(printed) > MOST_ENTRIES:
        raise BadInput("too_many_entries", f"A tournament can have {MOST_ENTRIES:,} teams at most.")
    codes = unused_codes(wanted - len(printed))
    return [NumberedCard(number=number, code=code) for number, code in enumerate(codes, last + 1)]


def check_players(act: Act, teams: Sequence[NewTeam]) -> None:
    wanted = players_in_an_entry(act.tournament)
    if given := {len(team.players) for team in teams} - {wanted}:
        rule = "A team has two players" if wanted == 2 else "Partners rotate here, so an entry is one player"
        raise BadInput("wrong_players", f"{rule}, not {min(given)}.")


def unused_codes(how_many: int) -> list[str]:
    """Short codes are typed with no event named, so each is unique on the whole server."""
    codes: set[str] = set()
    while len(codes) < how_many:
        fresh = {new_code() for _ in range(min(how_many - len(codes), roster.NAMES_PER_QUERY))}
        fresh -= set(NumberedCard.objects.filter(code__in=fresh).values_list("code", flat=True))
        codes |= fresh - set(Entry.objects.filter(code__in=fresh).values_list("code", flat=True))
    return list(codes)
