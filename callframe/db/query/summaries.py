"""The SQL of a sum, an average or a count, of all the rows or of each group of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from callframe.slu.columns.cues import PERIOD
from callframe.slu.columns.spec import AVERAGE, COUNT, LEAST, RANGE, SUM

MAX_ITEMS = 200  # that a column of lists may hold, for its rows to be grouped by them

_PERIODS = {"month": 7, "year": 4}  # how much of a date tells them apart
_FUNCTIONS = {SUM: "SUM", AVERAGE: "AVG", RANGE: "MAX"}


class SummarySql(NamedTuple):
    columns: tuple[str, ...]
    source: str
    order: list[str]


def summary_sql(
    summary: Mapping[str, str],
    column: Callable[[str], str],
    tables: str,
    conditions: Sequence[str],
    items: Sequence[str] = (),
    top: str = "1",
) -> SummarySql:
    """`items` are the parameters for all that a column of lists holds. A row counts for each of its own."""
    figure, columns = "COUNT(*)", ["COUNT(*) AS count"]
    if summary["figure"] != COUNT:
        cell = " * ".join(column(summary[part]) for part in ("of", "times") if part in summary)
        figure = f"{_FUNCTIONS[summary['figure']]}({cell})"
        ends = [f"MIN({cell}) AS lowest", f"{figure} AS highest"] if summary["figure"] == RANGE else []
        columns = [*(ends or [f"{figure} AS {summary['figure']}"]), *columns, f"COUNT({cell}) AS known"]
    if "by" not in summary:
        return SummarySql(tuple(columns), f"FROM {tables} WHERE {' AND '.join(conditions) or 'TRUE'}", [])
    key = column(summary["by"])
    if length := _PERIODS.get(summary.get(PERIOD, "")):
        key = f"substr({key}, 1, {length})"
    if items:
        held = f"instr(lower(', ' || {key} || ', '), lower(', ' || items.column1 || ', ')) > 0"
        tables += f" JOIN (VALUES {', '.join(f'({item})' for item in items)}) AS items ON {held}"
        key = "items.column1"
    known = " AND ".join([*conditions, f"{key} IS NOT NULL"])
    source = f"FROM {tables} WHERE {known} GROUP BY {key} HAVING {figure} IS NOT NULL"
    order = figure + " DESC" * (summary.get("end") != LEAST)
    if "end" in summary:  # groups that tie are all given
        source += f" AND {figure} IN (SELECT {figure} {source} ORDER BY {order} LIMIT {top})"
    return SummarySql((f'{key} AS "group"', *columns), source, [order, key])
