"""Builds the condition that a value makes on its column: its relation, its range and its units."""

from collections.abc import Iterable
from dataclasses import replace

from callframe.domain.spans import Value
from callframe.slu.amounts import with_scale_shared
from callframe.slu.columns import cues
from callframe.slu.columns.clause import NAMING, ColumnClause
from callframe.slu.columns.spec import (
    ASK,
    CAPACITY,
    FITS,
    HIGH,
    LOW,
    OVER,
    SOME,
    STOCK,
    UNDER,
    ColumnSlot,
)
from callframe.slu.semantics.mentions import AND, BOUND, OR, RELATION, Mention
from callframe.slu.values import DOUBTFUL

AROUND_SHARE = 0.1
TRAILING = (*NAMING, LOW, HIGH, SOME)  # the roles of words that may follow their value


def claim_value(clause: ColumnClause, position: int, slot: str, concept: str, words: Iterable[int]) -> None:
    """`words` are the positions that spoke for the column."""
    column, value = clause.columns[slot], clause.meaning(position, concept)
    previous, joiner = clause.joiner(position)
    same = previous if previous and previous.slot == slot else None
    relation = _relation(clause, position, slot, same) if column.type != "name" else None
    mention = clause.claim(position, slot, concept, value, "nearest column")
    clause.used.update(words)
    mention.joined_by = joiner if same else None
    if column.type == "number":
        _as_number(clause, mention, column, relation)
    elif column.type == "time":
        mention.value = _likelier_half({"relation": "from"} if relation == FITS else {}, value, column)
    elif column.type == "calendar" and relation:
        mention.value = {"relation": relation} | value
    if ends_a_period(clause, slot, mention.value):
        mention.value = {name: field for name, field in mention.value.items() if name != "relation"}


def ends_a_period(clause: ColumnClause, slot: str, value: Value) -> bool:
    """Of something hired, "until the 7th" gives its last day."""
    is_last_day = any(column.until == slot for column in clause.columns.values())
    return is_last_day and isinstance(value, dict) and value.get("relation") == "at_most"


def _relation(clause: ColumnClause, position: int, slot: str, previous: Mention | None) -> str | None:
    if previous and previous.rule == cues.BETWEEN and clause.has(position - 1, AND, cues.UP_TO):
        clause.used.add(position - 1)
        return "at_most"
    if previous and previous.relation == "is" and clause.has(position - 1, cues.UP_TO):
        previous.relation = "at_least"
        if isinstance(previous.value, dict):
            previous.value = {"relation": "at_least"} | previous.value
        clause.used.add(position - 1)
        return "at_most"
    if bound := _bound(clause, position, slot):
        return bound
    fits = None
    for place in (place for place in clause.leading(position) if place not in clause.bounds):
        role, degree = clause.roles(place).get(slot), clause.meaning(place, cues.DEGREE)
        said = [role, clause.meaning(place, RELATION), degree]
        if found := next(
            (item for item in said if item in (UNDER, OVER) or (item is said[1] and item)), None
        ):
            clause.used.add(place)
            return str(found)
        if clause.has(place, cues.BETWEEN) and clause.has(position + 1, AND, cues.UP_TO):
            return cues.BETWEEN
        if clause.has(place, AND, OR):
            break
        fits = fits or (FITS if role == FITS else None)
    return fits


def _bound(clause: ColumnClause, position: int, slot: str) -> str | None:
    """Reads what follows in "four stars or more" and "2020 or newer"."""
    place = position + 1
    while clause.roles(place, *TRAILING, ASK).get(slot):
        place += 1
    role = None
    if clause.has(place, OR, AND):
        said = [clause.meaning(place + 1, concept) for concept in (RELATION, cues.DEGREE)]
        role = next((one for one in (clause.roles(place + 1).get(slot), *said) if one in (UNDER, OVER)), None)
    last = place + bool(role)
    starts_another = any(
        clause.has(last + 1, *column.takes) for column in clause.columns.values() if column.ordered
    )
    bound = {UNDER: "at_most", OVER: "at_least"}.get(role or "") or clause.meaning(place, BOUND)
    if not bound or starts_another:
        return None
    clause.used.update((place, last))
    clause.bounds.update((place, last))
    return str(bound)


def _as_number(clause: ColumnClause, mention: Mention, column: ColumnSlot, relation: str | None) -> None:
    amount = mention.value if isinstance(mention.value, dict) else {"value": mention.value}
    if "scale" in amount:
        shared = with_scale_shared(amount | {"amount": amount["value"]})
        amount = amount if DOUBTFUL in shared else amount | {"value": shared["amount"]}
    if relation == cues.BETWEEN:
        mention.rule = cues.BETWEEN
    is_rough_limit = amount.get("relation") == "around" and relation == "at_most"  # "a budget of about ten"
    relation = (None if is_rough_limit else amount.get("relation")) or {
        cues.BETWEEN: "at_least",
        FITS: "at_least",
    }.get(relation or "", relation)
    is_for_party = clause.has(mention.position - 1, cues.IN) and clause.has(mention.position + 1, cues.PARTY)
    is_wanted = column.holds == CAPACITY or (  # "four seats" and "for four people", but not "four left"
        (column.holds == STOCK or is_for_party)
        and mention.slot in clause.roles(mention.position + 1, *NAMING)
    )
    relation = relation or ("at_least" if is_wanted and amount["value"] else None)
    low = high = in_units(amount["value"], amount, column)
    if "until" in amount:
        low, high = sorted((low, in_units(amount["until"], amount, column)))
    elif relation == "around":
        low, high = _tidy(low * (1 - AROUND_SHARE)), _tidy(high * (1 + AROUND_SHARE))
    mention.kind, mention.value = "number", low
    mention.relation = "at_least" if low < high else "is" if relation in (None, "around") else relation
    if low < high:
        clause.mentions.append(replace(mention, value=high, relation="at_most"))


def in_units(value: float, amount: Value, column: ColumnSlot) -> float:
    return _tidy(value * amount["size"] / column.size) if column.size and "size" in amount else value


def _tidy(value: float) -> float:
    """To six figures, since units are not exact multiples of each other."""
    value = float(f"{value:.6g}") if value % 1 else value
    return int(value) if value == int(value) else value


def _likelier_half(defaults: Value, time: Value, column: ColumnSlot) -> Value:
    """Where shops close from five to ten at night, "at seven" is not in the morning."""
    is_open = time.get("hour", 12) < 12 and not time.keys() & {"half", "period", "until", "or"}
    if is_open and column.hours and time.get("relation") == "after":  # "open past eight"
        defaults = defaults | {"half": "pm"}
    elif is_open and column.usual:
        low, high = column.usual
        morning, evening = (
            max(low - at, at - high, 0) for at in (100 * time["hour"], 100 * time["hour"] + 1200)
        )
        if morning != evening:
            defaults = defaults | {"half": "am" if morning < evening else "pm"}
    return defaults | time
