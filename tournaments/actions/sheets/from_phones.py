"""A sheet from a phone is reconciled with the one in force, and counts once the opponents agree."""

from uuid import UUID, uuid4

from scoring.reconcile import Verdict, reconcile, score_alike
from scoring.sheets import Content, Forfeit, changes_a_penalty, result
from scoring.sides import Side
from tournaments.actions.acting import Act
from tournaments.actions.games import accept, lower_flags, put_in_force
from tournaments.actions.sheets.crossing import Crossing
from tournaments.actions.sheets.offers import Offer, begin, store
from tournaments.actors import Actor
from tournaments.models import AcceptedBy, Flag, FlagKind, Game, Match, Seat, Sheet
from tournaments.models.results import Intent
from tournaments.queries import often
from tournaments.queries.games import disputed_games
from tournaments.refusals import NotAllowed

FLAG_FOR = {Verdict.CONFLICT: FlagKind.CONFLICT, Verdict.HELD: FlagKind.HELD}


def side_of_sender(match: Match, offer: Offer | None, actor: Actor) -> str:
    """Blank for a score sheet's key, and for a team that has since been moved out of the match."""
    if actor.match == match:
        return ""
    entry = actor.entry
    if entry and entry.tournament_id == match.tournament_id:
        if side := next((slot.side for slot in often.slots([match.pk]) if entry.pk in slot.entries), None):
            return side
        if offer and ((offer.sitting or match.sitting) < match.sitting or match.seats.filter(entry=entry).exists()):
            return ""
    raise NotAllowed("not_your_match", "This key is for another table’s match.")


def take_from_phone(act: Act, match: Match, game: Game | None, offer: Offer, content: Content, side: str) -> Verdict:
    if isinstance(content, Forfeit):
        raise NotAllowed("director_only", "Only the director can record a forfeit.")
    base = game.sheet if game and game.sheet_id == offer.based_on else _base(match, offer.game_number, offer.based_on)
    was_flagged = bool(often.raised_flags([match.pk]))
    sitting = min(match.sitting, offer.sitting or match.sitting, base.sitting if base else match.sitting)
    if sitting < match.sitting or (act.actor.entry and not side):
        sheet = store(act, match, offer, content, Verdict.HELD, side, sitting=min(sitting, match.sitting - 1))
        _replace_senders_flag(act, match, sheet)
        return Verdict.HELD
    begin(act, match)
    changes_nothing = _is_overtaken(match, offer) or _is_moot(act, match, game, offer, content)
    verdict = Verdict.AGREED if changes_nothing else _judge(match, game, content, base)
    sheet = store(act, match, offer, content, verdict, side)
    if verdict is Verdict.ACCEPTED:
        if was_flagged and game and not score_alike(_content(game.sheet, match), content, match.rules):
            lower_flags(act, match.flags.filter(game_number=game.number, kind=FlagKind.OBJECTION))
        game = put_in_force(match, sheet, content, game)
    if was_flagged or verdict in FLAG_FOR:
        _replace_senders_flag(act, match, sheet)
    if game and not game.accepted_by:
        if was_flagged and verdict is Verdict.ACCEPTED:
            game = _weigh_conflicts_again(act, match, game, has_given_way=offer.intent == Intent.GIVE_WAY)
        _count_if_agreed(act, match, game)
    return verdict


def _base(match: Match, number: int, based_on: UUID | None) -> Sheet | None:
    return match.sheets.filter(pk=based_on, game_number=number, is_held_over=False).first() if based_on else None


def _content(sheet: Sheet, match: Match) -> Content:
    return sheet.content_under(match.rules)


def _reconcile(match: Match, game: Game | None, content: Content, base: Sheet | None) -> Verdict:
    return reconcile(
        content,
        _content(game.sheet, match) if game else None,
        _content(base, match) if base else None,
        match.rules,
        base_is_in_force=bool(game and base and base.pk == game.sheet_id),
    )


def _is_overtaken(match: Match, offer: Offer) -> bool:
    """After a backup is restored, a sheet can arrive later than one that another phone made from it."""
    later = often.accepted_from(match.pk, offer.id)
    return any((sheet.sitting, sheet.game_number) == (match.sitting, offer.game_number) for sheet in later)


def _is_moot(act: Act, match: Match, game: Game | None, offer: Offer, content: Content) -> bool:
    """An undo of a hand that another phone entered too leaves that phone's in force, which a second undo takes off."""
    if not offer.intent:
        return False
    crossing = Crossing(act, match, offer, content)
    if crossing.is_done_already(game):
        return True
    other = crossing.other_entry_of_the_hand()
    if other and game and game.sheet_id == offer.based_on and not game.accepted_by:
        game.sheet = other
        game.save(update_fields=["sheet"])
    return bool(other)


def _judge(match: Match, game: Game | None, content: Content, base: Sheet | None) -> Verdict:
    verdict = _reconcile(match, game, content, base)
    if verdict is Verdict.ACCEPTED and _changes_a_penalty(match, game, content):
        return Verdict.HELD
    if game is None or not game.accepted_by:
        return Verdict.HELD if match.is_over and verdict is not Verdict.AGREED else verdict
    if verdict is Verdict.AGREED or score_alike(content, _content(game.sheet, match), match.rules):
        return Verdict.AGREED
    return verdict if verdict is Verdict.ACCEPTED and _can_still_undo(match, game) else Verdict.HELD


def _changes_a_penalty(match: Match, game: Game | None, content: Content) -> bool:
    """Those are the director's to give and to lift."""
    in_force = _content(game.sheet, match) if game else None
    return changes_a_penalty(content, in_force, match.rules)


def _can_still_undo(match: Match, game: Game) -> bool:
    """Where nobody was asked to accept the game, the table may mend it until one of its teams plays again."""
    if game.accepted_by != AcceptedBy.UNASKED or match.stage.closed_at:
        return False
    teams = match.seats.filter(is_vacated=False).values("entry")
    return not Seat.objects.filter(entry__in=teams, is_vacated=False, match__called_at__gt=match.called_at).exists()


def _replace_senders_flag(act: Act, match: Match, sheet: Sheet) -> None:
    """A phone's latest word is the only one that stands against the sheet in force."""
    own = match.flags.filter(game_number=sheet.game_number, entry=sheet.entry, device=sheet.device)
    lower_flags(act, own.exclude(kind=FlagKind.JUDGE))
    if kind := FLAG_FOR.get(Verdict(sheet.verdict)):
        Flag.objects.create(
            id=uuid4(),
            match=match,
            kind=kind,
            game_number=sheet.game_number,
            sheet=sheet,
            entry=sheet.entry,
            device=sheet.device,
            raised_at=act.now,
        )


def _weigh_conflicts_again(act: Act, match: Match, game: Game, *, has_given_way: bool) -> Game:
    """The sheet in force has changed. If that settled a dispute, what either was made from no longer matters."""
    conflicts = match.flags.filter(game_number=game.number, kind=FlagKind.CONFLICT, lowered_at=None)
    for flag in conflicts.select_related("sheet"):
        assert flag.sheet
        content = _content(flag.sheet, match)
        base = None if has_given_way else _base(match, game.number, flag.sheet.based_on)
        verdict = _reconcile(match, game, content, base)
        if verdict is not Verdict.CONFLICT:
            lower_flags(act, conflicts.filter(pk=flag.pk))
        if verdict is Verdict.ACCEPTED:
            game = put_in_force(match, flag.sheet, content, game)
    return game


def _last_words(match: Match, game: Game) -> list[Sheet]:
    """Each phone's latest sheet, unless another phone has since changed the finished game that it was about."""
    sheets = {sheet.pk: sheet for sheet in often.sheets_of_game(match.pk, match.sitting, game.number)}
    latest: dict[object, Sheet] = {}
    for sheet in (each for each in sheets.values() if each.verdict != Verdict.HELD and not each.user_id):
        base = sheets.get(sheet.based_on) if sheet.based_on else None
        is_change = base and base.content != sheet.content and latest.keys() - {sheet.sender}
        if base and is_change and not sheet.confirmed and result(_content(base, match), match.rules).is_finished:
            latest.clear()
        latest[sheet.sender] = sheet
    return list(latest.values())


def _count_if_agreed(act: Act, match: Match, game: Game) -> None:
    if not game.is_finished or game.number in disputed_games(match):
        return
    content, rules = _content(game.sheet, match), match.rules
    agreeing = [sheet for sheet in _last_words(match, game) if score_alike(_content(sheet, match), content, rules)]
    if any(sheet.confirmed for sheet in agreeing) or {sheet.side for sheet in agreeing} >= set(Side):
        accept(game, content, rules, AcceptedBy.ACCEPTED)
    elif not act.tournament.needs_acceptance:
        accept(game, content, rules, AcceptedBy.UNASKED)
