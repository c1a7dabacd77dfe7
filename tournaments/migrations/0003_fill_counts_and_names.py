from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any
from unicodedata import combining, normalize

from django.db import migrations


def keep_places(apps: Any, _: object) -> None:
    apps.get_model("tournaments", "Stage").objects.exclude(drawn_at=None).update(keeps_first_ranking=True)


def mark_counting_games(apps: Any, _: object) -> None:
    accepted = apps.get_model("tournaments", "Game").objects.exclude(accepted_by="")
    accepted.update(counts=True)
    in_series = accepted.filter(match__best_of__gt=1).order_by("match", "number")
    rows = in_series.values_list("match", "pk", "match__best_of", "number", "winner", "is_forfeit")
    for pk in [pk for _, games in groupby(rows, key=itemgetter(0)) for pk in _not_counting(list(games))]:
        accepted.filter(pk=pk).update(counts=False)


def _not_counting(games: Sequence[Any]) -> Iterator[int]:
    wins, is_over = Counter[str](), False
    for _, pk, best_of, number, winner, is_forfeit in games:
        if is_over or not (is_forfeit or number == wins.total() + 1):
            yield pk
        else:
            wins[winner] += 1
            is_over = is_forfeit or wins[winner] > best_of // 2


def tell_entries_apart(apps: Any, _: object) -> None:
    members = apps.get_model("tournaments", "Member").objects.order_by("entry__tournament", "position")
    rows = members.values_list("entry__tournament", "entry__number", "entry__name", "player__name")
    for tournament, own in groupby(rows, key=itemgetter(0)):
        players = defaultdict(list)
        for _, number, name, player in own:
            players[number, name].append(player)
        entries = apps.get_model("tournaments", "Entry").objects.filter(tournament=tournament)
        times = Counter(_as_heard(name) for _, name in players)
        for (number, name), each in players.items():
            if times[_as_heard(name)] > 1:
                first_names = " & ".join(player.rpartition(", ")[2].partition(" ")[0] for player in each)
                words = f"#{number} {first_names}" if len(each) > 1 else f"#{number}"
                entries.filter(number=number).update(distinction=words)


def _as_heard(name: str) -> tuple[str, ...]:
    plain = "".join(letter for letter in normalize("NFKD", name.casefold()) if not combining(letter))
    return tuple(sorted(plain.split()))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_counting_and_undoing")]

    operations = [migrations.RunPython(step) for step in (keep_places, mark_counting_games, tell_entries_apart)]
