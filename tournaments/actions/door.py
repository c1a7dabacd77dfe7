"""The door: entering a team, taking its fee and checking it in are one action."""

from players import roster
from players.names import fold
from players.people import NewTeam, Person
from scoring.money import dollars
from tournaments.actions.acting import Act, acting
from tournaments.actions.entries import enter_teams
from tournaments.actions.late_changes import join_first_stage
from tournaments.actions.money import add_payment
from tournaments.actors import Actor
from tournaments.models import Entry, NumberedCard, PaidBy, Tournament
from tournaments.queries.access import directs
from tournaments.queries.money import owed_by, purse_of
from tournaments.queries.roster import roster_behind
from tournaments.queries.teams import entered_partnerships, members_playing, name_in_full, partnership
from tournaments.refusals import BadInput, Conflict, NotAllowed


def enter_at_door(
    tournament: Tournament,
    team: NewTeam,
    actor: Actor,
    *,
    paid_by: PaidBy | None = None,
    card: int | None = None,
    are_different: bool = False,
) -> Entry:
    """A name that is already here is refused as a question, which `are_different` answers."""
    with acting(tournament.pk, actor) as act:
        if tournament.stages.exclude(drawn_at=None).exists() and not (actor.user and directs(actor.user, tournament)):
            raise NotAllowed("already_drawn", "The draw is made, so only a director can enter anyone now.")
        if not are_different:
            _query_names(act.tournament, team)
        cards = None if card is None else [_printed_card(act.tournament, card)]
        (entry,) = enter_teams(act, [team], are_here=True, cards=cards)
        paid = _take_fee(act, entry, paid_by)
        act.record("enter", f"Entered {name_in_full(entry)}{paid}", entry=entry)
    return entry


def arrive(entry: Entry, actor: Actor, *, paid_by: PaidBy | None = None) -> None:
    """For a team that was entered ahead. A second press finds it here and owing nothing."""
    with acting(entry.tournament_id, actor) as act:
        entry.refresh_from_db()
        if entry.withdrawn_in:
            raise Conflict("withdrawn", f"{entry.shown_name} withdrew. A director can reinstate them.")
        was_here, paid = bool(entry.checked_in_at), _take_fee(act, entry, paid_by)
        if not was_here:
            entry.checked_in_at = act.now
            entry.save(update_fields=["checked_in_at"])
            if not entry.entrants.exists():
                join_first_stage(act, [entry])
        if paid or not was_here:
            act.record("check-in", f"Checked in {name_in_full(entry)}{paid}", entry=entry)


def _take_fee(act: Act, entry: Entry, paid_by: PaidBy | None) -> str:
    """Gives the words for history."""
    if not paid_by or not (owed := owed_by(entry, purse_of(act.tournament))):
        return ""
    add_payment(act, entry, owed, paid_by)
    return f", who paid {dollars(owed)} by {paid_by.label.lower()}"


def _query_names(tournament: Tournament, team: NewTeam) -> None:
    noun = tournament.noun
    if number := entered_partnerships(tournament).get(partnership(team)):
        who = "These names are" if team.players[1:] else f"{team.players[0].name} is"
        raise Conflict("already_entered", f"{who} already entered, as {noun} {number}.", entry=number)
    if digits := next((each.name for each in team.players if not any(map(str.isalpha, each.name))), None):
        raise Conflict(
            "not_a_name", f"“{digits}” is not a name. To check in a {noun}, type its number and press Enter."
        )
    chosen = {each.roster_id for each in team.players}
    is_settled = any(each.is_new for each in team.players) or len(chosen - {None}) == 2
    if len(set(partnership(team))) < len(team.players) and not is_settled:
        raise Conflict("same_name", f"{team.players[0].name} is in both boxes.")
    namesakes = members_playing(tournament).filter(player__folded_name__in=partnership(team))
    playing = list(namesakes.values_list("player", "player__folded_name", "entry__number"))
    numbers = {name: number for _, name, number in playing}
    fitting = roster.candidates(roster_behind(tournament), team.players, {pk for pk, *_ in playing})
    unsorted = [Person(each.name) for each in team.players]
    sharing = roster.candidates(roster_behind(tournament), unsorted, {pk for pk, *_ in playing})
    for person, players, named in zip(team.players, fitting, sharing, strict=True):
        is_chosen = person.is_new or [player.pk for player in players] == [person.roster_id]
        if not is_chosen and (number := numbers.get(fold(person.name))):
            raise Conflict("namesake", f"{person.name} is already in {noun} {number}.", entry=number)
        if len(named) > 1 and len(players) != 1 and not person.is_new:
            raise Conflict(
                "which_player",
                f"The roster has {len(named)} players called {person.name}. Choose one from the list under the name.",
            )


def _printed_card(tournament: Tournament, number: int) -> NumberedCard:
    if holder := tournament.entries.filter(number=number).first():
        raise Conflict("card_taken", f"Card {number} went to {holder.shown_name}. Take another.")
    card = tournament.numbered_cards.filter(number=number).first()
    if card is None:
        raise BadInput("no_such_card", f"No card {number} was printed.")
    return card
