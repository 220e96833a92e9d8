"""The group page: it reads the group once, and asks each topic whose fields are filled in."""

from __future__ import annotations

from dataclasses import dataclass

from permcalc import effort
from permcalc.errors import PermcalcError, together
from permcalc.features.groups import contains, cosets, describe, graph, order, stabilizer, table
from permcalc.features.groups.given import GroupQuery, Topic, read_group
from permcalc.features.models import Answer, FormValues, from_form, given
from permcalc.features.routes import Page

# What was asked for comes first, so that it is not what runs out of time.
TOPICS = [contains.TOPIC, stabilizer.TOPIC, cosets.TOPIC, describe.TOPIC, table.TOPIC, graph.TOPIC]


@dataclass
class Part:
    topic: Topic
    asked: FormValues
    answer: object = None
    why_not: str = ""


@dataclass
class View:
    parts: dict[str, Part]
    notes: list[str]


def page(values: FormValues) -> View | None:
    if "generators" not in values:
        return None
    group = read_group(from_form(GroupQuery, values))
    group.group.order()  # without this there is no page, so running out of time here is a refusal
    parts, errors = {}, []
    for topic in TOPICS:
        if all(values.get(name, "").strip() for name in topic.needs):
            part = parts[topic.name] = Part(topic, given(topic.query, values))
            try:
                part.answer = topic.function(from_form(topic.query, values), group)
            except effort.OutOfTime:
                part.why_not = "Not known, because time ran out."
            except PermcalcError as error:
                part.why_not = error.message
                errors += [error] if error.field in topic.needs else []
    if errors:
        raise together(errors)
    notes = (note for part in parts.values() if isinstance(part.answer, Answer) for note in part.answer.notes)
    return View(parts, list(dict.fromkeys(notes)))


_QUERIES = [topic.query for topic in TOPICS]
ROUTES = [
    Page("/group", "group", "group.html", page, _QUERIES, constants={"topics": TOPICS}),
    Page("/group/cayley.svg", "cayley_svg", "group.html", graph.graph_file, _QUERIES, constants={"topics": TOPICS}),
    order.ROUTE,
    *(topic.route for topic in TOPICS if topic.route),
]
