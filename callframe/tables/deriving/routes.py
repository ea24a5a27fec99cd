"""The way from each table to each of its relatives."""

from collections import Counter
from dataclasses import dataclass

from callframe.tables.deriving.line_plan import LinePlan
from callframe.tables.deriving.links import Link

MAX_STEPS = 4


@dataclass(frozen=True)
class Step:
    link: Link
    table: str  # where it leads
    many: bool  # it goes against the link, so to any number of rows


def routes_from(start: str, line: LinePlan) -> dict[str, list[Step]]:
    """The shortest ones. Where two links join the same tables, it would be a guess which is meant."""
    links = line.served_links
    pairs = Counter(frozenset((link.table, link.parent)) for link in links)
    plain = [link for link in links if pairs[frozenset((link.table, link.parent))] == 1]
    public = _walk(start, [link for link in plain if not line.plans[link.table].private])
    every = _walk(start, plain)
    if not line.plans[start].private:
        # Between public tables, a way through one caller's rows would pass for the whole truth.
        every = {name: steps for name, steps in every.items() if line.plans[name].private} | public
    return {name: steps for name, steps in every.items() if pairs[frozenset((start, name))] < 2}


def _walk(start: str, links: list[Link]) -> dict[str, list[Step]]:
    routes, queue = {start: list[Step]()}, [start]
    for table in queue:
        steps = [Step(link, link.parent, False) for link in links if link.table == table]
        steps += [Step(link, link.table, True) for link in links if link.parent == table]
        for step in steps:
            if step.table not in routes and len(routes[table]) < MAX_STEPS:
                routes[step.table] = [*routes[table], step]
                queue.append(step.table)
    del routes[start]
    return routes
