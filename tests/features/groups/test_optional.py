"""The parts that an answer can do without are bounded by counted steps."""

import itertools
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from urllib.parse import urlencode

import pytest

from permcalc import Group, effort, limits
from permcalc.web import jobs
from permcalc.web.site import ROUTES
from permcalc.web.submission import Submission


def ask(route, **parameters):
    return jobs.run(ROUTES[route], Submission("", urlencode(parameters).encode()))


def test_a_slow_clock_changes_no_answer(monkeypatch):
    for clock in ("monotonic", "perf_counter", "process_time", "time"):
        monkeypatch.setattr(time, clock, itertools.count(step=1000).__next__)
    answer = json.loads(ask("api_group_subgroups", generators="D4 x D4 x Z2").body)
    assert answer["omitted"] == []
    assert {each["name"] for each in answer["classes"] if each["order"] == "128"} == {"C2 × D4 × D4"}


def test_what_is_left_out_is_the_same_in_every_process():
    code = (
        "from permcalc import limits; from tests.features.groups.test_optional import ask\n"
        "for limits.OPTIONAL_STEPS in (20_000, 200_000):\n"
        "    for route in ('group', 'api_group', 'api_group_subgroups', 'api_group_sylow', 'api_group_series'):\n"
        "        for group in ('S4 x D4', '(a b c d), (a b), (e f g), (e f)', 'Rubik'):\n"
        "            print(ask(route, generators=group).body)"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert b"too much work" in first


def test_a_costly_part_leaves_steps_for_the_next():
    with effort.reserve(1000):
        effort.spend(10**9)  # What the answer needs is not counted.
        with pytest.raises(effort.OutOfSteps), effort.optional():
            list(map(effort.spend, itertools.repeat(1)))
        with effort.optional():
            effort.spend(100)
        with pytest.raises(effort.OutOfSteps), effort.optional():
            effort.spend(200)


@pytest.mark.parametrize("steps", [0, 3_000, 100_000])
@pytest.mark.parametrize("view", ["", "sylow", "series", "normalizer", "quotient", "subgroups", "automorphisms"])
def test_a_page_is_shown_however_few_steps_there_are(monkeypatch, steps, view):
    monkeypatch.setattr(limits, "OPTIONAL_STEPS", steps)
    assert ask("group", generators="S4", a="(123)", subgroup="V4", point=1, view=view).status == 200


def facts(group, member):
    """Questions that share what the group has cached."""
    return [
        group.order,
        lambda: group.centre().order(),
        lambda: group.derived_subgroup().order(),
        lambda: group.sylow(2).order(),
        lambda: group.sylow_count(3),
        lambda: group.centralizer(member).order(),
        lambda: [factor.order() for factor in group.derived_series()],
        lambda: Group(str(group.word(member))).generators,
        group.name,
    ]


@pytest.mark.parametrize("name", ["S4 x Q8", "M12", "S4 wr S3"])
def test_work_that_is_cut_short_spoils_no_later_answer(name):
    member = Group(name).generators[0] * Group(name).generators[-1]
    expected = [fact() for fact in facts(Group(name), member)]
    for growth in (1.5, 4):
        asked = facts(Group(name), member)
        for power in range(20):
            for fact, right in zip(asked, expected, strict=True):
                with suppress(effort.OutOfSteps), effort.allow(int(30 * growth**power)):
                    assert fact() == right
