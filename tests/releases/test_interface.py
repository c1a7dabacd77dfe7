import copy
import json

import pytest

from tests.releases import RELEASES
from tests.releases.interface import breaks, commands_and_settings, present_schema

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def released_schema(release):
    return json.loads((release / "openapi.json").read_text(encoding="utf-8"))


@each_release
def test_the_api_has_only_grown(release):
    assert breaks(released_schema(release), present_schema()) == []


@each_release
def test_every_command_flag_and_setting_is_still_there(release):
    assert set((release / "commands.txt").read_text(encoding="utf-8").splitlines()) - commands_and_settings() == set()


def test_a_route_a_field_or_a_choice_that_goes_is_a_break_and_so_is_a_new_demand():
    released = released_schema(RELEASES[0])
    changed = copy.deepcopy(released)
    shapes = changed["components"]["schemas"]
    del changed["paths"]["/api/v1/practice-hand/"]
    del shapes["Verdict"]["properties"]["id"]
    shapes["Verdict"]["properties"]["verdict"]["enum"].remove("held")
    shapes["Verdict"]["properties"]["added"] = {"type": "string"}
    shapes["SheetRequest"]["required"].append("device")
    found, sheets = breaks(released, changed), "POST /api/v1/matches/{match_id}/games/{number}/sheets/"
    assert "gone: POST /api/v1/practice-hand/" in found
    assert [each for each in found if "practice-hand" not in each] == [
        f"gone: {sheets} > 200 application/json > id",
        f"gone: {sheets} > 200 application/json > id is never null",
        f"gone: {sheets} > 200 application/json > id is string",
        f"gone: {sheets} > 200 application/json > verdict may be 'held'",
        f"now required: {sheets} > request application/json > device",
    ]
