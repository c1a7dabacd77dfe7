import re

from django.template import Context, Template

from tests.support.events import KNOCKOUT, Event, sheet
from tournaments.models import Stage


def markup(key="main"):
    return Template("{% load brackets %}{% bracket stage %}").render(Context({"stage": Stage.objects.get(key=key)}))


def boxes(html):
    return [re.findall(r">([^<]+)</text>", box) for box in html.split("<a ")[1:]]


def named(director, *names, **options):
    event = Event(director, 0, **options)
    for seed, name in enumerate(names, start=1):
        event.enter(f"Al {seed}", f"Bo {seed}", name=name, seed=seed)
    return event.advance()


def test_it_shows_scores_and_the_table_in_play_and_keeps_names_as_text(director):
    event = named(director, "<b>x</b>", "=1+1", "Aces", stages=KNOCKOUT)
    event.play_ready()
    html = markup()
    assert boxes(html) == [
        ["Match 1 · Semi-final", "=1+1", "Aces", "2", "3", "7", "3"],
        ["Match 2 · Final · Table\N{NO-BREAK SPACE}1", "&lt;b&gt;x&lt;/b&gt;", "=1+1", "1", "Winner"],
    ]
    assert f'href="/e/spring-open/matches/{event.ready()[0]["id"]}/" class="match at-table"' in " ".join(html.split())
    assert "style=" not in html


def test_a_forfeit_shows_as_one_and_an_unneeded_second_final_goes(director):
    event = named(director, "Aces", "Treys", stages=[{"key": "main", "format": "double"}])
    event.play_ready()
    event.submit(event.ready()[0], sheet(forfeit="b"))
    assert boxes(markup())[1:] == [["Match 2 · Final", "Aces", "Treys", "W", "F", "Aces", "Winner"]]


def test_a_large_bracket_starts_at_the_round_in_play_with_the_whole_of_it_beneath(director):
    event = Event(director, 32, stages=KNOCKOUT).advance()
    assert "<details" not in markup()
    event.play_ready()
    assert [len(boxes(part)) for part in markup().split("<details")] == [15, 31]


def test_a_bracket_with_too_few_teams_says_so(director):
    Event(director, 1)
    assert (
        markup("consolation").strip()
        == '<p class="empty">There is no bracket to show until it has at least two teams.</p>'
    )
