"""Calls for the director from a table, and the desk's answers to them."""

from uuid import UUID

from tournaments.actions.acting import Reach, acting
from tournaments.actions.games import accept_finished_games, lower_flags, update_match
from tournaments.actions.settling import settle
from tournaments.actions.sheets.from_phones import side_of_sender
from tournaments.actors import Actor
from tournaments.formats.wording import counted
from tournaments.models import DISPUTES, OVER, Flag, FlagKind, Game, Match, Tournament
from tournaments.queries.matches import name_match
from tournaments.refusals import BadInput, Conflict


def raise_flag(
    match: Match, flag_id: UUID, kind: FlagKind, actor: Actor, *, game_number: int | None = None, device: str = ""
) -> None:
    """Call a judge, or dispute a game. Sending the same id again, or asking twice, changes nothing."""
    with acting(match.tournament_id, actor) as act:
        match = Match.objects.select_related("stage", "round", "table").get(pk=match.pk)
        if not actor.user:
            side_of_sender(match, None, actor)
        game_number = game_number if kind is FlagKind.OBJECTION else None
        if kind is FlagKind.OBJECTION and not match.games.filter(number=game_number or 0).exists():
            raise BadInput("no_such_game", "Say which game is disputed; it must have a score.")
        standing = match.flags.filter(kind=kind, game_number=game_number, lowered_at=None)
        if kind is FlagKind.OBJECTION:
            standing = standing.filter(entry=actor.entry, device=device)
        if standing.exists() or Flag.objects.filter(pk=flag_id).exists():
            return
        Flag.objects.create(
            id=flag_id,
            match=match,
            kind=kind,
            game_number=game_number,
            entry=actor.entry,
            device=device,
            raised_at=act.now,
        )
        if match.called_at:
            update_match(act, match)
        else:
            Match.objects.filter(pk=match.pk).update(version=act.revision)
        act.reach = Reach.OWN_MATCHES
        act.record("flag", f"{kind.label} at {name_match(match)}", entry=actor.entry, match_id=match.pk)


def dismiss_flag(flag: Flag, actor: Actor) -> None:
    """The judge has been, or a held sheet has been read. A live dispute is settled by a sheet instead."""
    with acting(flag.match.tournament_id, actor) as act:
        match = Match.objects.select_related("stage", "round", "table").get(pk=flag.match_id)
        if flag.kind in DISPUTES and match.games.filter(number=flag.game_number or 0, accepted_by="").exists():
            raise Conflict("still_disputed", "Settle a dispute by entering the right score for that game.")
        if lower_flags(act, match.flags.filter(pk=flag.pk)):
            Match.objects.filter(pk=match.pk).update(version=act.revision)
            act.reach = Reach.OWN_MATCHES
            summary = f"Dealt with “{flag.get_kind_display().lower()}” at {name_match(match)}"
            act.record("dismiss", summary, match_id=match.pk)


def accept_games(tournament: Tournament, actor: Actor) -> int:
    """Losers walk off: accept every finished game that nobody disputes. Gives how many there were."""
    with acting(tournament.pk, actor) as act:
        unaccepted = Game.objects.filter(match__tournament=tournament, accepted_by="").exclude(
            winner="", is_level=False
        )
        pending = act.tournament.matches.filter(pk__in=unaccepted.values("match")).exclude(progress__in=OVER)
        accepted, brackets, named = 0, {}, []
        for match in pending.select_related("stage"):
            if games := accept_finished_games(match):
                accepted += games
                named.append(name_match(match))
                update_match(act, match)
                brackets[match.stage_id] = match.stage
        if accepted:
            settle(act, *(stage for stage in brackets.values() if stage.is_knockout))
            act.record("accept", f"Accepted {counted(accepted, 'finished game')}: {'; '.join(named)}")
    return accepted
