"""Fills the templates of a table's folder."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from callframe.domain.cell_notation import notation
from callframe.domain.folder import PARTS
from callframe.tables.deriving.copies import replace_text
from callframe.tables.deriving.facets import FIGURES, Facet, quoted
from callframe.tables.deriving.plan import CALLER, ROW_NUMBER, TablePlan, key_of
from callframe.tables.deriving.vocabulary import TEMPLATES, finds

MAX_NARROWING_VALUES = 12

_PLAIN = re.compile(r"[^\W\d][\w .()/|'<>=+*-]*(?<! )")  # needs no quotes, even within braces


def render_folder(plan: TablePlan, title: str, language: str) -> Iterator[tuple[str, str]]:
    """Each file's path within the folder, and its text."""
    variables = table_variables(plan) | {"title": title}
    for part in (TEMPLATES, TEMPLATES / "data", TEMPLATES / language):
        for name in (path.relative_to(TEMPLATES).as_posix() for path in part.glob("*.jinja")):
            if name != "periods.yaml.jinja" or "time" in variables["entities"]:
                yield name.removesuffix(".jinja"), template(name).render(variables)


def write_part(target: Path, name: str, language: str, variables: dict[str, Any]) -> None:
    """Fills the templates of one subfolder, as a layer of the derived folder."""
    source = TEMPLATES / name
    for path in (path for folder in ("", "data", language) for path in (source / folder).glob("*.jinja")):
        text = template(path.relative_to(TEMPLATES).as_posix()).render(variables)
        replace_text(target / PARTS / name / path.relative_to(source).with_suffix(""), text)


def render_starter(plan: TablePlan | None, question: str | None, language: str, books: bool = False) -> str:
    """Dialog tests of the table, and of one question of the FAQ."""
    variables = table_variables(plan) if plan else {"facets": []}
    return template(f"{language}/dialogs/starter.txt.jinja").render(variables, question=question, books=books)


@cache
def template(name: str) -> Template:
    # Wording is Jinja itself, so these templates have other delimiters.
    environment = Environment(
        "[%", "%]", "${", "}", "[#", "#]", trim_blocks=True, keep_trailing_newline=True,
        loader=FileSystemLoader(TEMPLATES), undefined=StrictUndefined, optimized=False,
    )  # fmt: skip
    environment.filters |= {
        "yaml": to_yaml,
        "either": _either,
        "said": Facet.said,
        "pair": lambda thing, key, value: (getattr(thing, key), getattr(thing, value)),
        "whole_text": lambda text: f"^{re.escape(text)}$",
        "finds": lambda texts, pattern: any(finds(pattern, str(text)) for text in texts),
        "surround": lambda text, pattern: pattern % text,
    }
    return environment.get_template(name)


def to_yaml(value: Any) -> str:
    """On one line, and quoted only where it has to be."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{to_yaml(key)}: {to_yaml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(to_yaml, value))}]"
    if isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in ("true", "false", "null"):
        return value
    if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    text = json.dumps(value, ensure_ascii=False)
    return "".join(sign if sign.isprintable() else f"\\U{ord(sign):08x}" for sign in text)


def _either(phrases: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(phrases))


def key_columns(plan: TablePlan) -> list[str]:
    return [f"{quoted(key)} {'PUBLIC TEXT' if key == CALLER else 'PUBLIC INTEGER'}" for key in plan.keys]


def table_variables(plan: TablePlan) -> dict[str, Any]:
    facets, table, name = plan.facets, quoted(plan.table), plan.name
    numbered = plan.identity == ROW_NUMBER
    stored = [quoted(key_of(column.header)) for column in plan.columns]
    dates_and_times = [
        facet
        for kind in ("date", "time")
        for facet in [item for item in facets if item.kind == kind and not item.opening][:1]
    ]
    ends = [facet for facet in facets if {"origin", "destination"} & set(facet.senses)]
    days = [facet for facet in facets if facet.kind == "weekday" or "session" in facet.senses][:1]
    # Where a name does not tell rows apart, or tells nothing, a list says more of each.
    headline = (
        (ends if len(ends) == 2 else days) + dates_and_times
        if name.kind == "code" or len(name.values) < len(plan.rows)
        else []
    )
    headline += [facet for facet in facets if "status" in facet.senses]
    choices = [facet for facet in facets[1:] if facet.kind in ("category", "place") and not facet.read_from]
    sayable = (str(value) for value in name.values if re.fullmatch(r"[\w '.-]{2,40}", str(value)))
    return {
        "facets": facets,
        "name": name,
        "table": table,
        "definitions": [
            *(f"{sql} {column.declared}" for sql, column in zip(stored, plan.columns, strict=True)),
            *key_columns(plan),
            *(f"{quoted(key)} TEXT" for key in plan.written),
            *plan.derived.values(),
        ],
        "selected": list(
            dict.fromkeys(
                [name.sql, *stored, *map(quoted, plan.written), *[f"rowid AS {ROW_NUMBER}"] * numbered]
            )
        ),
        "identity": plan.identity,
        "identity_sql": "rowid" if numbered else name.sql,
        "sort": [
            f"{table}.{facet.sql}"
            for facet in dates_and_times
            if "closes" not in facet.senses and "opens" not in facet.senses
        ]
        + [f"{table}.rowid"],
        "entities": list(
            dict.fromkeys(
                [
                    *(entity for facet in facets if not facet.names_sql for entity in facet.takes),
                    "amount",
                    *["year"] * any("year" in facet.senses for facet in facets),
                ]
            )
        ),
        "nouns": plan.nouns,
        "one": plan.nouns[0],
        "several": plan.nouns[1],
        "narrow": {
            facet.slot: {"column": facet.column}
            for facet in choices
            if len(facet.values) <= MAX_NARROWING_VALUES
        },
        "relax": [
            facet.slot
            for facet in sorted(
                facets[1:], key=lambda facet: (facet.kind not in FIGURES, bool(facet.names_sql))
            )
        ],
        "headline": {facet.slot: "" for facet in headline},
        "sample": next(sayable, ""),
        "yes": notation().yes[0],
        "weekdays": {day: notation().day_name(day) for day in range(1, 8)},
        "by_slot": lambda key: {facet.slot: value for facet in facets if (value := getattr(facet, key))},
    }
