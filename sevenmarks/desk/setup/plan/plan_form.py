"""A whole plan, as a form for each of its parts."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

from django.http import QueryDict

from scoring.notation import write_rules
from scoring.notation.fields import Json
from sevenmarks.desk.setup.plan.answers import answers_for, as_stage
from sevenmarks.desk.setup.plan.part_form import BY_RANK, LOSERS, PartForm
from sevenmarks.web.editing import SHOWN
from tournaments.formats.groups import group_name
from tournaments.formats.planning import Options
from tournaments.formats.ranks import Share
from tournaments.formats.stages import KEY_PATTERN, MOST_STAGES, StagePlan, UnworkableStage, read_stages


class PlanForm:
    """The page lists its parts under `part`, and `add` or `remove` changes that list without saving anything."""

    def __init__(self, data: QueryDict | None, plans: Sequence[StagePlan], drawn: Collection[str]) -> None:
        stored = {plan.key: plan for plan in plans}
        self.saved = list(stored)
        data = _with_others_parts(data, self.saved) if data and "saved" in data else data
        listed = data.getlist("part") if data else []
        keys = [key for key in dict.fromkeys(listed) if re.fullmatch(KEY_PATTERN, key)][:MOST_STAGES] or list(stored)
        if data and (removed := data.get("remove")) in keys[1:]:
            keys.remove(removed)
        self.house_rules = plans[0].rules
        self.parts: list[PartForm] = []
        for key in keys:
            plan = stored.get(key)
            answers = answers_for(plan, plans[: plans.index(plan)]) if plan else {}
            rules = plan.rules if plan else self.house_rules
            self.parts.append(PartForm(data, key, answers, rules, self.parts, is_drawn=key in drawn))
        if data and "add" in data and self.has_room:
            self._add(taken={*keys, *stored})

    def _add(self, taken: Collection[str]) -> None:
        key = next(key for number in count(2) if (key := f"part-{number}") not in taken)
        is_first_cut = len(self.parts) == 1
        name = {1: "Championship", 2: "Consolation"}.get(len(self.parts)) or f"Flight {group_name(len(self.parts) - 1)}"
        plan = StagePlan(key, name, "single", Options(), self.house_rules, source=self.parts[0].key)
        who = {"who": BY_RANK, "first": 1, "last": 8} if is_first_cut else {"who": Share.REST.value}
        if self.parts[0].is_knockout:
            plan, who = replace(plan, name="Consolation"), {"who": LOSERS}
        self.parts.append(PartForm(None, key, answers_for(plan, []) | who, plan.rules, self.parts, is_drawn=False))

    @property
    def has_room(self) -> bool:
        return len(self.parts) < MOST_STAGES

    @property
    def complaints(self) -> list[tuple[str, str]]:
        """Each with the name of the part that it is about."""
        return [(part.title, str(error)) for part in self.parts for errors in part.errors.values() for error in errors]

    def read(self) -> list[StagePlan] | None:
        """None where a part has errors to show."""
        if self.complaints or not all(part.is_bound for part in self.parts):
            return None
        stages: list[Json] = []
        for part in self.parts:
            stages.append(as_stage(part, stages) | {"rules": write_rules(part.rules)})
        try:
            return read_stages(stages, self.house_rules)
        except UnworkableStage as error:
            self.parts[error.position].add_error(None, error.reason)
            return None


def _with_others_parts(typed: QueryDict, saved: Sequence[str]) -> QueryDict:
    """Parts that someone else has added or removed since the page was opened stay so."""
    data, shown = typed.copy(), typed.getlist("saved")
    listed = [key for key in typed.getlist("part") if key in saved or key not in shown]
    added = [key for key in saved if key not in shown and key not in listed]
    data.setlist("part", listed + added)
    for key in added:
        data[f"{key}-{SHOWN}"] = "{}"
    return data
