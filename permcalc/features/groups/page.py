"""The group page: it reads the group once, and asks only the topics of the view that is open."""

from __future__ import annotations

from dataclasses import dataclass

from permcalc import effort, limits
from permcalc.errors import PermcalcError, together
from permcalc.features.figures import tex_file
from permcalc.features.groups import (
    automorphisms,
    centralizer,
    contains,
    cosets,
    describe,
    graph,
    isomorphism,
    normalizer,
    order,
    puzzle,
    quotient,
    series,
    stabilizer,
    subgroups,
    sylow,
    table,
)
from permcalc.features.groups.given import GivenGroup, GroupQuery, Topic, in_time, read_group
from permcalc.features.models import Answer, FormValues, Query, from_form, given
from permcalc.features.routes import Download, Page

# What was asked for comes first, so that it is not what runs out of time.
TOPICS = [
    *(contains.TOPIC, stabilizer.TOPIC, cosets.TOPIC, table.TOPIC, graph.TOPIC, subgroups.TOPIC, quotient.TOPIC),
    *(sylow.TOPIC, series.TOPIC, centralizer.TOPIC, normalizer.TOPIC, isomorphism.TOPIC, automorphisms.TOPIC),
    *(puzzle.TOPIC, describe.TOPIC),
]
_VIEWS = {topic.name: topic for topic in TOPICS if topic.own_view}


class ViewQuery(Query):
    view: str = ""


@dataclass
class Part:
    topic: Topic
    asked: FormValues
    answer: object = None
    why_not: str = ""
    lacks: bool = False  # a field that it needs is blank


@dataclass
class View:
    given: GivenGroup
    order: order.Order
    name: str | None
    opened: str
    parts: dict[str, Part]
    notes: list[str]


def page(values: FormValues) -> View | None:
    if "generators" not in values:
        return None
    query = from_form(GroupQuery, values)
    group = read_group(query)
    size = order.order(query, group)  # without this there is no page, so running out of time here is a refusal
    filled = {name for name, value in values.items() if value.strip()}
    opened = values.get("view") or next((each.name for each in TOPICS if each.opened_by in filled), "")
    topics = [_VIEWS[opened]] if opened in _VIEWS else [each for each in TOPICS if not each.own_view]
    errors: list[PermcalcError] = []
    asked = (_ask(topic, values, group, errors) for topic in topics if topic.own_view or filled.issuperset(topic.needs))
    parts = {part.topic.name: part for part in asked if part.answer or part.why_not}
    if errors:
        raise together(errors)
    notes = (note for part in parts.values() if isinstance(part.answer, Answer) for note in part.answer.notes)
    name = in_time("", [], lambda: group.name)
    return View(
        group, size, name, opened if opened in _VIEWS else "", parts, list(dict.fromkeys([*group.notes, *notes]))
    )


def _ask(topic: Topic, values: FormValues, group: GivenGroup, errors: list[PermcalcError]) -> Part:
    part = Part(topic, given(topic.query, values))
    try:
        if not all(part.asked[name].strip() for name in topic.needs):
            wanted = "another group" if "other" in topic.needs else "a subgroup"
            raise PermcalcError("missing_parameter", f"Give {wanted} in the form.")
        part.answer = topic.function(from_form(topic.query, values), group)
    except effort.OutOfTime:
        part.why_not = "Not known, because time ran out."
    except PermcalcError as error:
        part.why_not, part.lacks = error.message, error.code == "missing_parameter"
        errors += [error] * (error.field not in (None, "generators") and not part.lacks and error.code != "not_normal")
    return part


def _tex_route(topic: Topic) -> Page:
    def download(values: FormValues) -> Download:
        answer = topic.function(from_form(topic.query, values), read_group(from_form(GroupQuery, values)))
        if not topic.latex or not (fragment := topic.latex(answer)):
            message = f"LaTeX is written for groups of up to the limit of {limits.LISTING_ITEMS:,} elements."
            raise PermcalcError("limit_exceeded", message, field="generators")
        return tex_file(fragment, f"{topic.name}.tex")

    return Page(f"/group/{topic.name}.tex", f"{topic.name}_tex", "group.html", download, _QUERIES, constants=_CONSTANTS)


_QUERIES: list[type[Query]] = [GroupQuery, *(topic.query for topic in TOPICS), ViewQuery]
_CONSTANTS = {"topics": TOPICS}
ROUTES = [
    Page("/group", "group", "group.html", page, _QUERIES, constants=_CONSTANTS),
    Page("/group/cayley.svg", "cayley_svg", "group.html", graph.graph_file, _QUERIES, constants=_CONSTANTS),
    Page("/group/lattice.svg", "lattice_svg", "group.html", subgroups.lattice_file, _QUERIES, constants=_CONSTANTS),
    *(_tex_route(topic) for topic in TOPICS if topic.latex),
    order.ROUTE,
    *(topic.route for topic in TOPICS if topic.route),
]
