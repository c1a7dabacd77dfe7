import os

from sevenmarks.desk.setup import drives


def test_a_usb_stick_is_offered_for_backups_and_the_folder_that_one_left_behind_is_not(tmp_path, monkeypatch):
    for name in ("STICK", "left behind"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(drives, "MOUNTS", [f"{tmp_path.relative_to('/')}/*"])
    monkeypatch.setattr(os.path, "ismount", lambda path: path.name == "STICK")
    assert drives.plugged_in() == [str(tmp_path / "STICK")]
