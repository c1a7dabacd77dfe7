"""The latest file of each event, as a laptop and a service both keep it."""

import gzip

from sevenmarks.backups.erasing import erase_from
from sevenmarks.backups.events import keep_event_files
from tests.support.events import Event


def written(folder):
    return {path.stem: path.stat().st_mtime_ns for path in folder.glob("*.sevenmarks")}


def test_only_an_event_that_changed_or_lost_its_file_is_written_again(director, tmp_path):
    changed, *_ = (Event(director, 0, name=name) for name in ("Changed", "Lost", "Quiet"))
    keep_event_files(tmp_path)
    before = written(tmp_path)
    changed.enter()
    (tmp_path / "lost.sevenmarks").unlink()
    keep_event_files(tmp_path)
    assert {slug: at != before[slug] for slug, at in written(tmp_path).items()} == {
        "changed": True,
        "lost": True,
        "quiet": False,
    }


def test_with_time_for_one_the_latest_changed_goes_first(director, tmp_path, monkeypatch):
    older, _ = (Event(director, 0, name=name) for name in ("Older", "Newer"))
    older.enter()
    monkeypatch.setattr("sevenmarks.backups.events.monotonic", iter([0, 1, 100]).__next__)
    assert list(keep_event_files(tmp_path)) == list(written(tmp_path)) == ["older"]


def test_erasing_in_one_club_spares_a_namesake_in_another(director, outsider, tmp_path):
    cora = {"name": "Cora Peña", "email": "cora@example.org"}
    for api, name in ((director, "Ours"), (outsider, "Theirs")):
        event = Event(api, 0, name=name)
        event.do("sign-up", {"open": True}, "PATCH")
        event.do("sign-ups", {"players": [cora]})
        event.enter(cora["name"])
    keep_event_files(tmp_path)
    director.post(f"/roster/{director.listing('/roster/?q=cora')[0]['id']}/erase/")
    erase_from(tmp_path)
    files = {path.stem: gzip.decompress(path.read_bytes()).decode() for path in tmp_path.glob("*.sevenmarks")}
    assert {slug: cora["email"] in text for slug, text in files.items()} == {"ours": False, "theirs": True}
