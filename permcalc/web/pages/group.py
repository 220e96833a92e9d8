"""A group, with whichever further questions were asked about it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from permcalc import effort, limits
from permcalc.answers import group_models as models
from permcalc.answers.group_study import GroupStudy
from permcalc.answers.models import validate
from permcalc.errors import PermcalcError, together
from permcalc.teaching.cayley import cayley_graph
from permcalc.teaching.geometry import Picture
from permcalc.web.page import Page, Typed, filled, svg_download
from permcalc.web.submission import Reply


@dataclass
class View:
    asked: Typed
    group: models.Description
    table: models.Table | None
    graph: Picture | str
    notes: list[str]
    extras: dict[str, Any] = field(default_factory=dict)  # by field; None where time ran out


def _asked(typed: Typed) -> Typed:
    return {"generators": typed.get("generators", ""), **filled(typed, "compose")}


def build(typed: Typed) -> View | None:
    if "generators" not in typed:
        return None
    asked = _asked(typed)
    study = GroupStudy(validate(models.GroupQuery, asked))
    order = study.group.order()
    extras = _extras(study, asked, typed)
    table = study.table() if order <= limits.TABLE_ELEMENTS else None
    notes = dict.fromkeys(study.notes + [note for answer in extras.values() if answer for note in answer.notes])
    return View(asked, study.describe(), table, cayley_graph(study.group, study.compose), list(notes), extras)


def _extras(study: GroupStudy, asked: Typed, typed: Typed) -> dict[str, Any]:
    questions = {
        "a": study.contains,
        "point": lambda text: study.stabilizer(validate(models.StabilizerQuery, {**asked, "point": text}).point),
        "subgroup": study.cosets,
    }
    answers: dict[str, Any] = {}
    errors = []
    for name, text in filled(typed, *questions).items():
        try:
            answers[name] = questions[name](text)
        except PermcalcError as error:
            errors.append(error)
        except effort.OutOfTime:
            answers[name] = None
    if errors:
        raise together(errors)
    return answers


def _graph_file(typed: Typed) -> Reply:
    study = GroupStudy(validate(models.GroupQuery, _asked(typed)))
    return svg_download(cayley_graph(study.group, study.compose), "cayley-graph.svg")


PAGE = Page("group.html", ("generators", "a", "point", "subgroup"), build, options=("compose",))
GRAPH = replace(PAGE, build=_graph_file)
